package dev.idgen.internal.text;

import static dev.idgen.internal.text.Mappers.BIG;
import static dev.idgen.internal.text.Mappers.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonMerge;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.text.Mappers.Read;
import dev.idgen.internal.text.Mappers.Write;
import dev.idgen.internal.text.jackson2.Jackson2IdModule;
import dev.idgen.internal.text.jackson3.Jackson3IdModule;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.DefaultTyping;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.jsontype.BasicPolymorphicTypeValidator;

@SuppressWarnings("ArrayRecordComponent") // Users do put arrays in records.
class PublicIdJsonTest {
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
  @MethodSource(Mappers.BOTH)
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

  public static final class Immutable {
    @PublicId("ord")
    private final long id;

    @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
    public Immutable(@JsonProperty("id") long id) {
      this.id = id;
    }

    public long getId() {
      return id;
    }
  }

  record OrderId(@JsonValue @PublicId("ord") long value) {}

  record Wrapped(OrderId id) {}

  record Several(@PublicId("ord") Iterable<Long> id) {}

  record Nested(@PublicId("ord") List<Long[]> id) {}

  record OrderKey(@SnowflakeId @PublicId("ord") Long id) {}

  @JsonDeserialize(builder = Built.Builder.class)
  @com.fasterxml.jackson.databind.annotation.JsonDeserialize(builder = Built.Builder.class)
  record Built(@PublicId("ord") long id) {
    static class Builder {
      private long id;

      @PublicId("ord")
      Builder withId(long id) {
        this.id = id;
        return this;
      }

      Built build() {
        return new Built(id);
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.BOTH)
  void noShapeOfAClassLetsAPlainNumberInOrOut(Write write, Read read) throws Exception {
    Map<Class<?>, String> shapes =
        Map.of(
            Immutable.class,
            "ID",
            Wrapped.class,
            "ID",
            Several.class,
            "[ID]",
            Nested.class,
            "[[ID,ID],[]]",
            OrderKey.class,
            "ID",
            Built.class,
            "ID");

    for (var shape : shapes.entrySet()) {
      String json = "{\"id\":" + shape.getValue() + "}";
      String hidden = json.replace("ID", "\"" + PUBLIC.encode("ord", 41) + "\"");
      assertThat(write.write(read.read(hidden, shape.getKey()))).isEqualTo(hidden);
      assertThatThrownBy(() -> read.read(json.replace("ID", "41"), shape.getKey()), "%s", shape)
          .hasMessageContaining("'41' is not a public ID");
    }
  }

  public static class Growing {
    private final List<Long> held = new ArrayList<>();

    @JsonMerge
    @PublicId("ord")
    public List<Long> merged = new ArrayList<>(List.of(1L));

    @JsonMerge
    @PublicId("ord")
    public List<Long> getHeld() {
      return held;
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.BOTH)
  void aListThatIsAlreadyThereIsAddedTo(Write write, Read read) throws Exception {
    String json = "{'held':['ID'],'merged':['ID']}".replace('\'', '"');
    Growing growing = read.read(json.replace("ID", PUBLIC.encode("ord", 41)), Growing.class);
    assertThat(growing.held).containsExactly(41L);
    assertThat(growing.merged).containsExactly(1L, 41L);
  }

  @Test
  void aListComesBackUnderDefaultTyping() throws Exception {
    Sparse sparse = new Sparse(List.of(41L));
    JsonMapper three =
        JsonMapper.builder()
            .addModule(new Jackson3IdModule(new IdFormats(() -> PUBLIC), false))
            .activateDefaultTyping(
                BasicPolymorphicTypeValidator.builder().allowIfBaseType(List.class).build(),
                DefaultTyping.NON_FINAL)
            .build();
    ObjectMapper two =
        new ObjectMapper().registerModule(new Jackson2IdModule(new IdFormats(() -> PUBLIC), false));
    two.activateDefaultTyping(
        two.getPolymorphicTypeValidator(), ObjectMapper.DefaultTyping.NON_FINAL);
    assertThat(three.readValue(three.writeValueAsString(sparse), Sparse.class)).isEqualTo(sparse);
    assertThat(two.readValue(two.writeValueAsString(sparse), Sparse.class)).isEqualTo(sparse);
  }

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record Sparse(@PublicId("ord") List<Long> ids) {}

  @ParameterizedTest
  @MethodSource(Mappers.BOTH)
  void anEmptyListIsLeftOutOnRequest(Write write) throws Exception {
    assertThat(write.write(new Sparse(List.of()))).isEqualTo("{}");
  }

  public record Convenient(@PublicId("ord") long id, String name) {
    public Convenient(long id) {
      this(id, null);
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.BOTH)
  void aConstructorOfOneNumberIsNoWayIn(Write write, Read read) throws Exception {
    assertThat(read.read(write.write(new Convenient(41)), Convenient.class).id).isEqualTo(41);
    for (String plain : List.of("41", "" + BIG, "\"41\"", "[41]")) {
      assertThatThrownBy(() -> read.read(plain, Convenient.class), plain)
          .matches(e -> e.getClass().getSimpleName().equals("MismatchedInputException"));
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.BOTH)
  void aNullInAListComesBack(Write write, Read read) throws Exception {
    Sparse sparse = new Sparse(Arrays.asList(41L, null));

    assertThat(read.read(write.write(sparse), Sparse.class)).isEqualTo(sparse);
  }
}
