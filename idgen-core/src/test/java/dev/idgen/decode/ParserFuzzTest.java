package dev.idgen.decode;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.InvalidIdException;
import dev.idgen.publicid.PublicIds;
import dev.idgen.snowflake.SnowflakeLayout;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** No text makes a parser throw anything but the documented exception. */
public class ParserFuzzTest {
  private static final IdDecoder DECODER =
      IdDecoder.create(SnowflakeLayout.DEFAULT)
          .revealing(PublicIds.withKeys(List.of("AAECAwQFBgcICQoLDA0ODw==")));
  private static final List<String> SCHEMES =
      List.of(
          "snowflake",
          "discord",
          "sonyflake",
          "cockroachdb",
          "uuid",
          "uuidv7",
          "ulid",
          "ksuid",
          "objectid",
          "flake",
          "nanoid",
          "typeid",
          "public");

  /** Jazzer's entry point. */
  public static void fuzzerTestOneInput(byte[] input) {
    parseAsEverything(new String(input, UTF_8));
  }

  private static int parseAsEverything(String text) {
    int accepted = accepts(() -> DECODER.decode(text));
    for (String scheme : SCHEMES) {
      accepted += accepts(() -> DECODER.decode(text, scheme));
    }
    return accepted;
  }

  private static int accepts(Runnable parse) {
    try {
      parse.run();
      return 1;
    } catch (InvalidIdException documented) {
      return 0;
    }
  }

  @Test
  void seededChangesToRealIds() {
    Random random = new Random(5);
    String symbols = "0179afzZ_-{}\"' .E+%$\\\n\0\u00e9\u0661\u017f\ud83d";
    List<String> samples =
        List.of(
            "264905529753600000",
            "c232ab00-9414-11ec-b3c8-9f6bdeced846",
            "01H455VB4PEX5VSKNK084SN02Q",
            "user_01h455vb4pex5vsknk084sn02q",
            "0ujtsYcgvSTl8PAuAdqWYSMnLOv",
            "65ab00000000000000000001",
            "ord_7n42DGM5Tflk9n8mt7Fhc7",
            "7n42DGM5Tflk9n8mt7Fhc7");
    int accepted = 0;
    for (int i = 0; i < 1_600; i++) {
      StringBuilder text = new StringBuilder(samples.get(i % samples.size()));
      for (int edits = random.nextInt(4); edits > 0; edits--) {
        int at = random.nextInt(text.length());
        text.replace(
            at,
            at + random.nextInt(2),
            String.valueOf(symbols.charAt(random.nextInt(symbols.length())))
                .repeat(random.nextInt(3)));
      }
      accepted += parseAsEverything(text.toString());
    }
    assertThat(accepted).isGreaterThan(800);
  }
}
