package dev.idgen.internal.text.jackson2;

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
import java.util.function.LongPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Turns the longs that a Jackson 2 serializer writes into strings: all of them on an annotated
 * property, and otherwise the large ones, if that is enabled.
 */
final class Jackson2LongWriter extends JsonSerializer<Object> implements ContextualSerializer {
  private final JsonSerializer<Object> standard;
  private final Class<?> type;
  private final LongPredicate asString;

  @SuppressWarnings("unchecked") // It gets the values that the standard serializer would get.
  private Jackson2LongWriter(JsonSerializer<?> standard, Class<?> type, LongPredicate asString) {
    this.standard = (JsonSerializer<Object>) standard;
    this.type = type;
    this.asString = asString;
  }

  @Override
  public JsonSerializer<?> createContextual(
      SerializerProvider context, @Nullable BeanProperty property) throws JsonMappingException {
    boolean ids =
        property != null
            && JsonLongs.ignoresFormat(type)
            && JsonLongs.areIds(property::getAnnotation);
    return new Jackson2LongWriter(
        context.handleSecondaryContextualization(standard, property),
        type,
        ids ? value -> true : asString);
  }

  @Override
  public void serialize(Object value, JsonGenerator json, SerializerProvider context)
      throws IOException {
    standard.serialize(value, new Generator(json), context);
  }

  @Override
  public void serializeWithType(
      Object value, JsonGenerator json, SerializerProvider context, TypeSerializer typing)
      throws IOException {
    standard.serializeWithType(value, new Generator(json), context, typing);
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

  private final class Generator extends JsonGeneratorDelegate {
    Generator(JsonGenerator json) {
      super(json);
    }

    @Override
    public void writeNumber(long value) throws IOException {
      if (asString.test(value)) {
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

    private final boolean largeAsStrings;

    Modifier(boolean largeAsStrings) {
      this.largeAsStrings = largeAsStrings;
    }

    @Override
    public JsonSerializer<?> modifySerializer(
        SerializationConfig config, BeanDescription bean, JsonSerializer<?> standard) {
      Class<?> type = bean.getBeanClass();
      if (largeAsStrings && (JsonLongs.holdsLongs(type) || JsonNode.class.isAssignableFrom(type))) {
        return new Jackson2LongWriter(standard, type, JsonLongs::isLarge);
      }
      return JsonLongs.ignoresFormat(type)
          ? new Jackson2LongWriter(standard, type, value -> false)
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
