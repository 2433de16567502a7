package dev.idgen.internal.text.jackson2;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import com.fasterxml.jackson.databind.ser.std.StdScalarSerializer;
import dev.idgen.InvalidIdException;
import dev.idgen.internal.text.IdFormat;
import java.io.IOException;

/** Writes and reads typed IDs in Jackson 2, as values and as map keys. */
final class Jackson2Wrappers {
  private Jackson2Wrappers() {}

  static final class Writer extends StdScalarSerializer<Object> {
    private static final long serialVersionUID = 1;

    private final transient IdFormat format;

    Writer(IdFormat format) {
      super(Object.class);
      this.format = format;
    }

    @Override
    public void serialize(Object id, JsonGenerator json, SerializerProvider context)
        throws IOException {
      json.writeString(format.print(id));
    }
  }

  static final class KeyWriter extends JsonSerializer<Object> {
    private final IdFormat format;

    KeyWriter(IdFormat format) {
      this.format = format;
    }

    @Override
    public void serialize(Object id, JsonGenerator json, SerializerProvider context)
        throws IOException {
      json.writeFieldName(requireNonNull(format.print(id), "A map key wraps null."));
    }
  }

  static final class Reader extends StdScalarDeserializer<Object> {
    private static final long serialVersionUID = 1;

    private final transient IdFormat format;

    Reader(Class<?> type, IdFormat format) {
      super(type);
      this.format = format;
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
      if (!json.hasToken(JsonToken.VALUE_STRING) && !json.hasToken(JsonToken.VALUE_NUMBER_INT)) {
        return context.reportInputMismatch(
            this, "An ID must be a string, but is %s.", json.currentToken());
      }
      return parse(format, json.getText(), context);
    }
  }

  static final class KeyReader extends KeyDeserializer {
    private final IdFormat format;

    KeyReader(IdFormat format) {
      this.format = format;
    }

    @Override
    public Object deserializeKey(String key, DeserializationContext context) throws IOException {
      return parse(format, key, context);
    }
  }

  private static Object parse(IdFormat format, String text, DeserializationContext context)
      throws IOException {
    try {
      return format.parse(text);
    } catch (InvalidIdException e) {
      return context.reportInputMismatch(format.valueType(), "%s", e.getMessage());
    }
  }
}
