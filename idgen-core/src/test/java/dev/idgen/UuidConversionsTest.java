package dev.idgen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.f4b6a3.ulid.Ulid;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UuidConversionsTest {

  @Test
  void anyUuidRoundTripsAndAgreesWithUlidCreator() {
    Random random = new Random(13);
    for (int i = 0; i < 1_000; i++) {
      UUID uuid = new UUID(random.nextLong(), random.nextLong());
      String ulid = UlidGenerator.fromUuid(uuid);

      assertThat(ulid).isEqualTo(Ulid.from(uuid).toString());
      assertThat(UlidGenerator.toUuid(ulid)).isEqualTo(uuid);
      assertThat(UlidGenerator.toUuid(ulid.toLowerCase(Locale.ROOT))).isEqualTo(uuid);
      assertThat(TypeIdGenerator.toUuid("user", TypeIdGenerator.fromUuid("user", uuid)))
          .isEqualTo(uuid);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "prefix, prefix_01h455vb4pex5vsknk084sn02q, 01890a5d-ac96-774b-bcce-b302099a8057",
    "'', 7zzzzzzzzzzzzzzzzzzzzzzzzz, ffffffff-ffff-ffff-ffff-ffffffffffff"
  })
  void typeIdsConvertAsTheirSpecificationSays(String prefix, String text, UUID uuid) {
    assertThat(TypeIdGenerator.toUuid(prefix, text)).isEqualTo(uuid);
    assertThat(TypeIdGenerator.fromUuid(prefix, uuid)).isEqualTo(text);
  }

  @Test
  void anOverflowOrAWrongPrefixIsRejected() {
    assertThatThrownBy(() -> UlidGenerator.toUuid("8" + "0".repeat(25)))
        .isInstanceOf(InvalidIdException.class);
    assertThatThrownBy(() -> TypeIdGenerator.toUuid("user", "user_8" + "0".repeat(25)))
        .isInstanceOf(InvalidIdException.class);
    assertThatThrownBy(() -> TypeIdGenerator.toUuid("user", "order_" + "0".repeat(26)))
        .isInstanceOf(InvalidIdException.class)
        .hasMessageContaining("'user'");
    assertThatThrownBy(() -> TypeIdGenerator.fromUuid("User", new UUID(0, 0)))
        .isInstanceOf(IdConfigurationException.class);
  }
}
