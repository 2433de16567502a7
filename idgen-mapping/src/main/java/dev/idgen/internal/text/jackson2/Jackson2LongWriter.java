package dev.idgen.internal.text.jackson2;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.type.ArrayType;
import dev.idgen.internal.text.JsonLongs;
import java.io.IOException;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns the longs that a Jackson 2 serializer writes into strings: all of them on an annotated
 * property, and otherwise the large ones, while that is asked for.
 */
final class Jackson2LongWriter extends JsonSerializer<Object> implements ContextualSerializer {
  private final JsonSerializer<Object> standard;
  private final BooleanSupplier largeAsStrings;
  private final boolean ids;

  @SuppressWarnings("unchecked") // It gets the values that the standard serializer would get.
  private Jackson2LongWriter(
      JsonSerializer<?> standard, BooleanSupplier largeAsStrings, boolean ids) {
    this.standard = (JsonSerializer<Object>) standard;
    this.largeAsStrings = largeAsStrings;
    this.ids = ids;
  }

  @Override
  public JsonSerializer<?> createContextual(
      SerializerProvider context, @Nullable BeanProperty property) throws JsonMappingException {
    var contextual = context.handleSecondaryContextualization(standard, property);
    if (property != null && JsonLongs.staysANumber(property.getAnnotation(JsonFormat.class))) {
      return contextual;
    }
    return new Jackson2LongWriter(
        contextual, largeAsStrings, property != null && JsonLongs.areIds(property::getAnnotation));
  }

  @Override
  public void serialize(Object value, JsonGenerator json, SerializerProvider context)
      throws IOException {
    standard.serialize(value, generatorFor(value, json), context);
  }

  @Override
  public void serializeWithType(
      Object value, JsonGenerator json, SerializerProvider context, TypeSerializer typing)
      throws IOException {
    standard.serializeWithType(value, generatorFor(value, json), context, typing);
  }

  @Override
  public boolean isEmpty(SerializerProvider context, @Nullable Object value) {
    return standard.isEmpty(context, value);
  }

  @Override
  public void acceptJsonFormatVisitor(JsonFormatVisitorWrapper visitor, JavaType hint)
      throws JsonMappingException {
    standard.acceptJsonFormatVisitor(visitor, hint);
  }

  @Override
  public Class<Object> handledType() {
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
    public void writeNumber(long value) throws IOException {
      if (ids || JsonLongs.isLarge(value)) {
        writeString(Long.toString(value));
      } else {
        super.writeNumber(value);
      }
    }

    @Override
    public void writeArray(long[] values, int offset, int length) throws IOException {
      writeStartArray(values, length);
      for (int i = offset; i < offset + length; i++) {
        writeNumber(values[i]);
      }
      writeEndArray();
    }
  }

  /** Puts this class around the serializers that write longs. */
  static final class Modifier extends BeanSerializerModifier {
    private static final long serialVersionUID = 1;

    private final transient BooleanSupplier largeAsStrings;

    Modifier(BooleanSupplier largeAsStrings) {
      this.largeAsStrings = largeAsStrings;
    }

    @Override
    public JsonSerializer<?> modifySerializer(
        SerializationConfig config, BeanDescription bean, JsonSerializer<?> standard) {
      Class<?> type = bean.getBeanClass();
      return JsonLongs.holdsLongs(type) || JsonNode.class.isAssignableFrom(type)
          ? new Jackson2LongWriter(standard, largeAsStrings, false)
          : standard;
    }

    @Override
    public JsonSerializer<?> modifyArraySerializer(
        SerializationConfig config,
        ArrayType type,
        BeanDescription bean,
        JsonSerializer<?> standard) {
      return modifySerializer(config, bean, standard);
    }
  }
}
