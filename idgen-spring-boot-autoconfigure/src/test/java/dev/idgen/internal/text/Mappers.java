package dev.idgen.internal.text;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.idgen.internal.text.jackson2.Jackson2IdModule;
import dev.idgen.internal.text.jackson3.Jackson3IdModule;
import dev.idgen.publicid.PublicIds;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;
import tools.jackson.databind.json.JsonMapper;

/** A mapper of Jackson 3 and one of Jackson 2, each with idgen's module. */
final class Mappers {
  static final String BOTH = "dev.idgen.internal.text.Mappers#mappers";
  static final long BIG = 1234567890123456789L;
  static final PublicIds PUBLIC = PublicIds.withKeys(List.of("AAECAwQFBgcICQoLDA0ODw=="));

  interface Read {
    <T> T read(String json, Class<T> type) throws Exception;
  }

  interface Write {
    String write(Object value) throws Exception;
  }

  static Stream<Arguments> mappers() {
    JsonMapper three =
        JsonMapper.builder()
            .addModule(new Jackson3IdModule(new IdFormats(() -> PUBLIC), false))
            .build();
    ObjectMapper two =
        new ObjectMapper().registerModule(new Jackson2IdModule(new IdFormats(() -> PUBLIC), false));
    return Stream.of(
        Arguments.of((Write) three::writeValueAsString, (Read) three::readValue),
        Arguments.of((Write) two::writeValueAsString, (Read) two::readValue));
  }

  private Mappers() {}
}
