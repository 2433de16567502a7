package dev.idgen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import com.github.f4b6a3.ulid.Ulid;
import dev.idgen.flake.FlakeGenerator;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.testing.ManualTime;
import dev.idgen.testing.Racing;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV7Generator;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.bson.types.ObjectId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemesTest {
  private final ManualTime time = new ManualTime();
  private final Random random = new Random(3);

  private SnowflakeGenerator snowflake(SnowflakeLayout layout) {
    return SnowflakeGenerator.builder()
        .layout(layout)
        .datacenter(0)
        .machineId(9)
        .timeSource(time)
        .build();
  }

  @Test
  void everyTimeOrderedIdLiesWithinTheBoundsOfItsInstantAndReadsBack() {
    assertBounded(UuidV7Generator.SCHEME, UuidV7Generator.create(time, random), 1);
    assertBounded(UlidGenerator.SCHEME, UlidGenerator.create(time, random), 1);
    assertBounded(
        TypeIdGenerator.scheme("user"),
        TypeIdGenerator.create("user", UuidV7Generator.create(time, random)),
        1);
    assertBounded(
        FlakeGenerator.SCHEME, FlakeGenerator.create(snowflake(SnowflakeLayout.DEFAULT)), 1);
    assertBounded(KsuidGenerator.SCHEME, KsuidGenerator.create(time, random), 1_000);
    assertBounded(ObjectIdGenerator.SCHEME, ObjectIdGenerator.create(time, random), 1_000);
  }

  private <T> void assertBounded(
      TimeOrderedScheme<T> scheme, IdGenerator<T> generator, long tickMillis) {
    for (int i = 0; i < 200; i++) {
      time.pass(1 + random.nextInt(1 << random.nextInt(30)));
      Instant now = Instant.ofEpochMilli(time.currentMillis());
      String id = generator.nextId().toString();
      assertThat(
              Stream.of(
                      scheme.lowest(Instant.MIN),
                      scheme.highest(now.minusMillis(tickMillis)),
                      scheme.lowest(now),
                      id,
                      scheme.highest(now),
                      scheme.lowest(now.plusMillis(tickMillis)),
                      scheme.highest(Instant.MAX))
                  .map(Object::toString)
                  .toList())
          .isSorted()
          .doesNotHaveDuplicates();
      assertThat(scheme.parse(id).timestamp().toEpochMilli())
          .isEqualTo(now.toEpochMilli() / tickMillis * tickMillis);
    }
  }

  @Test
  void ulidsAgreeWithUlidCreator() {
    UlidGenerator generator = UlidGenerator.create(time, random);
    Ulid previous = Ulid.MIN;
    for (int i = 0; i < 1_000; i++) {
      time.pass(random.nextInt(2));
      String id = generator.nextId();
      assertThat(Ulid.from(id)).hasToString(id).isGreaterThan(previous);
      assertThat(Ulid.from(id).getTime()).isEqualTo(time.currentMillis());
      previous = Ulid.from(id);
      Ulid theirs = new Ulid(random.nextLong(), random.nextLong());
      assertThat(UlidGenerator.SCHEME.parse(theirs.toLowerCase()))
          .isEqualTo(
              ParsedId.at(theirs.getInstant())
                  .with("random", HexFormat.of().formatHex(theirs.getRandom()))
                  .with("uuid", theirs.toUuid().toString()));
    }
  }

  @Test
  void ulidsRiseAcrossThreadsAndAStepBack() throws Exception {
    Racing.assertUniqueAndRising(4, 20_000, UlidGenerator.create()::nextId);
    UlidGenerator generator = UlidGenerator.create(time, random);
    String first = generator.nextId();
    time.step(-1_000);
    assertThat(generator.nextId()).isGreaterThan(first);
  }

  @Test
  void objectIdsAgreeWithBson() {
    ObjectIdGenerator generator = ObjectIdGenerator.create(time, random);
    ObjectId first = new ObjectId(generator.nextId());
    assertThat(first.getTimestamp()).isEqualTo(ManualTime.START / 1000);
    assertThat(new ObjectId(generator.nextId())).isGreaterThan(first);
    for (int i = 0; i < 1_000; i++) {
      byte[] bytes = new byte[12];
      random.nextBytes(bytes);
      ObjectId theirs = new ObjectId(bytes);
      assertThat(ObjectIdGenerator.SCHEME.parse(theirs.toHexString()).timestamp())
          .isEqualTo(theirs.getDate().toInstant());
    }
  }

  @Test
  void anObjectIdsCounterWrapsWithoutRepeatingAndARestoreDrawsAgain() {
    Iterator<Long> draws = List.of(0x01ffffffL, 0x77000000L).iterator();
    ObjectIdGenerator generator = ObjectIdGenerator.create(time, draws::next);
    assertThat(generator.nextId()).endsWith("0000000001ffffff");
    assertThat(ObjectIdGenerator.SCHEME.parse(generator.nextId()).fields())
        .containsExactly(entry("random", "0000000002"), entry("counter", 0L));
    generator.start();
    assertThat(generator.nextId()).endsWith("77000000");
  }

  @Test
  void readsTheExamplesThatKsuidFlakeAndTypeIdPublish() {
    assertThat(KsuidGenerator.SCHEME.parse("0ujtsYcgvSTl8PAuAdqWYSMnLOv"))
        .isEqualTo(
            ParsedId.at(Instant.ofEpochSecond(1507608047))
                .with("payload", "b5a1cd34b5f99d1154fb6853345c9735"));
    assertThat(FlakeGenerator.SCHEME.parse("8HFaR8qAulTgCBd6Wp").fields())
        .contains(entry("worker", "109add5e0e8f"), entry("sequence", 3L));
    assertThat(TypeIdGenerator.SCHEME.parse("prefix_01h455vb4pex5vsknk084sn02q").fields())
        .contains(entry("uuid", "01890a5d-ac96-774b-bcce-b302099a8057"));
  }

  @Test
  void strictParsersRefuseNearMisses() {
    String suffix = "7".repeat(26);
    Map<IdScheme, List<String>> misses =
        Map.of(
            UlidGenerator.SCHEME,
            List.of(
                "8" + "1".repeat(25), "1".repeat(25), "1".repeat(25) + "U", "1".repeat(25) + "ſ"),
            KsuidGenerator.SCHEME,
            List.of("z".repeat(27), "1".repeat(26), "1".repeat(26) + "_"),
            ObjectIdGenerator.SCHEME,
            List.of("a".repeat(23), "g".repeat(24)),
            FlakeGenerator.SCHEME,
            List.of("", "01", "z".repeat(22), "5" + "0".repeat(21)),
            NanoIdGenerator.SCHEME,
            List.of("a".repeat(20), "a".repeat(20) + "."),
            TypeIdGenerator.scheme("user"),
            List.of("order_" + suffix, suffix),
            TypeIdGenerator.SCHEME,
            List.of(
                "User_" + suffix,
                "_" + suffix,
                "a__" + suffix,
                "a1_" + suffix,
                "a".repeat(64) + "_" + suffix,
                "a_8" + "0".repeat(25),
                "a_" + suffix + "\n",
                "a_0" + "A".repeat(25)));
    misses.forEach(
        (scheme, texts) ->
            texts.forEach(
                text ->
                    assertThatThrownBy(() -> scheme.parse(text), "%s", text)
                        .isInstanceOf(InvalidIdException.class)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"ab", "abc", "0123456789", "αβγδ😀", NanoIdGenerator.ALPHABET + "."})
  void nanoIdsHaveNoBiasInAnyAlphabet(String alphabet) {
    NanoIdGenerator generator = NanoIdGenerator.create(alphabet, 50, random);
    NanoIdGenerator.scheme(alphabet, 50).parse(generator.nextId());
    Map<Integer, Long> counts =
        Stream.generate(generator::nextId)
            .limit(4_000)
            .flatMap(id -> id.codePoints().boxed())
            .collect(Collectors.groupingBy(c -> c, Collectors.counting()));
    double expected = 200_000.0 / alphabet.codePoints().count();
    assertThat(counts).hasSize((int) alphabet.codePoints().count());
    assertThat(counts.values())
        .allMatch(count -> Math.abs(count - expected) < 4.5 * Math.sqrt(expected));
  }

  @Test
  void badSettingsAreRefused() {
    assertThatThrownBy(() -> NanoIdGenerator.create("aba", 5))
        .hasMessageContaining("all different");
    assertThatThrownBy(() -> NanoIdGenerator.create("ab", 0))
        .hasMessageContaining("is 0, but must be from 1");
    assertThatThrownBy(() -> TypeIdGenerator.create("User", UuidV7Generator.create()))
        .hasMessageContaining("'User'");
    assertThatThrownBy(() -> FlakeGenerator.create(snowflake(SnowflakeLayout.COCKROACHDB)))
        .hasMessageContaining("tick");
  }
}
