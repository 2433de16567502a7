package dev.idgen.internal;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/**
 * 16 or 20 bytes as one number in base 62, which sorts as the bytes do when it is padded. It is
 * schoolbook arithmetic, on 32 bits and five digits at a time.
 */
public final class Base62 {
  private static final byte[] ALPHABET =
      "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz".getBytes(US_ASCII);
  private static final Digits DIGITS = new Digits(new String(ALPHABET, US_ASCII));
  private static final int GROUP = 5;
  private static final long GROUP_BASE = 62L * 62 * 62 * 62 * 62;

  /** In fixed point, each digit of a group takes a multiplication in place of a division. */
  private static final int POINT = 58;

  private static final long ONE = 1L << POINT;
  private static final long PER_FIRST_DIGIT = ONE / (GROUP_BASE / 62) + 1;
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

  private Base62() {}

  /** Pads with zeros to at least {@code width} characters. It overwrites {@code bytes}. */
  @SuppressWarnings("deprecation") // This constructor is exact for ASCII, and the fastest.
  public static String encode(byte[] bytes, int width) {
    byte[] text = new byte[GROUP * (bytes.length / 4 + 1)];
    // A division takes off almost 30 bits, so each after the second can skip 32 more zeros.
    for (int end = text.length, top = -4; end > 0; end -= GROUP, top += 4) {
      long remainder = 0;
      for (int i = Math.max(top, 0); i < bytes.length; i += 4) {
        long part = remainder << 32 | Integer.toUnsignedLong((int) INTS.get(bytes, i));
        long quotient = part / GROUP_BASE;
        INTS.set(bytes, i, (int) quotient);
        remainder = part - quotient * GROUP_BASE;
      }
      long fraction = remainder * PER_FIRST_DIGIT;
      for (int i = GROUP; i > 0; i--, fraction = (fraction & (ONE - 1)) * 62) {
        text[end - i] = ALPHABET[(int) (fraction >>> POINT)];
      }
    }
    int start = 0;
    while (start < text.length - width && text[start] == '0') {
      start++;
    }
    return new String(text, 0, start, text.length - start);
  }

  /** Reads a text from an index on. Returns null if it is not base 62, or needs more bytes. */
  public static byte @Nullable [] decode(String text, int from, int length) {
    byte[] bytes = new byte[length];
    for (int start = from; start < text.length(); start += GROUP) {
      long carry = 0;
      long factor = 1;
      for (int i = start; i < Math.min(start + GROUP, text.length()); i++, factor *= 62) {
        int digit = DIGITS.valueOf(text.charAt(i));
        if (digit < 0) {
          return null;
        }
        carry = carry * 62 + digit;
      }
      for (int i = length - 4; i >= 0; i -= 4, carry >>>= 32) {
        carry += Integer.toUnsignedLong((int) INTS.get(bytes, i)) * factor;
        INTS.set(bytes, i, (int) carry);
      }
      if (carry != 0) {
        return null;
      }
    }
    return bytes;
  }
}
