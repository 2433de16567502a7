package dev.idgen.nanoid;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.IdScheme;
import dev.idgen.ParsedId;
import dev.idgen.Restartable;
import dev.idgen.internal.Entropy;
import dev.idgen.internal.Messages;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Generates NanoIDs: random strings in which every character of the alphabet is equally likely. */
public final class NanoIdGenerator implements IdGenerator<String>, Restartable {

  /** The default alphabet, which is safe in URLs. */
  public static final String ALPHABET =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";

  /** The default length, which gives 126 random bits with the default alphabet. */
  public static final int LENGTH = 21;

  /** Parses NanoIDs of the default alphabet and length. */
  public static final IdScheme SCHEME = scheme(ALPHABET, LENGTH);

  private final int[] symbols;
  private final int length;
  private final RandomGenerator random;

  private NanoIdGenerator(String alphabet, int length, RandomGenerator random) {
    this.symbols = symbols(alphabet, length);
    this.length = length;
    this.random = random;
  }

  /** Returns a generator of the default alphabet and length, on a cryptographic source. */
  public static NanoIdGenerator create() {
    return create(ALPHABET, LENGTH);
  }

  /**
   * Returns a generator that uses a cryptographic source. Only chance keeps its IDs apart: expect a
   * duplicate after about the square root of the number of possible strings.
   *
   * @throws IdConfigurationException unless the alphabet has two or more characters, all different,
   *     and the length is from 1 to 4,096
   */
  public static NanoIdGenerator create(String alphabet, int length) {
    return create(alphabet, length, new Entropy());
  }

  /** Returns a generator that uses the given source. Threads that share it share {@code random}. */
  public static NanoIdGenerator create(String alphabet, int length, RandomGenerator random) {
    return new NanoIdGenerator(alphabet, length, random);
  }

  /** Returns the parser for an alphabet and a length. */
  public static IdScheme scheme(String alphabet, int length) {
    int[] sorted = Arrays.stream(symbols(alphabet, length)).sorted().toArray();
    return text -> {
      if (text.codePointCount(0, text.length()) != length
          || !text.codePoints().allMatch(c -> Arrays.binarySearch(sorted, c) >= 0)) {
        throw Messages.invalid(
            text, "a NanoID", "expected " + length + " characters of " + Messages.quote(alphabet));
      }
      return ParsedId.at(null);
    };
  }

  private static int[] symbols(String alphabet, int length) {
    int[] symbols = alphabet.codePoints().toArray();
    if (symbols.length < 2 || Arrays.stream(symbols).distinct().count() < symbols.length) {
      throw new IdConfigurationException(
          "The alphabet is "
              + Messages.quote(alphabet)
              + ", but needs two or more characters, all different.",
          "Change the alphabet: a repeated character would come up more often.");
    }
    Messages.checkRange("The length of a NanoID", length, 1, 4096, "Change the length.");
    return symbols;
  }

  /** A draw beyond the alphabet is dropped, not wrapped, which is what keeps out bias. */
  @Override
  public String nextId() {
    int width = Integer.SIZE - Integer.numberOfLeadingZeros(symbols.length - 1);
    int[] id = new int[length];
    for (int done = 0; done < length; ) {
      long bits = random.nextLong();
      for (int left = Long.SIZE; left >= width && done < length; left -= width, bits >>>= width) {
        int draw = (int) bits & ((1 << width) - 1);
        if (draw < symbols.length) {
          id[done++] = symbols[draw];
        }
      }
    }
    return new String(id, 0, length);
  }

  @Override
  public void start() {
    Entropy.reseed(random);
  }
}
