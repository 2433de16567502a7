package dev.idgen.internal.text.jackson3;

import static java.util.Objects.requireNonNull;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.Messages;
import dev.idgen.internal.text.IdText;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.ContextualKeyDeserializer;
import tools.jackson.databind.deser.std.StdScalarDeserializer;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.ser.std.StdScalarSerializer;

/** Writes and reads typed IDs in Jackson 3. Their annotation names these classes. */
public final class Jackson3Wrappers {
  private Jackson3Wrappers() {}

  /** Keeps the cause, which tells a web stack to answer with its message. */
  static MismatchedInputException mismatch(
      InvalidIdException invalid, DeserializationContext context) {
    var mismatch =
        MismatchedInputException.from(context.getParser(), String.class, invalid.getMessage());
    mismatch.initCause(invalid);
    return mismatch;
  }

  private static Object parse(Class<?> type, String text, DeserializationContext context) {
    try {
      return IdText.parse(type, text);
    } catch (InvalidIdException e) {
      throw mismatch(e, context);
    }
  }

  public static final class Writer extends StdScalarSerializer<Object> {
    public Writer() {
      super(Object.class);
    }

    @Override
    public void serialize(Object id, JsonGenerator json, SerializationContext context) {
      json.writeString(IdText.print(id));
    }
  }

  public static final class KeyWriter extends ValueSerializer<Object> {
    @Override
    public void serialize(Object id, JsonGenerator json, SerializationContext context) {
      json.writeName(requireNonNull(IdText.print(id), "A map key wraps null."));
    }
  }

  public static final class Reader extends StdScalarDeserializer<Object> {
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
    public Object deserialize(JsonParser json, DeserializationContext context) {
      if (!json.hasToken(JsonToken.VALUE_STRING) && !json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
        throw mismatch(
            Messages.invalid(json.getString(), "an ID", "expected a string or a whole number"),
            context);
      }
      return parse(handledType(), json.getString(), context);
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
    public Object deserializeKey(String key, DeserializationContext context) {
      return parse(type, key, context);
    }
  }
}
