package dev.idgen.internal.text.rest;

import dev.idgen.annotation.PublicId;
import org.jspecify.annotations.Nullable;
import org.springframework.data.rest.webmvc.config.RepositoryRestConfigurer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperBuilder;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.std.StdScalarSerializer;

/**
 * Lets a {@code PUT} update an entity whose key is a {@link PublicId} on a {@code Long}.
 *
 * <p>Spring Data REST 5 serializes the stored key on its own, without its annotation, and puts it
 * into the request's JSON before it reads that. Reading would reject the raw ID. So the first bare
 * {@code Long} that equals the key in the URL is written as its public ID, and reading stays
 * strict.
 */
public final class RetainedKey implements RepositoryRestConfigurer {

  @Override
  public void configureJacksonObjectMapper(
      MapperBuilder<? extends ObjectMapper, ? extends MapperBuilder<?, ?>> mapper) {
    mapper.addModule(new SimpleModule("idgen-data-rest").setSerializerModifier(new Modifier()));
  }

  private static final class Modifier extends ValueSerializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public ValueSerializer<?> modifySerializer(
        SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> standard) {
      return bean.getBeanClass() == Long.class ? new Writer(standard) : standard;
    }
  }

  private static final class Writer extends StdScalarSerializer<Object> {
    private final ValueSerializer<Object> standard;

    @SuppressWarnings("unchecked") // It gets the values that the standard serializer would get.
    Writer(ValueSerializer<?> standard) {
      super(Object.class);
      this.standard = (ValueSerializer<Object>) standard;
    }

    @Override
    public ValueSerializer<?> createContextual(
        SerializationContext context, @Nullable BeanProperty property) {
      return property == null ? this : context.handleSecondaryContextualization(standard, property);
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializationContext context) {
      String text =
          json.streamWriteContext().inRoot() ? ResourceIds.takeRequestedText(value) : null;
      if (text == null) {
        standard.serialize(value, json, context);
      } else {
        json.writeString(text);
      }
    }
  }
}
