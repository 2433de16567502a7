package dev.idgen.internal.text.jackson3;

import dev.idgen.internal.text.JsonLongs;
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.JsonGeneratorDelegate;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.type.ArrayType;

/**
 * Turns the longs that a Jackson 3 serializer writes into strings: all of them on an annotated
 * property, and otherwise the large ones, if that is enabled.
 */
final class Jackson3LongWriter extends ValueSerializer<Object> {
  private final ValueSerializer<Object> standard;
  private final Class<?> type;
  private final LongPredicate asString;

  @SuppressWarnings("unchecked") // It gets the values that the standard serializer would get.
  private Jackson3LongWriter(ValueSerializer<?> standard, Class<?> type, LongPredicate asString) {
    this.standard = (ValueSerializer<Object>) standard;
    this.type = type;
    this.asString = asString;
  }

  @Override
  public ValueSerializer<?> createContextual(
      SerializationContext context, @Nullable BeanProperty property) {
    boolean ids =
        property != null
            && JsonLongs.ignoresFormat(type)
            && JsonLongs.areIds(property::getAnnotation);
    return new Jackson3LongWriter(
        context.handleSecondaryContextualization(standard, property),
        type,
        ids ? value -> true : asString);
  }

  @Override
  public void serialize(Object value, JsonGenerator json, SerializationContext context) {
    standard.serialize(value, new Generator(json), context);
  }

  @Override
  public void serializeWithType(
      Object value, JsonGenerator json, SerializationContext context, TypeSerializer typing) {
    standard.serializeWithType(value, new Generator(json), context, typing);
  }

  @Override
  public boolean isEmpty(SerializationContext context, @Nullable Object value) {
    return standard.isEmpty(context, value);
  }

  @Override
  public void acceptJsonFormatVisitor(JsonFormatVisitorWrapper visitor, JavaType hint) {
    standard.acceptJsonFormatVisitor(visitor, hint);
  }

  @Override
  public Class<?> handledType() {
    return standard.handledType();
  }

  private final class Generator extends JsonGeneratorDelegate {
    Generator(JsonGenerator json) {
      super(json);
    }

    @Override
    public JsonGenerator writeNumber(long value) {
      return asString.test(value) ? writeString(Long.toString(value)) : super.writeNumber(value);
    }

    @Override
    public JsonGenerator writeArray(long[] values, int offset, int length) {
      writeStartArray(values, length);
      for (int i = offset; i < offset + length; i++) {
        writeNumber(values[i]);
      }
      return writeEndArray();
    }
  }

  /** Puts this class around the serializers that write longs. */
  static final class Modifier extends ValueSerializerModifier {
    private static final long serialVersionUID = 1;

    private final boolean largeAsStrings;

    Modifier(boolean largeAsStrings) {
      this.largeAsStrings = largeAsStrings;
    }

    @Override
    public ValueSerializer<?> modifySerializer(
        SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> standard) {
      Class<?> type = bean.getBeanClass();
      if (largeAsStrings && (JsonLongs.holdsLongs(type) || JsonNode.class.isAssignableFrom(type))) {
        return new Jackson3LongWriter(standard, type, JsonLongs::isLarge);
      }
      return JsonLongs.ignoresFormat(type)
          ? new Jackson3LongWriter(standard, type, value -> false)
          : standard;
    }

    @Override
    public ValueSerializer<?> modifyArraySerializer(
        SerializationConfig config,
        ArrayType type,
        BeanDescription.Supplier bean,
        ValueSerializer<?> standard) {
      return modifySerializer(config, bean, standard);
    }
  }
}
