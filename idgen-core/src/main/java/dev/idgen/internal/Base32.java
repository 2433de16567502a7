package dev.idgen.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** 128 bits as 26 characters of Crockford's base 32, which sort as the bits do. */
public final class Base32 {
  private static final String UPPER_CASE = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
  private static final String LOWER_CASE = "0123456789abcdefghjkmnpqrstvwxyz";

  /** Writes upper case, and reads either case. */
  public static final Base32 UPPER = new Base32(UPPER_CASE, new Digits(UPPER_CASE, LOWER_CASE));

  /** Writes and reads lower case only. */
  public static final Base32 LOWER = new Base32(LOWER_CASE, new Digits(LOWER_CASE));

  private static final int LENGTH = 26;
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final Digits digits;

  /** The two characters of every 10 bits, the first in the low byte. */
  private final char[] pairs = new char[1024];

  private Base32(String alphabet, Digits digits) {
    this.digits = digits;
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

  /** Reads a text from an index on. Returns null unless that is 26 digits, which fit 128 bits. */
  public @Nullable UUID decode(String text, int from) {
    if (text.length() - from != LENGTH) {
      return null;
    }
    long top = valueOf(text, from, 10);
    long middle = valueOf(text, from + 10, 8);
    long bottom = valueOf(text, from + 18, 8);
    return (top | middle | bottom) >>> 48 != 0
        ? null
        : new UUID(top << 16 | middle >>> 24, middle << 40 | bottom);
  }

  /** Returns a negative number if any of the characters is not a digit. */
  private long valueOf(String text, int from, int count) {
    long value = 0;
    for (int i = 0; i < count; i++) {
      value = value << 5 | digits.valueOf(text.charAt(from + i));
    }
    return value;
  }
}
