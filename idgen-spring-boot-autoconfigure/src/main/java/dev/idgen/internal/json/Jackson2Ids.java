package dev.idgen.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.idgen.InvalidIdException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.publicid.PublicIds;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Applies {@link IdText} in Jackson 2. */
public final class Jackson2Ids extends SimpleModule {
  private static final long serialVersionUID = 1;

  private final transient Supplier<PublicIds> publicIds;

  public Jackson2Ids(Supplier<PublicIds> publicIds) {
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
    public @Nullable Object findSerializer(Annotated property) {
      return serializer(textOf(property, false));
    }

    @Override
    public @Nullable Object findContentSerializer(Annotated property) {
      return serializer(textOf(property, true));
    }

    @Override
    public @Nullable Object findDeserializer(Annotated property) {
      return deserializer(textOf(property, false), typeOf(property));
    }

    @Override
    public @Nullable Object findContentDeserializer(Annotated property) {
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

  private static @Nullable JsonSerializer<Object> serializer(@Nullable IdText text) {
    return text == null
        ? null
        : new JsonSerializer<>() {
          @Override
          public void serialize(Object value, JsonGenerator json, SerializerProvider context)
              throws IOException {
            context.defaultSerializeValue(text.write(value), json);
          }
        };
  }

  private static @Nullable JsonDeserializer<Object> deserializer(
      @Nullable IdText text, Class<?> type) {
    return text == null || !text.isPublic()
        ? null
        : new JsonDeserializer<>() {
          @Override
          public Object deserialize(JsonParser json, DeserializationContext context)
              throws IOException {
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
          public @Nullable Object getNullValue(DeserializationContext context)
              throws JsonMappingException {
            return type == long.class
                ? context.reportInputMismatch(type, "A public ID is missing.")
                : null;
          }
        };
  }
}
