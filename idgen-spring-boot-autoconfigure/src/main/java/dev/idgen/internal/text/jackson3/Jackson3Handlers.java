package dev.idgen.internal.text.jackson3;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.text.AnnotatedIds;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.util.TokenBuffer;

/** Writes and reads annotated values in Jackson 3. */
final class Jackson3Handlers {
  private Jackson3Handlers() {}

  static final class Writer extends ValueSerializer<Object> {
    private final AnnotatedIds text;

    Writer(AnnotatedIds text) {
      this.text = text;
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializationContext context) {
      write(text.write(value), json);
    }

    /** The property's own type says how to read it, so default typing adds nothing. */
    @Override
    public void serializeWithType(
        Object value, JsonGenerator json, SerializationContext context, TypeSerializer typing) {
      serialize(value, json, context);
    }

    private static void write(@Nullable Object texts, JsonGenerator json) {
      if (texts instanceof List<?> list) {
        json.writeStartArray();
        for (Object element : list) {
          write(element, json);
        }
        json.writeEndArray();
      } else {
        json.writeString((String) texts);
      }
    }

    @Override
    public boolean isEmpty(SerializationContext context, @Nullable Object value) {
      return ObjectUtils.isEmpty(value);
    }
  }

  static final class Reader extends ValueDeserializer<Object> {
    private final AnnotatedIds text;
    private final JavaType type;

    Reader(AnnotatedIds text, JavaType type) {
      this.text = text;
      this.type = type;
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) {
      return plain(context).deserialize(numbers(json, context), context);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context, Object into) {
      return plain(context).deserialize(numbers(json, context), context, into);
    }

    @Override
    public Object deserializeWithType(
        JsonParser json, DeserializationContext context, TypeDeserializer typing) {
      return deserialize(json, context);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext context) {
      return type.isPrimitive()
          ? context.reportInputMismatch(type, "A public ID is missing.")
          : plain(context).getNullValue(context);
    }

    private ValueDeserializer<Object> plain(DeserializationContext context) {
      return context.findContextualValueDeserializer(type, null);
    }

    private JsonParser numbers(JsonParser json, DeserializationContext context) {
      return withNumbers(json, context, text, !type.hasRawClass(long[].class));
    }
  }

  /**
   * Reads a class whose {@code @JsonValue} is an ID, because Jackson ignores the annotations on its
   * creator.
   */
  static final class JsonValueReader extends DelegatingDeserializer {
    private final AnnotatedIds text;

    JsonValueReader(AnnotatedIds text, ValueDeserializer<?> plain) {
      super(plain);
      this.text = text;
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> plain) {
      return new JsonValueReader(text, plain);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) {
      return super.deserialize(withNumbers(json, context, text, false), context);
    }
  }

  /**
   * Keeps a raw ID, quoted or not, away from a single-argument constructor that Jackson
   * auto-detects.
   */
  static final class ObjectReader extends DelegatingDeserializer {
    ObjectReader(ValueDeserializer<?> plain) {
      super(plain);
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> plain) {
      return new ObjectReader(plain);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) {
      return json.currentToken().isScalarValue()
          ? context.reportInputMismatch(this, "Send an object, with the public ID as a property.")
          : super.deserialize(json, context);
    }
  }

  /** Returns the next value, or array of values, with a number in place of each ID. */
  private static JsonParser withNumbers(
      JsonParser json, DeserializationContext context, AnnotatedIds text, boolean nullable) {
    TokenBuffer copy = context.bufferForInputBuffering(json);
    int depth = 0;
    try {
      do {
        switch (json.currentToken()) {
          case START_ARRAY -> {
            depth++;
            copy.writeStartArray();
          }
          case END_ARRAY -> {
            depth--;
            copy.writeEndArray();
          }
          default -> {
            if (nullable && json.hasToken(JsonToken.VALUE_NULL)) {
              copy.writeNull();
            } else {
              copy.writeNumber(text.read(json.getString()));
            }
          }
        }
      } while (depth > 0 && json.nextToken() != null);
    } catch (InvalidIdException e) {
      return context.reportInputMismatch(long.class, "%s", e.getMessage());
    }
    return copy.asParserOnFirstToken(context);
  }
}
