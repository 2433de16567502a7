package dev.idgen.internal.text.jackson2;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeDeserializer;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import dev.idgen.InvalidIdException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.PublicIdUses;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Checks the form and the prefix of a {@link PublicId} property in Jackson 2, which otherwise
 * writes and reads it as any other. The annotation names these classes.
 */
public final class Jackson2PublicIds {
  private Jackson2PublicIds() {}

  /** Returns null for a {@code @JsonValue}, whose own annotations Jackson does not pass on. */
  private static @Nullable PublicId annotationOf(@Nullable BeanProperty property) {
    if (property == null || property.getMember() == null) {
      return null;
    }
    PublicIdUses.check(property.getMember().getDeclaringClass());
    return property.getAnnotation(PublicId.class);
  }

  public static final class Writer extends JsonSerializer<Object> implements ContextualSerializer {
    private final @Nullable BeanProperty property;
    private final @Nullable PublicId annotation;
    private final String where;

    public Writer() {
      this(null);
    }

    private Writer(@Nullable BeanProperty property) {
      this.property = property;
      this.annotation = annotationOf(property);
      this.where = property == null ? "A value" : "The property '" + property.getName() + "'";
    }

    @Override
    public Writer createContextual(SerializerProvider context, @Nullable BeanProperty property) {
      return new Writer(property);
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializerProvider context)
        throws IOException {
      PublicIdUses.checkShown(annotation, value, where);
      if (value instanceof String text) {
        json.writeString(text);
      } else {
        standard(value, context).serialize(value, json, context);
      }
    }

    @Override
    public void serializeWithType(
        Object value, JsonGenerator json, SerializerProvider context, TypeSerializer typing)
        throws IOException {
      PublicIdUses.checkShown(annotation, value, where);
      standard(value, context).serializeWithType(value, json, context, typing);
    }

    @Override
    public boolean isEmpty(SerializerProvider context, @Nullable Object value) {
      return PublicIdUses.isEmpty(value);
    }

    private JsonSerializer<Object> standard(Object value, SerializerProvider context)
        throws JsonMappingException {
      return context.findPrimaryPropertySerializer(value.getClass(), property);
    }
  }

  public static final class Reader extends DelegatingDeserializer {
    private static final long serialVersionUID = 1;

    private final transient @Nullable PublicId annotation;

    public Reader() {
      this(StringDeserializer.instance, null);
    }

    private Reader(JsonDeserializer<?> standard, @Nullable PublicId annotation) {
      super(standard);
      this.annotation = annotation;
    }

    @Override
    protected Reader newDelegatingInstance(JsonDeserializer<?> standard) {
      return new Reader(standard, annotation);
    }

    @Override
    public Reader createContextual(DeserializationContext context, @Nullable BeanProperty property)
        throws JsonMappingException {
      return new Reader(
          context.findContextualValueDeserializer(context.getContextualType(), property),
          annotationOf(property));
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
      return checked(super.deserialize(json, context), context);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context, Object into)
        throws IOException {
      return checked(super.deserialize(json, context, into), context);
    }

    @Override
    public Object deserializeWithType(
        JsonParser json, DeserializationContext context, TypeDeserializer typing)
        throws IOException {
      return checked(super.deserializeWithType(json, context, typing), context);
    }

    private Object checked(Object value, DeserializationContext context)
        throws JsonMappingException {
      try {
        PublicIdUses.checkReceived(annotation, value);
        return value;
      } catch (InvalidIdException e) {
        throw Jackson2Wrappers.mismatch(e, context);
      }
    }
  }
}
