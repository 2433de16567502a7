package dev.idgen.internal.text.jackson3;

import com.fasterxml.jackson.annotation.JsonFormat;
import dev.idgen.internal.text.JsonLongs;
import java.util.function.BooleanSupplier;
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
 * property, and otherwise the large ones, while that is asked for.
 */
final class Jackson3LongWriter extends ValueSerializer<Object> {
  private final ValueSerializer<Object> standard;
  private final BooleanSupplier largeAsStrings;
  private final boolean ids;

  @SuppressWarnings("unchecked") // It gets the values that the standard serializer would get.
  private Jackson3LongWriter(
      ValueSerializer<?> standard, BooleanSupplier largeAsStrings, boolean ids) {
    this.standard = (ValueSerializer<Object>) standard;
    this.largeAsStrings = largeAsStrings;
    this.ids = ids;
  }

  @Override
  public ValueSerializer<?> createContextual(
      SerializationContext context, @Nullable BeanProperty property) {
    var contextual = context.handleSecondaryContextualization(standard, property);
    if (property != null && JsonLongs.staysANumber(property.getAnnotation(JsonFormat.class))) {
      return contextual;
    }
    return new Jackson3LongWriter(
        contextual, largeAsStrings, property != null && JsonLongs.areIds(property::getAnnotation));
  }

  @Override
  public void serialize(Object value, JsonGenerator json, SerializationContext context) {
    standard.serialize(value, generatorFor(value, json), context);
  }

  @Override
  public void serializeWithType(
      Object value, JsonGenerator json, SerializationContext context, TypeSerializer typing) {
    standard.serializeWithType(value, generatorFor(value, json), context, typing);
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

  private JsonGenerator generatorFor(Object value, JsonGenerator json) {
    boolean mayBeLarge = !(value instanceof Long number) || JsonLongs.isLarge(number);
    return ids || (mayBeLarge && largeAsStrings.getAsBoolean()) ? new Generator(json) : json;
  }

  private final class Generator extends JsonGeneratorDelegate {
    Generator(JsonGenerator json) {
      super(json);
    }

    @Override
    public JsonGenerator writeNumber(long value) {
      return ids || JsonLongs.isLarge(value)
          ? writeString(Long.toString(value))
          : super.writeNumber(value);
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

    private final transient BooleanSupplier largeAsStrings;

    Modifier(BooleanSupplier largeAsStrings) {
      this.largeAsStrings = largeAsStrings;
    }

    @Override
    public ValueSerializer<?> modifySerializer(
        SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> standard) {
      Class<?> type = bean.getBeanClass();
      return JsonLongs.holdsLongs(type) || JsonNode.class.isAssignableFrom(type)
          ? new Jackson3LongWriter(standard, largeAsStrings, false)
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
