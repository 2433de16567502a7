package dev.idgen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.flake.FlakeGenerator;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV4Generator;
import dev.idgen.uuid.UuidV7Generator;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TimestampOfTest {
  static Stream<TimeOrderedScheme<?>> schemes() {
    return Stream.concat(
        SnowflakeLayout.presets().values().stream(),
        Stream.of(
            UuidV7Generator.SCHEME,
            UlidGenerator.SCHEME,
            KsuidGenerator.SCHEME,
            ObjectIdGenerator.SCHEME,
            FlakeGenerator.SCHEME,
            TypeIdGenerator.scheme("user"),
            TypeIdGenerator.scheme("")));
  }

  @ParameterizedTest
  @MethodSource("schemes")
  <T> void givesTheTimeThatTheParserGives(TimeOrderedScheme<T> scheme) {
    new Random(7)
        .longs(500, 1_710_000_000, 2_400_000_000L)
        .mapToObj(Instant::ofEpochSecond)
        .forEach(
            instant -> {
              for (T id : List.of(scheme.lowest(instant), scheme.highest(instant))) {
                assertThat(scheme.timestampOf(id))
                    .isEqualTo(instant)
                    .isEqualTo(scheme.parse(id.toString()).timestamp());
              }
            });
  }

  @Test
  void checksEveryCharacterOfAText() {
    for (TimeOrderedScheme<String> scheme :
        List.of(
            UlidGenerator.SCHEME,
            KsuidGenerator.SCHEME,
            ObjectIdGenerator.SCHEME,
            FlakeGenerator.SCHEME,
            TypeIdGenerator.scheme("user"))) {
      String id = scheme.lowest(Instant.parse("2026-01-01T00:00:00Z"));
      for (int i = 0; i < id.length(); i++) {
        for (char wrong : "-\u0131\u00b0".toCharArray()) {
          String broken = id.substring(0, i) + wrong + id.substring(i + 1);
          assertThatThrownBy(() -> scheme.timestampOf(broken), broken)
              .isInstanceOf(InvalidIdException.class);
        }
      }
    }
  }

  @Test
  void aUuidWithNoTimeIsRejected() {
    UUID random = UuidV4Generator.create(new Random(4)).nextId();

    assertThatThrownBy(() -> UuidV7Generator.SCHEME.timestampOf(random))
        .hasMessageContaining("its version is 4");
    assertThatThrownBy(
            () ->
                TypeIdGenerator.scheme("user")
                    .timestampOf(TypeIdGenerator.fromUuid("user", random)))
        .isInstanceOf(InvalidIdException.class)
        .hasMessageContaining("no time");
  }
}
