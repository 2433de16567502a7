package dev.idgen.manual;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.publicid.PublicIds;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

/** A program that has only the manual can make and read a public ID. */
class PublicIdFormatTest {
  private final String page = Manual.page("ids-as-text.md");
  private final String key = stated("\\| Key \\| `(.+)`");

  private String stated(String regex) {
    return Pattern.compile(regex).matcher(page).results().findFirst().orElseThrow().group(1);
  }

  private byte[] block(String prefix, long number) throws GeneralSecurityException {
    return ByteBuffer.allocate(16)
        .put(Byte.parseByte(stated("the version, (\\d+)")))
        .put(MessageDigest.getInstance("SHA-256").digest(prefix.getBytes(US_ASCII)), 0, 7)
        .putLong(number)
        .array();
  }

  @SuppressWarnings("InsecureCryptoUsage") // The format is one block, which needs no chaining.
  private String text(String prefix, long number) throws GeneralSecurityException {
    Cipher aes = Cipher.getInstance("AES/ECB/NoPadding");
    aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(Base64.getDecoder().decode(key), "AES"));
    BigInteger rest = new BigInteger(1, aes.doFinal(block(prefix, number)));
    String alphabet = stated("`(\\w{62})`");
    StringBuilder digits = new StringBuilder();
    while (digits.length() < 22) {
      BigInteger[] parts = rest.divideAndRemainder(BigInteger.valueOf(62));
      digits.insert(0, alphabet.charAt(parts[1].intValue()));
      rest = parts[0];
    }
    return prefix + "_" + digits;
  }

  @Test
  void theExampleFollowsFromTheFormat() throws GeneralSecurityException {
    long number = Long.parseLong(stated("\\| Number \\| (\\d+)"));

    assertThat(HexFormat.of().formatHex(block("ord", number)))
        .isEqualTo(stated("\\| Block \\| `(.+)`"));
    assertThat(text("ord", number)).isEqualTo(stated("\\| Public ID \\| `(.+)`"));
  }

  @Test
  void theFormatIsTheProducts() throws GeneralSecurityException {
    PublicIds product = PublicIds.withKeys(List.of(key));
    for (long number : new Random(21).longs(200).toArray()) {
      assertThat(text("line_item", number)).isEqualTo(product.encode("line_item", number));
    }
  }
}
