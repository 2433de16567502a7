package dev.idgen.internal.text.jackson2;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.idgen.InvalidIdException;
import dev.idgen.internal.text.AnnotatedIds;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ObjectUtils;

/** Writes and reads annotated values in Jackson 2. */
final class Jackson2Handlers {
  private Jackson2Handlers() {}

  static final class Writer extends JsonSerializer<Object> {
    private final AnnotatedIds text;

    Writer(AnnotatedIds text) {
      this.text = text;
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider context)
        throws IOException {
      write(text.write(value), json);
    }

    /** The property's own type says how to read it, so default typing adds nothing. */
    @Override
    public void serializeWithType(
        Object value, JsonGenerator json, SerializerProvider context, TypeSerializer typing)
        throws IOException {
      serialize(value, json, context);
    }

    private static void write(@Nullable Object texts, JsonGenerator json) throws IOException {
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
    public boolean isEmpty(SerializerProvider context, @Nullable Object value) {
      return ObjectUtils.isEmpty(value);
    }
  }

  static final class Reader extends JsonDeserializer<Object> {
    private final AnnotatedIds text;
    private final JavaType type;

    Reader(AnnotatedIds text, JavaType type) {
      this.text = text;
      this.type = type;
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
      return plain(context).deserialize(numbers(json, context), context);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context, Object into)
        throws IOException {
      return plain(context).deserialize(numbers(json, context), context, into);
    }

    @Override
    public Object deserializeWithType(
        JsonParser json, DeserializationContext context, TypeDeserializer typing)
        throws IOException {
      return deserialize(json, context);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext context)
        throws JsonMappingException {
      return type.isPrimitive()
          ? context.reportInputMismatch(type, "A public ID is missing.")
          : plain(context).getNullValue(context);
    }

    private JsonDeserializer<Object> plain(DeserializationContext context)
        throws JsonMappingException {
      return context.findContextualValueDeserializer(type, null);
    }

    private JsonParser numbers(JsonParser json, DeserializationContext context) throws IOException {
      return withNumbers(json, context, text, !type.hasRawClass(long[].class));
    }
  }

  /**
   * Reads a class whose {@code @JsonValue} is an ID, because Jackson ignores the annotations on its
   * creator.
   */
  static final class JsonValueReader extends DelegatingDeserializer {
    private static final long serialVersionUID = 1;

    private final transient AnnotatedIds text;

    JsonValueReader(AnnotatedIds text, JsonDeserializer<?> plain) {
      super(plain);
      this.text = text;
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
      return new JsonValueReader(text, plain);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
      return super.deserialize(withNumbers(json, context, text, false), context);
    }
  }

  /**
   * Keeps a raw ID, quoted or not, away from a single-argument constructor that Jackson
   * auto-detects.
   */
  static final class ObjectReader extends DelegatingDeserializer {
    private static final long serialVersionUID = 1;

    ObjectReader(JsonDeserializer<?> plain) {
      super(plain);
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
      return new ObjectReader(plain);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
      return json.currentToken().isScalarValue()
          ? context.reportInputMismatch(this, "Send an object, with the public ID as a property.")
          : super.deserialize(json, context);
    }
  }

  /** Returns the next value, or array of values, with a number in place of each ID. */
  private static JsonParser withNumbers(
      JsonParser json, DeserializationContext context, AnnotatedIds text, boolean nullable)
      throws IOException {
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
              copy.writeNumber(text.read(json.getText()));
            }
          }
        }
      } while (depth > 0 && json.nextToken() != null);
    } catch (InvalidIdException e) {
      return context.reportInputMismatch(long.class, "%s", e.getMessage());
    }
    return copy.asParserOnFirstToken();
  }
}
