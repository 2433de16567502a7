package dev.idgen.internal.wrapper;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import dev.idgen.annotation.IdWrapper;
import dev.idgen.annotation.PublicId;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** The wrappers here are local classes, which no application's scan finds. */
class WrapperTypeTest {

  @Test
  void aRecordIsWrappedAndUnwrappedThroughItsOwnValidation() {
    @IdWrapper
    record OrderId(long value) {
      OrderId {
        if (value < 0) {
          throw new IllegalArgumentException("negative");
        }
      }
    }
    WrapperType type = WrapperType.find(OrderId.class);

    assertThat(type.valueType()).isEqualTo(Long.class);
    assertThat(type.wrap(41L)).isEqualTo(new OrderId(41));
    assertThat(type.unwrap(new OrderId(41))).isEqualTo(41L);
    assertThatThrownBy(() -> type.wrap(-1L)).hasMessage("negative");
    assertThat(WrapperType.find(String.class)).isNull();
  }

  @Test
  void aPublicIdHoldsOnlyATextOfItsFormAndNoErrorRepeatsANumber() {
    record OrderId(@PublicId("ord") String value) {}
    WrapperType type = WrapperType.of(OrderId.class);
    String stem = "ord_09azAZ" + "x".repeat(15);

    assertThat(type.publicIdPrefix()).isEqualTo("ord");
    for (char last = 0; last < 0x200; last++) {
      String text = stem + last;
      if (String.valueOf(last).matches("[0-9A-Za-z]")) {
        assertThat(type.unwrap(type.wrap(text))).isEqualTo(text);
      } else {
        assertThatThrownBy(() -> type.wrap(text)).isInstanceOf(InvalidIdException.class);
      }
    }
    String digits = "394857203948572673";
    for (String text : List.of(digits, stem, "cus_" + "x".repeat(22), "ord-" + "x".repeat(22))) {
      assertThatThrownBy(() -> type.wrap(text)).isInstanceOf(InvalidIdException.class);
      assertThatThrownBy(() -> type.unwrap(new OrderId(text)))
          .isInstanceOf(InvalidIdException.class)
          .hasMessageNotContaining(digits);
    }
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

  record TwoPrefixes(@PublicId("ord") String value) {
    @Override
    @PublicId("cus")
    public String value() {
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
    record PublicUuid(@PublicId("ord") UUID value) {}
    record BadPrefix(@PublicId("Ord") String value) {}
    Map.of(
            Empty.class, "0 instance fields",
            Small.class, "of type int",
            Generic.class, "of type T",
            PublicUuid.class, "@PublicId goes on a String",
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
