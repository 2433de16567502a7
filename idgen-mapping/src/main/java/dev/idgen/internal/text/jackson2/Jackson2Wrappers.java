package dev.idgen.internal.text.jackson2;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.ContextualDeserializer;
import com.fasterxml.jackson.databind.deser.ContextualKeyDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.ser.std.StdScalarSerializer;
import dev.idgen.InvalidIdException;
import dev.idgen.internal.Messages;
import dev.idgen.internal.text.IdText;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes and reads typed IDs in Jackson 2. Their annotation names these classes. */
public final class Jackson2Wrappers {
  private Jackson2Wrappers() {}

  /** Keeps the cause, which tells a web stack to answer with its message. */
  static MismatchedInputException mismatch(
      InvalidIdException invalid, DeserializationContext context) {
    var mismatch =
        MismatchedInputException.from(context.getParser(), String.class, invalid.getMessage());
    mismatch.initCause(invalid);
    return mismatch;
  }

  private static Object parse(Class<?> type, String text, DeserializationContext context)
      throws JsonMappingException {
    try {
      return IdText.parse(type, text);
    } catch (InvalidIdException e) {
      throw mismatch(e, context);
    }
  }

  public static final class Writer extends StdScalarSerializer<Object> {
    private static final long serialVersionUID = 1;

    public Writer() {
      super(Object.class);
    }

    @Override
    public void serialize(Object id, JsonGenerator json, SerializerProvider context)
        throws IOException {
      json.writeString(IdText.print(id));
    }
  }

  public static final class KeyWriter extends JsonSerializer<Object> {
    @Override
    public void serialize(Object id, JsonGenerator json, SerializerProvider context)
        throws IOException {
      json.writeFieldName(requireNonNull(IdText.print(id), "A map key wraps null."));
    }
  }

  public static final class Reader extends StdScalarDeserializer<Object>
      implements ContextualDeserializer {
    private static final long serialVersionUID = 1;

    public Reader() {
      this(Object.class);
    }

    private Reader(Class<?> type) {
      super(type);
    }

    @Override
    public Reader createContextual(
        DeserializationContext context, @Nullable BeanProperty property) {
      return new Reader(context.getContextualType().getRawClass());
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
      if (!json.hasToken(JsonToken.VALUE_STRING) && !json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
        throw mismatch(
            Messages.invalid(json.getText(), "an ID", "expected a string or a whole number"),
            context);
      }
      return parse(handledType(), json.getText(), context);
    }
  }

  public static final class KeyReader extends KeyDeserializer implements ContextualKeyDeserializer {
    private final Class<?> type;

    public KeyReader() {
      this(Object.class);
    }

    private KeyReader(Class<?> type) {
      this.type = type;
    }

    /** The contextual type is that of the map, or of a {@code Map.Entry}. */
    @Override
    public KeyReader createContextual(
        DeserializationContext context, @Nullable BeanProperty property) {
      JavaType map = context.getContextualType();
      return new KeyReader(
          (map.isMapLikeType() ? map.getKeyType() : map.containedType(0)).getRawClass());
    }

    @Override
    public Object deserializeKey(String key, DeserializationContext context) throws IOException {
      return parse(type, key, context);
    }
  }
}
