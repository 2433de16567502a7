package dev.idgen.publicid;

import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicReferenceArray;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * AES on one block, with one key and in one direction, for any number of threads.
 *
 * <p>A {@link Cipher} is costly to create and is not thread-safe, so a call borrows one from a few
 * slots for each processor. Memory therefore does not grow with the number of threads.
 */
final class BlockCipher {
  /** Keeps two slots off one cache line. */
  private static final int SPACING = 32;

  private final int mode;
  private final SecretKeySpec key;
  private final int slots = Integer.highestOneBit(4 * Runtime.getRuntime().availableProcessors());
  private final AtomicReferenceArray<@Nullable Cipher> idle =
      new AtomicReferenceArray<>(slots * SPACING);

  BlockCipher(int mode, SecretKeySpec key) {
    this.mode = mode;
    this.key = key;
    for (int slot = 0; slot < slots; slot++) {
      idle.set(indexOf(slot), newCipher());
    }
  }

  byte[] apply(byte[] block) {
    int first = (int) Thread.currentThread().getId();
    try {
      for (int slot = first; slot - first < slots; slot++) {
        Cipher cipher = idle.getAndSet(indexOf(slot), null);
        if (cipher != null) {
          byte[] result = cipher.doFinal(block);
          idle.setRelease(indexOf(slot), cipher);
          return result;
        }
      }
      return newCipher().doFinal(block); // Every borrower has been preempted.
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("AES rejected a block of " + block.length + " bytes", e);
    }
  }

  private int indexOf(int slot) {
    return (slot & (slots - 1)) * SPACING;
  }

  @SuppressWarnings("InsecureCryptoUsage") // One block, used as a permutation, needs no chaining.
  private Cipher newCipher() {
    try {
      Cipher cipher = Cipher.getInstance("AES/ECB/NoPadding");
      cipher.init(mode, key);
      return cipher;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no AES", e);
    }
  }
}
