package dev.idgen.internal.wrapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The wrappers here are local classes, which no application's scan finds. */
class WrapperTypeTest {

  @Test
  void aRecordIsWrappedAndUnwrappedThroughItsOwnValidation() {
    @IdWrapper
    record OrderId(@PublicId("ord") long value) {
      OrderId {
        if (value < 0) {
          throw new IllegalArgumentException("negative");
        }
      }
    }
    WrapperType type = WrapperType.find(OrderId.class);

    assertThat(type.valueType()).isEqualTo(Long.class);
    assertThat(type.publicIdPrefix()).isEqualTo("ord");
    assertThat(type.wrap(41L)).isEqualTo(new OrderId(41));
    assertThat(type.unwrap(new OrderId(41))).isEqualTo(41L);
    assertThatThrownBy(() -> type.wrap(-1L)).hasMessage("negative");
    assertThat(WrapperType.find(String.class)).isNull();
  }

  abstract static class Base<T> {
    final T value;
    transient int hash;

    Base(T value) {
      this.value = value;
    }
  }

  static final class Derived extends Base<UUID> {
    @SuppressWarnings("UnusedMethod") // Called by reflection.
    private Derived(UUID value) {
      super(value);
    }
  }

  @Test
  void aClassMayInheritItsValueAndHideItsConstructor() {
    WrapperType type = WrapperType.of(Derived.class);
    UUID value = UUID.randomUUID();

    assertThat(type.valueType()).isEqualTo(UUID.class);
    assertThat(type.publicIdPrefix()).isNull();
    assertThat(type.unwrap(type.wrap(value))).isEqualTo(value);
  }

  record TwoPrefixes(@PublicId("ord") long value) {
    @Override
    @PublicId("cus")
    public long value() {
      return value;
    }
  }

  static class NoConstructor {
    long value;
  }

  @Test
  void aTypeThatCannotBeAWrapperIsRejectedWithTheReason() {
    record Empty() {}
    record Small(int value) {}
    record Generic<T>(T value) {}
    record PublicText(@PublicId("ord") String value) {}
    record BadPrefix(@PublicId("Ord") long value) {}
    Map.of(
            Empty.class, "0 instance fields",
            Small.class, "of type int",
            Generic.class, "of type T",
            PublicText.class, "@PublicId is on a String",
            BadPrefix.class, "'Ord' is not valid",
            TwoPrefixes.class, "[ord, cus]",
            NoConstructor.class, "no constructor that takes only its Long",
            Base.class, "concrete class",
            Runnable.class, "concrete class")
        .forEach(
            (type, reason) ->
                assertThatThrownBy(() -> WrapperType.of(type))
                    .isInstanceOf(IdConfigurationException.class)
                    .hasMessageContainingAll(type.getName(), reason));
  }
}
