package dev.idgen.internal.text.jackson3;

import static java.util.Objects.requireNonNull;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.text.IdFormat;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.KeyDeserializer;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.std.StdScalarDeserializer;
import tools.jackson.databind.ser.std.StdScalarSerializer;

/** Writes and reads typed IDs in Jackson 3, as values and as map keys. */
final class Jackson3Wrappers {
  private Jackson3Wrappers() {}

  static final class Writer extends StdScalarSerializer<Object> {
    private final IdFormat format;

    Writer(IdFormat format) {
      super(Object.class);
      this.format = format;
    }

    @Override
    public void serialize(Object id, JsonGenerator json, SerializationContext context) {
      json.writeString(format.print(id));
    }
  }

  static final class KeyWriter extends ValueSerializer<Object> {
    private final IdFormat format;

    KeyWriter(IdFormat format) {
      this.format = format;
    }

    @Override
    public void serialize(Object id, JsonGenerator json, SerializationContext context) {
      json.writeName(requireNonNull(format.print(id), "A map key wraps null."));
    }
  }

  static final class Reader extends StdScalarDeserializer<Object> {
    private final IdFormat format;

    Reader(Class<?> type, IdFormat format) {
      super(type);
      this.format = format;
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) {
      if (!json.hasToken(JsonToken.VALUE_STRING) && !json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
        return context.reportInputMismatch(
            this, "An ID must be a string, but is %s.", json.currentToken());
      }
      return parse(format, json.getString(), context);
    }
  }

  static final class KeyReader extends KeyDeserializer {
    private final IdFormat format;

    KeyReader(IdFormat format) {
      this.format = format;
    }

    @Override
    public Object deserializeKey(String key, DeserializationContext context) {
      return parse(format, key, context);
    }
  }

  private static Object parse(IdFormat format, String text, DeserializationContext context) {
    try {
      return format.parse(text);
    } catch (InvalidIdException e) {
      return context.reportInputMismatch(format.valueType(), "%s", e.getMessage());
    }
  }
}
