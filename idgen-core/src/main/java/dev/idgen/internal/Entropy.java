package dev.idgen.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Cryptographic randomness at the price of an array read: AES in counter mode, keyed from {@link
 * SecureRandom}, read through buffers.
 *
 * <p>Only the thread that made a buffer reads it, so no bytes are given twice, and a read needs no
 * atomic step. Buffers lie in a fixed number of slots, so memory does not grow with virtual
 * threads: a thread that finds another's in its slot replaces it. A thread's first buffer is small,
 * and each next one is larger.
 */
public final class Entropy implements RandomGenerator {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int SLOTS = 256;
  private static final int MIN_BYTES = 128;
  private static final int MAX_BYTES = 2_048;
  private static final int FILLS_PER_KEY = 4_096;
  private static final byte[] ZEROS = new byte[MAX_BYTES];

  private static final class Buffer {
    final Thread owner = Thread.currentThread();
    final byte[] bytes;
    int left;

    Buffer(int size) {
      bytes = new byte[size];
    }
  }

  private volatile @Nullable Buffer[] slots = new Buffer[SLOTS];
  private @Nullable Cipher stream;
  private int fills;

  /** Drops the key and all that {@code random} has buffered, if it is one of these. */
  public static void reseed(RandomGenerator random) {
    if (random instanceof Entropy entropy) {
      synchronized (entropy) {
        entropy.stream = null;
        entropy.slots = new Buffer[SLOTS];
      }
    }
  }

  @Override
  public long nextLong() {
    Thread thread = Thread.currentThread();
    int slot = (int) thread.getId() & (SLOTS - 1);
    Buffer buffer = slots[slot];
    if (buffer == null || buffer.owner != thread) {
      buffer = fill(new Buffer(MIN_BYTES), slot);
    } else if (buffer.left == 0) {
      buffer =
          fill(
              buffer.bytes.length < MAX_BYTES ? new Buffer(4 * buffer.bytes.length) : buffer, slot);
    }
    buffer.left -= Long.BYTES;
    return (long) LONGS.get(buffer.bytes, buffer.left);
  }

  private synchronized Buffer fill(Buffer buffer, int slot) {
    try {
      if (stream == null || ++fills % FILLS_PER_KEY == 0) {
        byte[] seed = new byte[32];
        new SecureRandom().nextBytes(seed);
        stream = Cipher.getInstance("AES/CTR/NoPadding");
        stream.init(
            Cipher.ENCRYPT_MODE,
            new SecretKeySpec(seed, 0, 16, "AES"),
            new IvParameterSpec(seed, 16, 16));
      }
      buffer.left = stream.update(ZEROS, 0, buffer.bytes.length, buffer.bytes, 0);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no AES in counter mode", e);
    }
    Buffer[] current = slots;
    current[slot] = buffer;
    return buffer;
  }
}
