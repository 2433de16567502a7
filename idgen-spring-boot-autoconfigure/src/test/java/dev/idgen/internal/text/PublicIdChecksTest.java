package dev.idgen.internal.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.Mappers.Read;
import dev.idgen.internal.text.Mappers.Write;
import dev.idgen.internal.text.PublicIdJsonTest.OrderId;
import dev.idgen.internal.text.PublicIdJsonTest.OrderKey;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.annotation.JsonDeserialize;

class PublicIdChecksTest {
  @JsonDeserialize(builder = BuiltPlainly.Builder.class)
  @com.fasterxml.jackson.databind.annotation.JsonDeserialize(builder = BuiltPlainly.Builder.class)
  record BuiltPlainly(@PublicId("ord") long id) {
    static class Builder {
      private long id;

      Builder withId(long id) {
        this.id = id;
        return this;
      }

      BuiltPlainly build() {
        return new BuiltPlainly(id);
      }
    }
  }

  @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
  record Identified(@PublicId("ord") Long id) {}

  record Referring(
      @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
          List<OrderKey> keys) {}

  public static class SetPlainly {
    public void setId(@PublicId("ord") long id) {}
  }

  interface HasId {
    @PublicId("ord")
    long getId();
  }

  @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
  static class IdentifiedByInterface implements HasId {
    @Override
    public long getId() {
      return 41;
    }
  }

  @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
  static class IdentifiedByCreator {
    public final long id;

    @JsonCreator
    IdentifiedByCreator(@JsonProperty("id") @PublicId("ord") long id) {
      this.id = id;
    }
  }

  static class TwoSpellings {
    @PublicId("ord")
    private final long orderID = 41;

    public long getOrderId() {
      return orderID;
    }
  }

  static class Prefixed {
    @PublicId("ord")
    private Long mId = 41L;

    public Long getId() {
      return mId;
    }

    public void setId(long id) {
      mId = id;
    }
  }

  record WrappedList(@JsonValue @PublicId("ord") List<Long> ids) {}

  record WrappedApart(@PublicId("ord") long id) {
    @JsonValue
    long value() {
      return id;
    }
  }

  record Quantities(@PublicId("ord") Map<Long, Long> byId) {}

  @ParameterizedTest
  @MethodSource(Mappers.BOTH)
  void aShapeInWhichJacksonWouldPassOverTheAnnotationIsRefused(Write write, Read read) {
    for (Class<?> type : List.of(BuiltPlainly.class, SetPlainly.class, Prefixed.class)) {
      assertThatThrownBy(() -> read.read("{\"id\":41}", type))
          .hasMessageContaining("'id' through a member");
    }
    assertThatThrownBy(() -> read.read("[41]", WrappedList.class))
        .hasMessageContaining("@JsonValue");
    assertThatThrownBy(() -> read.read("{\"id\":41}", Identified.class))
        .hasMessageContaining("@JsonIdentityInfo");
    assertThatThrownBy(() -> read.read("{\"byId\":{\"41\":1}}", Quantities.class))
        .hasMessageContaining("not a public ID");
    Map.of(
            new Identified(41L),
            "@JsonIdentityInfo",
            new Referring(List.of(new OrderKey(41L))),
            "@JsonIdentityInfo",
            new WrappedList(List.of(41L)),
            "@JsonValue",
            new WrappedApart(41),
            "@JsonValue",
            new IdentifiedByInterface(),
            "@JsonIdentityInfo",
            new IdentifiedByCreator(41),
            "@JsonIdentityInfo",
            new Prefixed(),
            "'id' through a member",
            new TwoSpellings(),
            "'orderId' through a member",
            Map.of(new OrderId(41), 1),
            "key of a map",
            new Quantities(Map.of(41L, 1L)),
            "Put it on a long")
        .forEach(
            (value, words) ->
                assertThatThrownBy(() -> write.write(value), "%s", value)
                    .hasMessageContaining(words));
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
  @MethodSource(Mappers.BOTH)
  void aClassWithNoAnnotationIsReadAsEver(Write write, Read read) throws Exception {
    assertThat(read.read("{\"number\":3}", TwoValues.class).number).isEqualTo(3);
  }

  @ParameterizedTest
  @MethodSource(Mappers.BOTH)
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
}
