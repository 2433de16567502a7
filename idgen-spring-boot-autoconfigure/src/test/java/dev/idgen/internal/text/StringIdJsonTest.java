package dev.idgen.internal.text;

import static dev.idgen.internal.text.Mappers.BIG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.text.Mappers.Read;
import dev.idgen.internal.text.Mappers.Write;
import dev.idgen.internal.text.jackson3.Jackson3IdModule;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.json.JsonMapper;

@SuppressWarnings("ArrayRecordComponent") // Users do put arrays in records.
class StringIdJsonTest {
  record Plain(
      @SnowflakeId Long a,
      @IdAsString long b,
      @IdAsString List<Long> c,
      @IdAsString long[] d,
      @IdAsString Map<String, Long> e,
      long f) {}

  @ParameterizedTest
  @MethodSource(Mappers.WITH_MODULE)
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
  @MethodSource(Mappers.WITH_MODULE)
  void anIdThatWasRoundedToAFloatingPointNumberIsRejected(Write write, Read read) throws Exception {
    String json = "{'a':1,'b':1,'c':[1],'d':[1],'e':{'k':1},'f':1}".replace('\'', '"');
    for (String place : List.of("a\":", "b\":", "c\":[", "d\":[", "k\":")) {
      for (String rounded : List.of("3.94857E+17", "\"3.94857E+17\"", "41.5")) {
        assertThatThrownBy(
                () -> read.read(json.replace(place + 1, place + rounded), Plain.class),
                place + rounded)
            .matches(
                e ->
                    e.getClass()
                        .getSimpleName()
                        .matches("(MismatchedInput|InvalidFormat)Exception"));
      }
    }
    assertThat(read.read(json.replace("f\":1", "f\":7.0"), Plain.class).f).isEqualTo(7);
  }

  record Matrix(@IdAsString List<long[]> rows, @IdAsString Map<String, long[]> cells) {}

  @ParameterizedTest
  @MethodSource(Mappers.WITH_MODULE)
  void anArrayInsideACollectionHoldsStringsToo(Write write) throws Exception {
    assertThat(write.write(new Matrix(List.of(new long[] {7}), Map.of("k", new long[] {7}))))
        .isEqualTo("{\"rows\":[[\"7\"]],\"cells\":{\"k\":[\"7\"]}}");
  }

  record Maybe(@IdAsString OptionalLong a, @IdAsString OptionalLong b) {}

  @Test
  void anOptionalLongIsTextToo() {
    JsonMapper three = JsonMapper.builder().addModule(new Jackson3IdModule(() -> false)).build();
    Maybe maybe = new Maybe(OptionalLong.of(BIG), OptionalLong.empty());
    String json = three.writeValueAsString(maybe);
    assertThat(json.replace('"', '\'')).isEqualTo("{'a':'%d','b':null}", BIG);
    assertThat(three.readValue(json, Maybe.class)).isEqualTo(maybe);
    assertThatThrownBy(() -> three.readValue("{\"a\":3.94857E+17}", Maybe.class))
        .hasMessageContaining("3.94857E+17");
  }

  record LineId(@JsonValue @IdAsString long value) {}

  @ParameterizedTest
  @MethodSource(Mappers.WITH_MODULE)
  void aClassThatWrapsAnIdIsAStringToo(Write write, Read read) throws Exception {
    assertThat(write.write(new LineId(BIG))).isEqualTo("\"" + BIG + "\"");
    assertThat(read.read("[\"" + BIG + "\"," + BIG + "]", LineId[].class))
        .containsExactly(new LineId(BIG), new LineId(BIG));
  }

  public static class Primitive {
    @SnowflakeId
    public long getId() {
      return 41;
    }

    @SnowflakeId
    @JsonFormat(shape = JsonFormat.Shape.NUMBER)
    public long getNumber() {
      return 42;
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.WITH_MODULE)
  void aGetterIsAStringUnlessItsFormatAsksForANumber(Write write) throws Exception {
    assertThat(write.write(new Primitive())).contains("\"id\":\"41\"", "\"number\":42");
  }

  static class TwoValues {
    public int number;

    @JsonValue
    int one() {
      return 1;
    }

    @JsonValue
    int two() {
      return 2;
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.WITH_MODULE)
  void aClassWithNoAnnotationIsReadAsEver(Write write, Read read) throws Exception {
    assertThat(read.read("{\"number\":3}", TwoValues.class).number).isEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource(Mappers.WITH_MODULE)
  void aLocalClassThatCapturesAVariableIsWrittenAsEver(Write write) throws Exception {
    class Local {
      @JsonProperty final String name;

      Local(@JsonProperty("name") String name) {
        this.name = write == null ? null : name;
      }
    }
    Local local = new Local("n");
    assertThat(write.write(local)).isEqualTo("{\"name\":\"%s\"}", local.name);
  }

  public static class Row {
    @SnowflakeId private Long id = 41L;

    public Long getId() {
      return id;
    }

    public String getName() {
      return "n";
    }
  }

  public static class SecretiveRow extends Row {
    @SnowflakeId private Long unread = 42L;

    @Override
    @JsonIgnore
    public Long getId() {
      return unread;
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.WITH_MODULE)
  void aKeyIsInTheJsonOnlyWhereItWouldBeWithoutTheAnnotation(Write write) throws Exception {
    assertThat(write.write(new Row())).isEqualTo("{\"id\":\"41\",\"name\":\"n\"}");
    assertThat(write.write(new SecretiveRow())).isEqualTo("{\"name\":\"n\"}");
  }
}
