package dev.idgen.publicid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdScheme;
import dev.idgen.InvalidIdException;
import dev.idgen.ParsedId;
import dev.idgen.internal.Base62;
import dev.idgen.internal.Messages;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Turns a {@code long} into an opaque text such as {@code ord_2kQ7vXb9TzL0aP4mWc8RfE}, and back.
 *
 * <p>The 22 characters are one AES block in base 62. The block holds the format version (1 byte, of
 * value 1), the first 7 bytes of the prefix's SHA-256, and the ID (8 bytes, big-endian). So the
 * text shows neither time nor order, the same ID and prefix always give the same text, and a text
 * that is forged or of another type passes with a chance of 2<sup>-64</sup> for each key. It is a
 * name, not a permission: check access as usual. This class is thread-safe.
 */
public final class PublicIds {
  private static final String PREFIX = "[a-z](?:[a-z0-9_]{0,61}[a-z0-9])?";
  private static final Pattern FORM = Pattern.compile("(" + PREFIX + ")_([0-9A-Za-z]{22})");
  private static final Pattern PREFIX_FORM = Pattern.compile(PREFIX);
  private static final Pattern NUMBER = Pattern.compile("-?\\d+");
  private static final int LENGTH = 22;
  private static final long VERSION = 1;

  /** Checks the form of a public ID and gives its prefix. It needs no key and reveals nothing. */
  public static final IdScheme SCHEME =
      text -> ParsedId.at(null).with("prefix", match(text).group(1));

  /** The first half of a block, which depends on the prefix alone. */
  private record Tag(String prefix, long bits) {}

  private final BlockCipher encoder;
  private final List<BlockCipher> decoders;

  /** The tags in recent use, by their prefix's hash. A tag is immutable, so races are harmless. */
  private final @Nullable Tag[] tags = new Tag[1024];

  private PublicIds(List<SecretKeySpec> keys) {
    this.encoder = new BlockCipher(Cipher.ENCRYPT_MODE, keys.get(0));
    this.decoders = keys.stream().map(key -> new BlockCipher(Cipher.DECRYPT_MODE, key)).toList();
  }

  /**
   * Takes AES keys of 16, 24 or 32 bytes in Base64. The first encodes, and all of them decode.
   *
   * @throws IdConfigurationException if there is no key, or one is not such a key
   */
  public static PublicIds withKeys(List<String> keys) {
    String remedy =
        "Set idgen.public-id.keys to the output of 'openssl rand -base64 32', and keep it secret.";
    if (keys.isEmpty()) {
      throw new IdConfigurationException("Public IDs need a key, and there is no default.", remedy);
    }
    List<SecretKeySpec> parsed = new ArrayList<>();
    for (String key : keys) {
      byte[] bytes = decodeKey(key);
      if (bytes.length != 16 && bytes.length != 24 && bytes.length != 32) {
        String problem =
            key.matches("\\$\\{[\\w.-]+}")
                ? key + ", a variable that is not set"
                : "not 16, 24 or 32 bytes in Base64";
        throw new IdConfigurationException(
            "Key " + (parsed.size() + 1) + " for public IDs is " + problem + ".", remedy);
      }
      parsed.add(new SecretKeySpec(bytes, "AES"));
    }
    return new PublicIds(parsed);
  }

  private static byte[] decodeKey(String key) {
    try {
      return Base64.getDecoder().decode(key.strip());
    } catch (IllegalArgumentException e) {
      return new byte[0]; // Its message would show part of the key.
    }
  }

  /**
   * Returns the text for an ID.
   *
   * @throws IdConfigurationException unless the prefix is 1 to 63 of {@code a-z}, digits and {@code
   *     _}, begins with a letter and does not end in {@code _}
   */
  public String encode(String prefix, long id) {
    byte[] block = ByteBuffer.allocate(16).putLong(tag(prefix)).putLong(id).array();
    return prefix + "_" + Base62.encode(encoder.apply(block), LENGTH);
  }

  /**
   * Returns the ID behind a text.
   *
   * @throws InvalidIdException if the text was not encoded for this prefix with one of the keys
   */
  public long decode(String prefix, String text) {
    long tag = tag(prefix);
    byte[] sealed =
        text.length() == prefix.length() + 1 + LENGTH
                && text.startsWith(prefix)
                && text.charAt(prefix.length()) == '_'
            ? Base62.decode(text, prefix.length() + 1, 16)
            : null;
    for (int key = 0; sealed != null && key < decoders.size(); key++) {
      ByteBuffer opened = ByteBuffer.wrap(decoders.get(key).apply(sealed));
      if (opened.getLong(0) == tag) {
        return opened.getLong(8);
      }
    }
    if (!match(text).group(1).equals(prefix)) {
      throw Messages.invalid(
          text, "an ID of this type", "its prefix is not " + Messages.quote(prefix));
    }
    throw Messages.invalid(text, "a public ID of this application", "none of its keys decodes it");
  }

  /**
   * Returns the text that the first key gives for the same ID. After a rotation one ID has a text
   * for each key, so compare a text from outside only in this form.
   *
   * @throws InvalidIdException if the text was not encoded with one of the keys
   */
  public String current(String text) {
    String prefix = match(text).group(1);
    return encode(prefix, decode(prefix, text));
  }

  private static Matcher match(String text) {
    Matcher match = FORM.matcher(text);
    if (match.matches()) {
      return match;
    }
    String expected = "expected a lower-case prefix, then _ and 22 digits and letters";
    // The digits may be a column's, and the message may end up in a response.
    throw NUMBER.matcher(text).matches()
        ? new InvalidIdException("A bare number is not a public ID: " + expected + ".")
        : Messages.invalid(text, "a public ID", expected);
  }

  private long tag(String prefix) {
    int slot = prefix.hashCode() & (tags.length - 1);
    Tag tag = tags[slot];
    if (tag == null || !tag.prefix.equals(prefix)) {
      tag = new Tag(prefix, computeTag(prefix));
      tags[slot] = tag;
    }
    return tag.bits;
  }

  private static long computeTag(String prefix) {
    if (!PREFIX_FORM.matcher(prefix).matches()) {
      throw new IdConfigurationException(
          "The prefix is "
              + Messages.quote(prefix)
              + ", but must be 1 to 63 of a-z, digits and _, from a letter to a letter or digit.",
          "Use a prefix such as 'ord'.");
    }
    try {
      return VERSION << 56
          | ByteBuffer.wrap(MessageDigest.getInstance("SHA-256").digest(prefix.getBytes(UTF_8)))
                  .getLong()
              >>> 8;
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM has no SHA-256", e);
    }
  }
}
