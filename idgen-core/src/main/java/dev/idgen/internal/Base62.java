package dev.idgen.internal;

import java.math.BigInteger;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Bytes as one number in base 62, which sorts as the bytes do when it is padded. */
public final class Base62 {
  private static final String ALPHABET =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  private static final BigInteger BASE = BigInteger.valueOf(62);

  private Base62() {}

  /** Pads with zeros to at least {@code width} characters. */
  public static String encode(byte[] bytes, int width) {
    StringBuilder text = new StringBuilder();
    for (BigInteger rest = new BigInteger(1, bytes); rest.signum() > 0 || text.length() < width; ) {
      BigInteger[] split = rest.divideAndRemainder(BASE);
      text.append(ALPHABET.charAt(split[1].intValue()));
      rest = split[0];
    }
    return text.reverse().toString();
  }

  /** Reads a text whose characters the caller has checked. Returns null if it needs more bytes. */
  public static @Nullable ByteBuffer decode(String text, int bytes) {
    BigInteger value = BigInteger.ZERO;
    for (int i = 0; i < text.length(); i++) {
      value = value.multiply(BASE).add(BigInteger.valueOf(ALPHABET.indexOf(text.charAt(i))));
    }
    // The bit set above the value makes the array's length fixed.
    return value.bitLength() > 8 * bytes
        ? null
        : ByteBuffer.wrap(value.setBit(8 * bytes).toByteArray(), 1, bytes).slice();
  }
}
