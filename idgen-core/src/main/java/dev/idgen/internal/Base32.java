package dev.idgen.internal;

import java.util.UUID;

/** 128 bits as 26 characters of Crockford's base 32, which sort as the bits do. */
public enum Base32 {
  UPPER("0123456789ABCDEFGHJKMNPQRSTVWXYZ"),
  LOWER("0123456789abcdefghjkmnpqrstvwxyz");

  public static final int LENGTH = 26;

  private final String alphabet;

  Base32(String alphabet) {
    this.alphabet = alphabet;
  }

  @SuppressWarnings("deprecation") // This constructor is exact for ASCII, and the fastest.
  public String encode(long high, long low) {
    byte[] text = new byte[LENGTH];
    long upper = high << 4 | low >>> 60;
    text[0] = (byte) alphabet.charAt((int) (high >>> 61));
    text[1] = (byte) alphabet.charAt((int) (high >>> 56) & 31);
    for (int i = 0; i < 12; i++) {
      text[13 - i] = (byte) alphabet.charAt((int) (upper >>> (5 * i)) & 31);
      text[25 - i] = (byte) alphabet.charAt((int) (low >>> (5 * i)) & 31);
    }
    return new String(text, 0, 0, LENGTH);
  }

  /** Reads a text that the caller has checked. */
  public UUID decode(String text) {
    long high = 0;
    long low = 0;
    for (int i = 0; i < LENGTH; i++) {
      high = high << 5 | low >>> 59;
      low = low << 5 | alphabet.indexOf(text.charAt(i));
    }
    return new UUID(high, low);
  }
}
