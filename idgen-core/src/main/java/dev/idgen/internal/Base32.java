package dev.idgen.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.UUID;

/** 128 bits as 26 characters of Crockford's base 32, which sort as the bits do. */
public final class Base32 {
  public static final Base32 UPPER = new Base32("0123456789ABCDEFGHJKMNPQRSTVWXYZ");
  public static final Base32 LOWER = new Base32("0123456789abcdefghjkmnpqrstvwxyz");

  private static final int LENGTH = 26;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final String alphabet;

  /** The two characters of every 10 bits, the first in the low byte. */
  private final char[] pairs = new char[1024];

  private Base32(String alphabet) {
    this.alphabet = alphabet;
    for (int bits = 0; bits < pairs.length; bits++) {
      pairs[bits] = (char) (alphabet.charAt(bits >> 5) | alphabet.charAt(bits & 31) << 8);
    }
  }

  @SuppressWarnings("deprecation") // This constructor is exact for ASCII, and the fastest.
  public String encode(long high, long low) {
    byte[] text = new byte[32];
    LONGS.set(text, 0, eight(high >>> 26));
    LONGS.set(text, 8, eight(high << 14 | low >>> 50));
    LONGS.set(text, 16, eight(low >>> 10));
    LONGS.set(text, 24, pair(low));
    return new String(text, 0, 0, LENGTH);
  }

  /** Returns the characters of the lowest 40 bits. */
  private long eight(long bits) {
    return pair(bits >>> 30) | pair(bits >>> 20) << 16 | pair(bits >>> 10) << 32 | pair(bits) << 48;
  }

  private long pair(long bits) {
    return pairs[(int) bits & (pairs.length - 1)];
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
