package dev.idgen;

import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.testing.ManualTime;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV7Generator;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** IDs for a past instant, in the schemes that need no machine ID. */
class IdAtTest {
  private static final Instant NOW = Instant.ofEpochMilli(ManualTime.START);

  record Subject(
      IdScheme scheme,
      IdGenerator<?> generator,
      Function<Instant, ?> idAt,
      Instant epoch,
      ChronoUnit precision) {

    Instant timeOf(Object id) {
      return scheme.parse(id.toString()).timestamp();
    }
  }

  static Stream<Subject> subjects() {
    TimeSource time = new ManualTime();
    UuidV7Generator uuids = UuidV7Generator.create(time);
    UlidGenerator ulids = UlidGenerator.create(time);
    TypeIdGenerator typeIds = TypeIdGenerator.create("user", UuidV7Generator.create(time));
    KsuidGenerator ksuids = KsuidGenerator.create(time);
    ObjectIdGenerator objectIds = ObjectIdGenerator.create(time);
    Instant ksuidEpoch = Instant.parse("2014-05-13T16:53:20Z");
    return Stream.of(
        new Subject(UuidV7Generator.SCHEME, uuids, uuids::idAt, Instant.EPOCH, MILLIS),
        new Subject(UlidGenerator.SCHEME, ulids, ulids::idAt, Instant.EPOCH, MILLIS),
        new Subject(TypeIdGenerator.scheme("user"), typeIds, typeIds::idAt, Instant.EPOCH, MILLIS),
        new Subject(KsuidGenerator.SCHEME, ksuids, ksuids::idAt, ksuidEpoch, SECONDS),
        new Subject(ObjectIdGenerator.SCHEME, objectIds, objectIds::idAt, Instant.EPOCH, SECONDS));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void anIdDecodesToItsInstantInAnyOrder(Subject subject) {
    Stream.concat(
            Stream.of(NOW.plusNanos(999_999), subject.epoch),
            new Random(16)
                .longs(1_000, subject.epoch.toEpochMilli(), ManualTime.START)
                .mapToObj(millis -> Instant.ofEpochMilli(millis).plusNanos(600_000)))
        .forEach(
            instant ->
                assertThat(subject.timeOf(subject.idAt.apply(instant)))
                    .isEqualTo(instant.truncatedTo(subject.precision)));
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void idsOfOneInstantAreDistinctAndLeaveTheLiveOnesAlone(Subject subject) {
    List<String> live = new ArrayList<>();
    List<String> all = new ArrayList<>();
    for (int i = 0; i < 2_000; i++) {
      all.add(subject.idAt.apply(NOW).toString());
      all.add(subject.idAt.apply(subject.epoch).toString());
      live.add(subject.generator.nextId().toString());
    }
    all.addAll(live);

    assertThat(all).doesNotHaveDuplicates();
    assertThat(live).allMatch(id -> subject.timeOf(id).equals(NOW));
    if (subject.precision == MILLIS) {
      assertThat(live).isSorted();
    }
  }

  @ParameterizedTest
  @MethodSource("subjects")
  void anInstantBeforeTheEpochOrInTheFutureIsRejected(Subject subject) {
    for (Instant early : List.of(subject.epoch.minusNanos(1), Instant.MIN)) {
      assertThatThrownBy(() -> subject.idAt.apply(early))
          .isInstanceOf(IdConfigurationException.class)
          .hasMessageContaining(early + " is before the epoch, " + subject.epoch);
    }
    for (Instant late : List.of(NOW.plusMillis(1), Instant.MAX)) {
      assertThatThrownBy(() -> subject.idAt.apply(late))
          .isInstanceOf(IdConfigurationException.class)
          .hasMessageContaining(late + " is in the future: the clock shows " + NOW);
    }
  }
}
