package dev.idgen.series.internal;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;

/**
 * FF1 of NIST SP 800-38G with AES: a permutation, chosen by a key and a tweak, of the texts of one
 * length over an alphabet. Half of such a text must have a value below 2^55. It is not thread-safe.
 */
final class Ff1 {
  private static final int BLOCK = 16;
  private static final int ROUNDS = 10;

  private final String alphabet;
  private final int leftLength;
  private final int rightLength;
  private final long leftSize;
  private final long rightSize;
  private final int halfBytes;
  private final Cipher aes;

  /** The last block of the CBC-MAC's input, less the round and the half, after all before it. */
  private final byte[] prepared = new byte[BLOCK];

  Ff1(byte[] key, byte[] tweak, String alphabet, int length) {
    this.alphabet = alphabet;
    leftLength = length / 2;
    rightLength = length - leftLength;
    leftSize = power(leftLength);
    rightSize = power(rightLength);
    halfBytes = (Long.SIZE - Long.numberOfLeadingZeros(rightSize - 1) + 7) / 8;
    aes = aes(key);
    int blocks = 1 + (tweak.length + 1 + halfBytes + BLOCK - 1) / BLOCK;
    byte[] input =
        ByteBuffer.allocate(blocks * BLOCK)
            .put(new byte[] {1, 2, 1, 0, 0, (byte) alphabet.length(), ROUNDS, (byte) leftLength})
            .putInt(length)
            .putInt(tweak.length)
            .put(tweak)
            .array();
    byte[] chain = new byte[BLOCK];
    for (int start = 0; start < input.length; start += BLOCK) {
      for (int i = 0; i < BLOCK; i++) {
        prepared[i] = (byte) (chain[i] ^ input[start + i]);
      }
      encryptBlock(prepared, chain);
    }
  }

  /** Encrypts the text that writes a number, most significant digit first. */
  String encrypt(long number) {
    return encrypt(number / rightSize, number % rightSize);
  }

  /** Encrypts the text whose halves have these values. */
  String encrypt(long left, long right) {
    byte[] block = new byte[BLOCK];
    byte[] mac = new byte[BLOCK];
    for (int round = 0; round < ROUNDS; round++) {
      System.arraycopy(prepared, 0, block, 0, BLOCK);
      block[BLOCK - 1 - halfBytes] ^= (byte) round;
      for (int i = 0; i < halfBytes; i++) {
        block[BLOCK - 1 - i] ^= (byte) (right >>> (8 * i));
      }
      encryptBlock(block, mac);
      long size = round % 2 == 0 ? leftSize : rightSize;
      long offset = 0;
      for (int i = 0; i < 4 * ((halfBytes + 3) / 4) + 4; i++) {
        offset = (offset << 8 | Byte.toUnsignedInt(mac[i])) % size;
      }
      long sum = (left + offset) % size;
      left = right;
      right = sum;
    }
    return write(left, leftLength) + write(right, rightLength);
  }

  private String write(long value, int length) {
    char[] text = new char[length];
    for (int i = length - 1; i >= 0; i--, value /= alphabet.length()) {
      text[i] = alphabet.charAt((int) (value % alphabet.length()));
    }
    return new String(text);
  }

  private long power(int exponent) {
    return exponent == 0 ? 1 : alphabet.length() * power(exponent - 1);
  }

  private void encryptBlock(byte[] block, byte[] result) {
    try {
      aes.update(block, 0, BLOCK, result, 0);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  @SuppressWarnings("InsecureCryptoUsage") // FF1 is defined on the bare block cipher.
  private static Cipher aes(byte[] key) {
    try {
      Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
      aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"));
      return aes;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no AES", e);
    }
  }
}
