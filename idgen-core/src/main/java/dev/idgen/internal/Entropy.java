package dev.idgen.internal;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.random.RandomGenerator;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Cryptographic randomness at the price of an array read: AES in counter mode, keyed from {@link
 * SecureRandom}, read through buffers.
 *
 * <p>A thread takes a buffer out of its slot, so no other can read the same bytes, and puts it
 * back. Slots go by thread, which keeps cores apart, and their number is fixed, so memory does not
 * grow with virtual threads. A thread that finds its slot empty tries the others and then reads the
 * seed source itself: nobody waits.
 */
public final class Entropy implements RandomGenerator {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int BUFFER_BYTES = 2048;
  private static final int REFILLS_PER_KEY = 4096;
  private static final byte[] ZEROS = new byte[BUFFER_BYTES];
  private static final int SLOTS =
      Integer.highestOneBit(Runtime.getRuntime().availableProcessors()) * 8;
  private static final int SLOT_SPACING = 32;

  private volatile AtomicReferenceArray<@Nullable Buffer> slots = newSlots();

  /** Drops all that {@code random} has buffered, if it is one of these. */
  public static void reseed(RandomGenerator random) {
    if (random instanceof Entropy entropy) {
      entropy.slots = newSlots();
    }
  }

  @Override
  public long nextLong() {
    AtomicReferenceArray<@Nullable Buffer> current = slots;
    int home = (int) Thread.currentThread().getId();
    for (int i = 0; i < SLOTS; i++) {
      int slot = ((home + i) & (SLOTS - 1)) * SLOT_SPACING;
      Buffer buffer = current.getAndSet(slot, null);
      if (buffer != null) {
        long value = buffer.next();
        current.lazySet(slot, buffer);
        return value;
      }
    }
    return new SecureRandom().nextLong();
  }

  private static AtomicReferenceArray<@Nullable Buffer> newSlots() {
    AtomicReferenceArray<@Nullable Buffer> slots = new AtomicReferenceArray<>(SLOTS * SLOT_SPACING);
    for (int i = 0; i < SLOTS; i++) {
      slots.set(i * SLOT_SPACING, new Buffer());
    }
    return slots;
  }

  private static final class Buffer {
    private final byte[] bytes = new byte[BUFFER_BYTES];
    private int left;
    private int refills;
    private @Nullable Cipher stream;

    long next() {
      if (left == 0) {
        refill();
      }
      left -= Long.BYTES;
      return (long) LONGS.get(bytes, left);
    }

    private void refill() {
      try {
        if (stream == null || ++refills % REFILLS_PER_KEY == 0) {
          byte[] seed = new byte[32];
          new SecureRandom().nextBytes(seed);
          stream = Cipher.getInstance("AES/CTR/NoPadding");
          stream.init(
              Cipher.ENCRYPT_MODE,
              new SecretKeySpec(seed, 0, 16, "AES"),
              new IvParameterSpec(seed, 16, 16));
        }
        left = stream.update(ZEROS, 0, BUFFER_BYTES, bytes, 0);
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException("This JVM has no AES in counter mode", e);
      }
    }
  }
}
