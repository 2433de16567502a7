package dev.idgen.internal.text.guard;

import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import dev.idgen.IdConfigurationException;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;

/**
 * The default serializers and deserializers of {@code @PublicId} and {@code @IdWrapper}, which
 * idgen's modules override. They throw, because a mapper without the module has no key and would
 * otherwise write and accept the raw ID.
 */
public final class MissingModule {
  private MissingModule() {}

  private static IdConfigurationException failure(String moduleType) {
    return new IdConfigurationException(
        "A value has @PublicId or @IdWrapper, but this mapper lacks idgen's module.",
        "Register the beans of type " + moduleType + " with it, or use Spring Boot's mapper.");
  }

  public static final class Writer3 extends ValueSerializer<Object> {
    @Override
    public void serialize(
        Object value, tools.jackson.core.JsonGenerator json, SerializationContext context) {
      throw failure("JacksonModule");
    }
  }

  public static final class Reader3 extends ValueDeserializer<Object> {
    @Override
    public Object deserialize(
        tools.jackson.core.JsonParser json, tools.jackson.databind.DeserializationContext context) {
      throw failure("JacksonModule");
    }
  }

  public static final class Writer2 extends JsonSerializer<Object> {
    @Override
    public void serialize(
        Object value, com.fasterxml.jackson.core.JsonGenerator json, SerializerProvider context) {
      throw failure("Module");
    }
  }

  public static final class Reader2 extends JsonDeserializer<Object> {
    @Override
    public Object deserialize(
        com.fasterxml.jackson.core.JsonParser json,
        com.fasterxml.jackson.databind.DeserializationContext context) {
      throw failure("Module");
    }
  }
}
