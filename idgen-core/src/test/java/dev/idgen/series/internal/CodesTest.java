package dev.idgen.series.internal;

import static java.time.LocalDate.EPOCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.InvalidIdException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodesTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final String NIST_KEY =
      "2B7E151628AED2A6ABF7158809CF4F3CEF4359D8D580AA4F7F036D6F04FC6A94";
  private static final byte[] KEY = HEX.parseHex(NIST_KEY, 0, 32);

  @ParameterizedTest
  @CsvSource({
    "128, 10, '', 2433477484",
    "128, 10, 39383736353433323130, 6124200773",
    "128, 36, 3737373770717273373737, a9tv40mll9kdu509eum",
    "192, 10, '', 2830668132",
    "192, 10, 39383736353433323130, 2496655549",
    "192, 36, 3737373770717273373737, xbj3kv35jrawxv32ysr",
    "256, 10, '', 6657667009",
    "256, 10, 39383736353433323130, 1001623463",
    "256, 36, 3737373770717273373737, xs8a0azh2avyalyzuwd"
  })
  void theNineSamplesThatNistPublishesForFf1(int bits, int radix, String tweak, String expected) {
    String alphabet = "0123456789abcdefghijklmnopqrstuvwxyz".substring(0, radix);
    int length = expected.length();
    Ff1 ff1 = new Ff1(HEX.parseHex(NIST_KEY, 0, bits / 4), HEX.parseHex(tweak), alphabet, length);

    assertThat(
            ff1.encrypt(
                Long.parseLong(alphabet.substring(0, length / 2), radix),
                Long.parseLong(alphabet.substring(length / 2, length), radix)))
        .isEqualTo(expected);
  }

  @Test
  void everyValueOfACounterHasACodeOfItsOwn() {
    Numbering numbering = numbering("{code:4}");
    LongFunction<String> codes = numbering.counterFields(KEY, "", "all");
    BitSet seen = new BitSet();
    for (long value = 1; value <= numbering.capacity(); value++) {
      seen.set(
          codes
              .apply(value)
              .chars()
              .reduce(0, (sum, c) -> 32 * sum + Alphabet.CROCKFORD.characters.indexOf(c)));
    }
    assertThat(seen.cardinality()).isEqualTo(seen.length()).isEqualTo(32 * 32 * 32 * 32);
  }

  /** Bouncy Castle's FF1 gave these codes. They are the examples of the manual. */
  @ParameterizedTest
  @CsvSource({
    "6, all, '', 1, 3WTJF8C",
    "6, all, '', 2, Z65EMPG",
    "5, 2026, 'acme', 1, JNEEXT",
    "12, 2026-12-29, 'Müller & Söhne', 1000000007, AYSVDB5AT82PY"
  })
  void theStoredFormatOfCodes(int width, String period, String scope, long value, String expected) {
    Numbering numbering = numbering("{code:" + width + "}{check}");
    String code = numbering.counterFields(KEY, scope, period).apply(value);

    assertThat(numbering.number(scope, EPOCH, code)).isEqualTo(expected);
  }

  @Test
  void theDecimalCheckIsDamms() {
    assertThat(numbering("{n}{check}").number("", EPOCH, "572")).isEqualTo("5724");
  }

  /** Whatever came before and comes after, so it holds for numbers of any length. */
  @ParameterizedTest
  @EnumSource
  void theCheckTellsApartAnyTwoCharactersAndEitherOrderOfThem(Alphabet alphabet) {
    int size = alphabet.characters.length();
    int faults = 0;
    for (int state = 0; state < size; state++) {
      assertThat(alphabet.step(state, state)).isZero();
      for (int a = 0; a < size; a++) {
        for (int b = 0; b < a; b++) {
          if (alphabet.step(state, a) == alphabet.step(state, b)
              || alphabet.step(a, state) == alphabet.step(b, state)
              || alphabet.step(alphabet.step(state, a), b)
                  == alphabet.step(alphabet.step(state, b), a)) {
            faults++;
          }
        }
      }
    }
    assertThat(faults).isZero();
  }

  @ParameterizedTest
  @ValueSource(strings = {"{code:6}{check}", "B{yy}{code:5}{check}X", "R7{yyyy}{MM}{n:4}{check}"})
  void everyWrongCharacterAndEverySwapOfNeighboursIsCaught(String pattern) {
    Numbering numbering = numbering(pattern);
    Random random = new Random(1);
    for (int sample = 0; sample < 5; sample++) {
      String field = numbering.counterFields(KEY, "", "all").apply(1 + random.nextInt(20_000));
      String number = numbering.number("", LocalDate.of(2026, 12, 29), field);
      assertThat(TypedNumber.normalize(numbering, "", number)).isEqualTo(number);
      for (String typo : typosOf(number)) {
        assertThatThrownBy(() -> TypedNumber.normalize(numbering, "", typo), typo)
            .isInstanceOf(InvalidIdException.class);
      }
    }
  }

  private static List<String> typosOf(String number) {
    List<String> typos = new ArrayList<>();
    for (int i = 0; i < number.length(); i++) {
      String before = number.substring(0, i);
      for (char wrong : (Alphabet.CROCKFORD.characters + "U#").toCharArray()) {
        typos.add(before + wrong + number.substring(i + 1));
      }
      if (i + 1 < number.length()) {
        typos.add(before + number.charAt(i + 1) + number.charAt(i) + number.substring(i + 2));
      }
    }
    typos.removeIf(number::equals);
    return typos;
  }

  private static Numbering numbering(String pattern) {
    return new Numbering("test", pattern, null, null);
  }
}
