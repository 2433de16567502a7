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
  private static final String ID = PUBLIC.encode("ord", BIG);

  record Hidden(
      @PublicId("ord") String a,
      @PublicId("ord") String b,
      @PublicId("ord") Set<String> c,
      @PublicId("ord") String[] d) {}

  public static class Bean {
    @PublicId("ord")
    private List<String> ids;

    public List<String> getIds() {
      return ids;
    }

    public void setIds(List<String> ids) {
      this.ids = ids;
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void publicIdsGoBothWaysAndNothingElseComesIn(Write write, Read read) throws Exception {
    Hidden hidden = new Hidden(ID, null, Set.of(ID), new String[] {ID});
    String json = "{'a':ID,'b':null,'c':[ID],'d':[ID]}".replace('\'', '"');
    String id = "\"" + ID + "\"";
    assertThat(write.write(hidden)).isEqualTo(json.replace("ID", id));
    assertThat(read.read(json.replace("ID", id), Hidden.class))
        .usingRecursiveComparison()
        .isEqualTo(hidden);
    assertThat(write.write(read.read("{\"ids\":[" + id + "]}", Bean.class)))
        .isEqualTo("{\"ids\":[" + id + "]}");
    for (String bad : List.of("" + BIG, "\"" + PUBLIC.encode("cus", BIG) + "\"", "{}", "\"\"")) {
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
    private final String id;

    @JsonCreator(mode = JsonCreator.Mode.PROPERTIES)
    public Immutable(@JsonProperty("id") String id) {
      this.id = id;
    }

    public String getId() {
      return id;
    }
  }

  record OrderId(@JsonValue @PublicId("ord") String value) {}

  record Keyed(@PublicId("ord") Map<String, String> id) {}

  record Several(@PublicId("ord") Iterable<String> id) {}

  record Nested(@PublicId("ord") List<String[]> id) {}

  record OrderKey(@SnowflakeId @PublicId("ord") String id) {}

  @JsonDeserialize(builder = Built.Builder.class)
  @com.fasterxml.jackson.databind.annotation.JsonDeserialize(builder = Built.Builder.class)
  record Built(@PublicId("ord") String id) {
    static class Builder {
      private String id;

      @PublicId("ord")
      Builder withId(String id) {
        this.id = id;
        return this;
      }

      Built build() {
        return new Built(id);
      }
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void noShapeOfAClassLetsAPlainNumberInOrOut(Write write, Read read) throws Exception {
    Map<Class<?>, String> shapes =
        Map.of(
            Immutable.class,
            "ID",
            Keyed.class,
            "{\"7\":ID}",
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
          .hasMessageContaining("A bare number is not a public ID");
    }
  }

  public static class Growing {
    private final List<String> held = new ArrayList<>();

    @JsonMerge
    @PublicId("ord")
    public List<String> merged = new ArrayList<>(List.of(ID));

    @JsonMerge
    @PublicId("ord")
    public List<String> getHeld() {
      return held;
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void aListThatIsAlreadyThereIsAddedTo(Write write, Read read) throws Exception {
    String json = "{'held':['ID'],'merged':['ID']}".replace('\'', '"');
    Growing growing = read.read(json.replace("ID", ID), Growing.class);
    assertThat(growing.held).containsExactly(ID);
    assertThat(growing.merged).containsExactly(ID, ID);
  }

  @Test
  void aListComesBackUnderDefaultTyping() throws Exception {
    Sparse sparse = new Sparse(List.of(ID));
    JsonMapper three =
        JsonMapper.builder()
            .activateDefaultTyping(
                BasicPolymorphicTypeValidator.builder().allowIfBaseType(List.class).build(),
                DefaultTyping.NON_FINAL)
            .build();
    ObjectMapper two = new ObjectMapper();
    two.activateDefaultTyping(
        two.getPolymorphicTypeValidator(), ObjectMapper.DefaultTyping.NON_FINAL);
    assertThat(three.readValue(three.writeValueAsString(sparse), Sparse.class)).isEqualTo(sparse);
    assertThat(two.readValue(two.writeValueAsString(sparse), Sparse.class)).isEqualTo(sparse);
  }

  @JsonInclude(JsonInclude.Include.NON_EMPTY)
  record Sparse(@PublicId("ord") List<String> ids) {}

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void anEmptyListIsLeftOutOnRequest(Write write) throws Exception {
    assertThat(write.write(new Sparse(List.of()))).isEqualTo("{}");
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void theDigitsOfAColumnAreNeverWritten(Write write) throws Exception {
    String digits = "" + BIG;
    for (Object value :
        List.of(
            new OrderKey(digits),
            new Sparse(List.of(ID, digits)),
            new OrderId(digits),
            new Keyed(Map.of("k", digits)))) {
      assertThatThrownBy(() -> write.write(value), "%s", value)
          .hasMessageContaining("PublicIds.encode")
          .hasMessageNotContaining(digits);
    }
    assertThat(write.write(new OrderId(ID))).isEqualTo('"' + ID + '"');
  }

  @ParameterizedTest
  @MethodSource(Mappers.ALL)
  void aNullInAListComesBack(Write write, Read read) throws Exception {
    Sparse sparse = new Sparse(Arrays.asList(ID, null));

    assertThat(read.read(write.write(sparse), Sparse.class)).isEqualTo(sparse);
  }
}
