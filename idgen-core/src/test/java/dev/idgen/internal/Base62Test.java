package dev.idgen.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class Base62Test {
  private static final String ALPHABET =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  private static BigInteger valueOf(String text) {
    return text.chars()
        .mapToObj(digit -> BigInteger.valueOf(ALPHABET.indexOf(digit)))
        .reduce(
            BigInteger.ZERO, (value, digit) -> value.multiply(BigInteger.valueOf(62)).add(digit));
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 20})
  void agreesWithBigIntegerAtEveryMagnitude(int length) {
    Random random = new Random(62);
    for (int round = 0; round < 5_000; round++) {
      byte[] bytes = new byte[length];
      random.nextBytes(bytes);
      Arrays.fill(bytes, 0, random.nextInt(length + 1), (byte) (round % 2 == 0 ? 0 : -1));

      String text = Base62.encode(bytes.clone(), 1);

      assertThat(valueOf(text)).isEqualTo(new BigInteger(1, bytes));
      assertThat(text).matches("0|[^0].*");
      assertThat(Base62.decode("id_" + text, 3, length)).isEqualTo(bytes);
    }
  }

  @Test
  void rejectsOtherCharactersAndTheFirstNumberThatDoesNotFit() {
    assertThat(valueOf("7n42DGM5Tflk9n8mt7Fhc8")).isEqualTo(BigInteger.ONE.shiftLeft(128));

    assertThat(Base62.decode("7n42DGM5Tflk9n8mt7Fhc7", 0, 16)).containsOnly(-1);
    assertThat(Base62.decode("7n42DGM5Tflk9n8mt7Fhc8", 0, 16)).isNull();
    assertThat(Base62.decode("12-4", 0, 16)).isNull();
    assertThat(Base62.decode("12\u01314", 0, 16)).isNull();
  }
}
