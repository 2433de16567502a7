package dev.idgen.decode;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.idgen.InvalidIdException;
import dev.idgen.TimeSource;
import dev.idgen.flake.FlakeGenerator;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.publicid.PublicIds;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV4Generator;
import dev.idgen.uuid.UuidV7Generator;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IdDecoderTest {
  private static final String V7 = "017f22e2-79b0-7cc3-98c4-dc0c0c07398f";
  private static final PublicIds PUBLIC_IDS =
      PublicIds.withKeys(List.of("AAECAwQFBgcICQoLDA0ODw=="));
  private final IdDecoder decoder = IdDecoder.create(SnowflakeLayout.DEFAULT);

  static Map<String, String> samples() {
    SnowflakeGenerator snowflake = SnowflakeGenerator.builder().machineId(3).build();
    Map<String, String> samples = new TreeMap<>();
    samples.put("snowflake", "" + snowflake.nextId());
    samples.put("uuidv1", "c232ab00-9414-11ec-b3c8-9f6bdeced846");
    samples.put("uuidv4", UuidV4Generator.create().nextId().toString());
    samples.put("uuidv6", "1ec9414c-232a-6b00-b3c8-9f6bdeced846");
    samples.put("uuidv7", V7);
    samples.put("uuid", UUID.nameUUIDFromBytes(new byte[1]).toString());
    samples.put("ulid", UlidGenerator.create().nextId());
    samples.put("ksuid", KsuidGenerator.create().nextId());
    samples.put("objectid", ObjectIdGenerator.create().nextId());
    samples.put("flake", FlakeGenerator.create(snowflake).nextId());
    samples.put("nanoid", NanoIdGenerator.create().nextId());
    samples.put("typeid", TypeIdGenerator.create("user", UuidV7Generator.create()).nextId());
    samples.put("public", PUBLIC_IDS.encode("ord", snowflake.nextId()));
    return samples;
  }

  @Test
  void recognisesEverySchemeAsPeoplePasteIt() {
    samples()
        .forEach(
            (scheme, id) -> {
              for (String form :
                  List.of(
                      "%s",
                      " %s\r\n",
                      "\"%s\"",
                      "'%s",
                      "\u201c%s\u201d",
                      "\ufeff`%s`\u00a0",
                      "%s,",
                      "\"%s\", ",
                      "[ %s ];",
                      "(%s).")) {
                DecodedId decoded = decoder.decode(form.formatted(id));
                assertThat(List.of(decoded.scheme(), decoded.id())).containsExactly(scheme, id);
                assertThat(decoded.doubt()).isNull();
              }
            });
    assertThat(decoder.decode("ObjectId(\"65AB00000000000000000001\")").fields())
        .containsEntry("counter", 1L);
  }

  @Test
  void takesAUuidInAllItsDresses() {
    for (String form :
        List.of(
            "{" + V7 + "}",
            "{ " + V7 + " }",
            "UUID('" + V7 + "'),",
            "URN:UUID:" + V7,
            V7.replace("-", ""),
            V7.toUpperCase(Locale.ROOT))) {
      assertThat(decoder.decode(form)).isEqualTo(decoder.decode(V7));
    }
    assertThat(decoder.decode(V7).alsoFits()).isEmpty();
  }

  @Test
  void saysWhenATextFitsSeveralSchemes() {
    assertThat(decoder.decode("01h455vb4pex5vsknk084sn02q").alsoFits()).containsExactly("typeid");
    assertThat(decoder.decode("175928847299117063").alsoFits())
        .contains("discord", "twitter")
        .doesNotContain("js-safe", "default");
    assertThat(decoder.decode("175928847299117063", " Discord ").timestamp())
        .isEqualTo("2016-04-30T11:18:25.796Z");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1.23457E+17|spreadsheet",
        "1,23457e+17|spreadsheet",
        "1E+17|spreadsheet",
        "hello|form of none",
        "39614563389695687x|a number but for the 'x' at position 18",
        "8961456338O695687x|Name the scheme flake",
        "characteristically|Name the scheme flake",
        "AbstractCollection|Name the scheme flake",
        "Antidisestablishmentarianis|Name the scheme ksuid",
        "01ARZ3NDEKTSV4RRFFQ69G5FAVV|Name the scheme ksuid",
        "01h455vb4pex5vsknk084sn02qq|Name the scheme ksuid",
        "123456789012345678901234567|Name the scheme ksuid",
        "''|0 characters",
        "-5|negative",
        "9223372036854775808|[discord, instagram]",
        "123456789012345678901|too many bits"
      })
  void saysWhyATextIsNoId(String text, String reason) {
    assertThatThrownBy(() -> decoder.decode(text))
        .isInstanceOf(InvalidIdException.class)
        .hasMessageContaining(reason);
  }

  @Test
  void noWordOfEighteenLettersAndNoMistypedNumberIsAnId() {
    Random random = new Random(24);
    String letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
    for (int i = 0; i < 500; i++) {
      // Of the letters, only a first A or B gives a Flake ID a time of these years.
      StringBuilder word = new StringBuilder("A");
      random.ints(17, 0, letters.length()).forEach(at -> word.append(letters.charAt(at)));
      StringBuilder number = new StringBuilder("" + random.nextLong((long) 1e17, (long) 1e18));
      number.setCharAt(random.nextInt(18), letters.charAt(random.nextInt(letters.length())));

      for (StringBuilder text : List.of(word, number)) {
        assertThatThrownBy(() -> decoder.decode(text.toString()))
            .hasMessageContaining("is not an ID");
      }
    }
  }

  @Test
  void everyFlakeIdOfThisLibraryIsRecognisedAndSoIsOneWithAMacAddress() {
    FlakeGenerator flakes =
        FlakeGenerator.create(SnowflakeGenerator.builder().machineId(1023).build());
    assertThat(Stream.generate(flakes::nextId).limit(2_000))
        .allMatch(id -> decoder.decode(id).scheme().equals("flake"));
    assertThat(decoder.decode("8HFaR8qWtRlGDHnO57").scheme()).isEqualTo("flake");
  }

  @Test
  void aTimeInTheFutureIsDoubtedAndTheLayoutsWithAPastOneAreNamed() {
    Clock clock = Clock.fixed(Instant.parse("2026-01-01T00:00:00Z"), ZoneOffset.UTC);
    IdDecoder in2026 = IdDecoder.create(SnowflakeLayout.DEFAULT, TimeSource.of(clock));

    DecodedId tweet = in2026.decode("1541815603606036480");

    assertThat(tweet.scheme()).isEqualTo("snowflake");
    assertThat(tweet.alsoFits()).containsExactly("twitter", "instagram");
    assertThat(tweet.doubt())
        .isEqualTo("Its time is in the future. It has a past time as twitter or instagram.");
    assertThat(in2026.decode(tweet.id(), "twitter").doubt()).isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "1001, snowflake, from a range or a sequence",
    "internationalizations, nanoid, upper and lower case",
    "id_396145633896956870, nanoid, upper and lower case",
    "7ZZZZZZZZZZZZZZZZZZZZZZZZZ, ulid, in the future",
    "000000000000000000000001, objectid, before 1990",
    "f17f22e2-79b0-7cc3-98c4-dc0c0c07398f, uuidv7, in the future"
  })
  void aFormThatIsImplausibleIsReadWithADoubt(String id, String scheme, String doubt) {
    assertThat(decoder.decode(id).scheme()).isEqualTo(scheme);
    assertThat(decoder.decode(id).doubt()).contains(doubt);
  }

  @Test
  void aPublicIdOverARangeKeyIsGivenNoTime() {
    DecodedId decoded = decoder.revealing(PUBLIC_IDS).decode(PUBLIC_IDS.encode("ord", 1001));

    assertThat(decoded.fields()).containsEntry("hiddenId", "1001");
    assertThat(decoded.timestamp()).isNull();
  }

  @Test
  void aSchemeThatIsNamedReadsWhatIsNotRecognised() {
    assertThat(decoder.decode("39614563389695687x", "flake").doubt()).contains("before 1990");
  }

  @Test
  void noParserThrowsWhileAnIdIsRecognised() {
    for (KnownScheme scheme : KnownScheme.builtIn(SnowflakeLayout.DEFAULT)) {
      assertThat(samples().values())
          .filteredOn(scheme.outline())
          .allSatisfy(id -> assertThatNoException().isThrownBy(() -> scheme.parser().parse(id)));
    }
  }

  @Test
  void keepsLongTextsAndLineBreaksOutOfMessages() {
    assertThatThrownBy(() -> decoder.decode("1".repeat(257)))
        .hasMessageContainingAll("257", "256")
        .hasMessageNotContaining("111");
    assertThatThrownBy(() -> decoder.decode("a\nb")).hasMessageNotContaining("\n");
    assertThatThrownBy(() -> decoder.decode("1", "tweeter"))
        .hasMessageContainingAll("'tweeter'", "twitter");
  }

  @Test
  void revealsAPublicIdOnlyWhenAskedTo() {
    String text = PUBLIC_IDS.encode("ord", 264905529753600000L + (5 << 12));
    assertThat(decoder.decode(text))
        .isEqualTo(new DecodedId(text, "public", null, Map.of("prefix", "ord"), List.of(), null));
    IdDecoder revealing = decoder.revealing(PUBLIC_IDS);
    assertThat(revealing.decode(text).fields())
        .contains(entry("hiddenId", "264905529753620480"), entry("machineId", 5L));
    assertThatThrownBy(() -> revealing.decode("cus" + text.substring(3)))
        .hasMessageContaining("none of its keys");
  }

  @Test
  void learnsAnotherScheme() {
    assertThat(decoder.with("Ticket", NanoIdGenerator.scheme("XYZ", 4)).decode("XYZZ").scheme())
        .isEqualTo("ticket");
  }
}
