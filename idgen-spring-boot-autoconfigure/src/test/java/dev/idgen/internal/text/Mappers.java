package dev.idgen.internal.text;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.idgen.internal.text.jackson2.Jackson2IdModule;
import dev.idgen.internal.text.jackson3.Jackson3IdModule;
import dev.idgen.publicid.PublicIds;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.module.blackbird.BlackbirdModule;

/** Mappers of Jackson 3 and of Jackson 2. */
final class Mappers {
  /** With idgen's module, and also with Blackbird, which writes a long without its serializer. */
  static final String WITH_MODULE = "dev.idgen.internal.text.Mappers#withModule";

  /** Those, and the mappers that a library would make for itself. */
  static final String ALL = "dev.idgen.internal.text.Mappers#all";

  static final long BIG = 1234567890123456789L;
  static final PublicIds PUBLIC = PublicIds.withKeys(List.of("AAECAwQFBgcICQoLDA0ODw=="));

  interface Read {
    <T> T read(String json, Class<T> type) throws Exception;
  }

  interface Write {
    String write(Object value) throws Exception;
  }

  static Stream<Arguments> withModule() {
    JsonMapper three = JsonMapper.builder().addModule(new Jackson3IdModule(() -> false)).build();
    ObjectMapper two = new ObjectMapper().registerModule(new Jackson2IdModule(() -> false));
    return Stream.concat(
        both(three, two),
        both(
            three.rebuild().addModule(new BlackbirdModule()).build(),
            two.copy()
                .registerModule(new com.fasterxml.jackson.module.blackbird.BlackbirdModule())));
  }

  static Stream<Arguments> all() {
    return Stream.concat(withModule(), both(new JsonMapper(), new ObjectMapper()));
  }

  private static Stream<Arguments> both(JsonMapper three, ObjectMapper two) {
    return Stream.of(
        Arguments.of((Write) three::writeValueAsString, (Read) three::readValue),
        Arguments.of((Write) two::writeValueAsString, (Read) two::readValue));
  }

  private Mappers() {}
}
