package dev.idgen.uuid;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.uuid.Generators;
import com.fasterxml.uuid.impl.NameBasedGenerator;
import dev.idgen.IdConfigurationException;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class UuidV5Test {
  @Test
  void theExampleOfRfc9562() {
    assertThat(UuidV5.of(UuidV5.DNS, "www.example.com"))
        .hasToString("2ed6657d-e927-568b-95e1-2665a8aea6a2");
  }

  @Test
  void anotherLibraryAgreesOnTheNamespacesAndOnAnyText() {
    List<UUID> namespaces = List.of(UuidV5.DNS, UuidV5.URL, UuidV5.OID, UuidV5.X500);
    assertThat(namespaces)
        .containsExactly(
            NameBasedGenerator.NAMESPACE_DNS,
            NameBasedGenerator.NAMESPACE_URL,
            NameBasedGenerator.NAMESPACE_OID,
            NameBasedGenerator.NAMESPACE_X500);
    for (UUID namespace : namespaces) {
      for (String name : List.of("", "a", "A", "a ", "Müller", "发票😀", "x".repeat(1_000))) {
        assertThat(UuidV5.of(namespace, name))
            .isEqualTo(Generators.nameBasedGenerator(namespace).generate(name))
            .isEqualTo(UuidV5.of(namespace, name.getBytes(UTF_8)));
      }
    }
  }

  @Test
  void halfACharacterIsRefusedRatherThanReadAsAQuestionMark() {
    assertThatThrownBy(() -> UuidV5.of(UuidV5.URL, "😀".substring(0, 1)))
        .isInstanceOf(IdConfigurationException.class)
        .hasMessageContaining("surrogate");
  }
}
