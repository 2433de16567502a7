package dev.idgen.internal.json;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.publicid.PublicIds;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedMethod;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.module.SimpleModule;

/** Applies {@link IdText} in Jackson 3. */
public final class Jackson3Ids extends SimpleModule {
  private static final long serialVersionUID = 1;

  private final transient Supplier<PublicIds> publicIds;

  public Jackson3Ids(Supplier<PublicIds> publicIds) {
    super("idgen");
    this.publicIds = publicIds;
  }

  @Override
  public void setupModule(SetupContext context) {
    context.insertAnnotationIntrospector(new Introspector());
  }

  private final class Introspector extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Object findSerializer(MapperConfig<?> config, Annotated property) {
      return serializer(textOf(property, false));
    }

    @Override
    public @Nullable Object findContentSerializer(MapperConfig<?> config, Annotated property) {
      return serializer(textOf(property, true));
    }

    @Override
    public @Nullable Object findDeserializer(MapperConfig<?> config, Annotated property) {
      return deserializer(textOf(property, false), typeOf(property));
    }

    @Override
    public @Nullable Object findContentDeserializer(MapperConfig<?> config, Annotated property) {
      return deserializer(textOf(property, true), Long.class);
    }

    private @Nullable IdText textOf(Annotated property, boolean content) {
      IdText text =
          IdText.of(
              property.getAnnotation(PublicId.class),
              property.hasAnnotation(IdAsString.class),
              typeOf(property),
              publicIds);
      return content == IdText.isContainer(typeOf(property)) ? text : null;
    }
  }

  private static Class<?> typeOf(Annotated property) {
    return property instanceof AnnotatedMethod setter && setter.getParameterCount() == 1
        ? setter.getRawParameterType(0)
        : property.getRawType();
  }

  private static @Nullable ValueSerializer<Object> serializer(@Nullable IdText text) {
    return text == null
        ? null
        : new ValueSerializer<>() {
          @Override
          public void serialize(Object value, JsonGenerator json, SerializationContext context) {
            context.writeValue(json, text.write(value));
          }
        };
  }

  private static @Nullable ValueDeserializer<Object> deserializer(
      @Nullable IdText text, Class<?> type) {
    return text == null || !text.isPublic()
        ? null
        : new ValueDeserializer<>() {
          @Override
          public Object deserialize(JsonParser json, DeserializationContext context) {
            try {
              return type == long[].class
                  ? Arrays.stream(context.readValue(json, String[].class))
                      .mapToLong(text::read)
                      .toArray()
                  : (Object) text.read(context.readValue(json, String.class));
            } catch (InvalidIdException e) {
              return context.reportInputMismatch(type, "%s", e.getMessage());
            }
          }

          @Override
          public @Nullable Object getNullValue(DeserializationContext context) {
            return type == long.class
                ? context.reportInputMismatch(type, "A public ID is missing.")
                : null;
          }
        };
  }
}
