package dev.idgen.internal.text;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.annotation.ObjectIdGenerators;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.Mappers.Read;
import dev.idgen.internal.text.Mappers.Write;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.annotation.JsonDeserialize;

/** Classes that no scan at startup has seen fail at first use. */
class PublicIdOnALongTest {
  private static final String UPGRADE = "Change the long to a String";

  record Scalar(@PublicId("ord") long id) {}

  record Several(@PublicId("ord") List<Long> id) {}

  record Maybe(@PublicId("ord") OptionalLong id) {}

  @JsonIdentityInfo(generator = ObjectIdGenerators.PropertyGenerator.class, property = "id")
  record Identified(@PublicId("ord") Long id) {}

  @IdWrapper
  record Typed(@PublicId("ord") long value) {}

  record Value(@JsonValue @PublicId("ord") long value) {}

  interface HasId {
    @PublicId("ord")
    long getId();
  }

  public static class Inherited implements HasId {
    public long id = 41;

    @Override
    public long getId() {
      return id;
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

  @JsonDeserialize(builder = Built.Builder.class)
  @com.fasterxml.jackson.databind.annotation.JsonDeserialize(builder = Built.Builder.class)
  record Built(@PublicId("ord") long id) {
    static class Builder {
      private long id;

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
  @MethodSource(Mappers.ALL)
  void noMapperWritesOrReadsTheNumber(Write write, Read read) {
    List<Object> beans =
        List.of(
            new Scalar(41),
            new Several(List.of(41L)),
            new Maybe(OptionalLong.of(41)),
            new Identified(41L),
            new Inherited(),
            new Prefixed(),
            new Typed(41));
    for (Object bean : beans) {
      assertThatThrownBy(() -> write.write(bean), "%s", bean).hasStackTraceContaining(UPGRADE);
      String json = bean instanceof Typed ? "41" : "{\"id\":41}";
      assertThatThrownBy(() -> read.read(json, bean.getClass()), "%s", bean)
          .hasStackTraceContaining(UPGRADE);
    }
    for (Object value : List.of(new Value(41), new Built(41), Map.of(new Typed(41), 1))) {
      assertThatThrownBy(() -> write.write(value), "%s", value).hasStackTraceContaining(UPGRADE);
    }
  }

  @ParameterizedTest
  @MethodSource(Mappers.WITH_MODULE)
  void aBuilderOrACreatorIsNoWayIn(Write write, Read read) {
    assertThatThrownBy(() -> read.read("{\"id\":41}", Built.class))
        .hasStackTraceContaining(UPGRADE);
    assertThatThrownBy(() -> read.read("41", Value.class)).hasStackTraceContaining(UPGRADE);
  }
}
