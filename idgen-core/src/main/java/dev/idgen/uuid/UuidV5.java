package dev.idgen.uuid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdScheme;
import dev.idgen.internal.Messages;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.UUID;

/**
 * Derives UUIDs of version 5 (RFC 9562) from names. A namespace and a name always give the same
 * UUID, in any language, so an import that runs twice gets the same keys:
 *
 * <pre>{@code
 * UUID customers = UuidV5.of(UuidV5.URL, "https://example.com/customers");
 * UUID id = UuidV5.of(customers, "C-1042");
 * }</pre>
 *
 * <p>Anyone who can guess a name can compute its UUID.
 *
 * @since 0.3.0
 */
public final class UuidV5 {

  /** The namespace of domain names. */
  public static final UUID DNS = UUID.fromString("6ba7b810-9dad-11d1-80b4-00c04fd430c8");

  /** The namespace of URLs. */
  public static final UUID URL = UUID.fromString("6ba7b811-9dad-11d1-80b4-00c04fd430c8");

  /** The namespace of ISO object identifiers. */
  public static final UUID OID = UUID.fromString("6ba7b812-9dad-11d1-80b4-00c04fd430c8");

  /** The namespace of X.500 distinguished names. */
  public static final UUID X500 = UUID.fromString("6ba7b814-9dad-11d1-80b4-00c04fd430c8");

  /** Parses UUIDs of version 5. */
  public static final IdScheme SCHEME = Uuids.version(5);

  private UuidV5() {}

  /**
   * Returns the UUID of a name's UTF-8 bytes. Letter case and spaces count.
   *
   * @throws IdConfigurationException if the name has half of a surrogate pair, which UTF-8 lacks
   */
  public static UUID of(UUID namespace, String name) {
    if (!UTF_8.newEncoder().canEncode(name)) {
      throw new IdConfigurationException(
          "The name " + Messages.quote(name) + " has half of a surrogate pair.",
          "Cut text only between whole characters, or pass the name as bytes.");
    }
    return of(namespace, name.getBytes(UTF_8));
  }

  /** Returns the UUID of a name that is given as bytes. */
  public static UUID of(UUID namespace, byte[] name) {
    MessageDigest sha1 = sha1();
    sha1.update(
        ByteBuffer.allocate(16)
            .putLong(namespace.getMostSignificantBits())
            .putLong(namespace.getLeastSignificantBits())
            .array());
    ByteBuffer hash = ByteBuffer.wrap(sha1.digest(name));
    return new UUID(
        (hash.getLong(0) & ~0xf000L) | 0x5000, Long.MIN_VALUE | (hash.getLong(8) & (-1L >>> 2)));
  }

  private static MessageDigest sha1() {
    try {
      return MessageDigest.getInstance("SHA-1");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("This JVM has no SHA-1", e);
    }
  }
}
