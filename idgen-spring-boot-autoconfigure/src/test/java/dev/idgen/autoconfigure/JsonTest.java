package dev.idgen.autoconfigure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.json.Jackson2Ids;
import dev.idgen.internal.json.Jackson3Ids;
import dev.idgen.publicid.PublicIds;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

@SuppressWarnings("ArrayRecordComponent") // Users do put arrays in records.
class JsonTest {
  private static final long BIG = 1234567890123456789L;
  private static final PublicIds PUBLIC = PublicIds.withKeys(List.of("AAECAwQFBgcICQoLDA0ODw=="));

  interface Read {
    <T> T read(String json, Class<T> type) throws Exception;
  }

  interface Write {
    String write(Object value) throws Exception;
  }

  static Stream<Arguments> mappers() {
    JsonMapper three = JsonMapper.builder().addModule(new Jackson3Ids(() -> PUBLIC)).build();
    ObjectMapper two = new ObjectMapper().registerModule(new Jackson2Ids(() -> PUBLIC));
    return Stream.of(
        Arguments.of((Write) three::writeValueAsString, (Read) three::readValue),
        Arguments.of((Write) two::writeValueAsString, (Read) two::readValue));
  }

  record Plain(
      @SnowflakeId Long a,
      @IdAsString long b,
      @IdAsString List<Long> c,
      @IdAsString long[] d,
      @IdAsString Map<String, Long> e,
      long f) {}

  record Hidden(
      @PublicId("ord") long a,
      @PublicId("ord") Long b,
      @PublicId("ord") Set<Long> c,
      @PublicId("ord") long[] d) {}

  public static class Bean {
    @PublicId("ord")
    private List<Long> ids;

    public List<Long> getIds() {
      return ids;
    }

    public void setIds(List<Long> ids) {
      this.ids = ids;
    }
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void idsAreWrittenAsStringsAndReadFromEitherAndNoOtherLongChanges(Write write, Read read)
      throws Exception {
    Plain plain = new Plain(BIG, BIG, List.of(BIG), new long[] {BIG}, Map.of("k", BIG), 7);
    String json = "{'a':ID,'b':ID,'c':[ID],'d':[ID],'e':{'k':ID},'f':7}".replace('\'', '"');
    assertThat(write.write(plain)).isEqualTo(json.replace("ID", "\"" + BIG + "\""));
    for (String id : List.of("" + BIG, "\"" + BIG + "\"")) {
      assertThat(read.read(json.replace("ID", id), Plain.class))
          .usingRecursiveComparison()
          .isEqualTo(plain);
    }
  }

  @ParameterizedTest
  @MethodSource("mappers")
  void publicIdsGoBothWaysAndNothingElseComesIn(Write write, Read read) throws Exception {
    Hidden hidden = new Hidden(BIG, null, Set.of(BIG), new long[] {BIG});
    String json = "{'a':ID,'b':null,'c':[ID],'d':[ID]}".replace('\'', '"');
    String id = "\"" + PUBLIC.encode("ord", BIG) + "\"";
    assertThat(write.write(hidden)).isEqualTo(json.replace("ID", id));
    assertThat(read.read(json.replace("ID", id), Hidden.class))
        .usingRecursiveComparison()
        .isEqualTo(hidden);
    assertThat(write.write(read.read("{\"ids\":[" + id + "]}", Bean.class)))
        .isEqualTo("{\"ids\":[" + id + "]}");
    for (String bad : List.of("" + BIG, "\"" + PUBLIC.encode("cus", BIG) + "\"", "{}", "null")) {
      for (String place : List.of("\"a\":ID", "\"d\":[ID]")) {
        assertThat(
                catchThrowable(
                        () ->
                            read.read(
                                json.replace(place, place.replace("ID", bad)).replace("ID", id),
                                Hidden.class))
                    .getClass()
                    .getSimpleName())
            .isEqualTo("MismatchedInputException");
      }
    }
  }
}
