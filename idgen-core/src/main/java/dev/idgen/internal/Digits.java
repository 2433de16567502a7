package dev.idgen.internal;

import java.util.Arrays;

/** The value of each character of an ASCII alphabet. */
final class Digits {
  private final byte[] values = new byte[128];

  /** Takes each spelling of the alphabet, such as its upper and its lower case. */
  Digits(String... spellings) {
    Arrays.fill(values, (byte) -1);
    for (String alphabet : spellings) {
      for (int value = 0; value < alphabet.length(); value++) {
        values[alphabet.charAt(value)] = (byte) value;
      }
    }
  }

  /** Returns -1 for a character that is not in the alphabet. */
  int valueOf(char character) {
    return character < 128 ? values[character & 127] : -1;
  }
}
