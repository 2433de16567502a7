package dev.idgen.internal.text.jackson3;

import dev.idgen.InvalidIdException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.PublicIdUses;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.deser.jdk.StringDeserializer;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.jsontype.TypeDeserializer;
import tools.jackson.databind.jsontype.TypeSerializer;

/**
 * Checks the form and the prefix of a {@link PublicId} property in Jackson 3, which otherwise
 * writes and reads it as any other. The annotation names these classes.
 */
public final class Jackson3PublicIds {
  private Jackson3PublicIds() {}

  /** Returns null for a {@code @JsonValue}, whose own annotations Jackson does not pass on. */
  private static @Nullable PublicId annotationOf(@Nullable BeanProperty property) {
    if (property == null || property.getMember() == null) {
      return null;
    }
    PublicIdUses.check(property.getMember().getDeclaringClass());
    return property.getAnnotation(PublicId.class);
  }

  public static final class Writer extends ValueSerializer<Object> {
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
    public Writer createContextual(SerializationContext context, @Nullable BeanProperty property) {
      return new Writer(property);
    }

    @Override
    public void serialize(Object value, JsonGenerator json, SerializationContext context) {
      PublicIdUses.checkShown(annotation, value, where);
      if (value instanceof String text) {
        json.writeString(text);
      } else {
        standard(value, context).serialize(value, json, context);
      }
    }

    @Override
    public void serializeWithType(
        Object value, JsonGenerator json, SerializationContext context, TypeSerializer typing) {
      PublicIdUses.checkShown(annotation, value, where);
      standard(value, context).serializeWithType(value, json, context, typing);
    }

    @Override
    public boolean isEmpty(SerializationContext context, @Nullable Object value) {
      return PublicIdUses.isEmpty(value);
    }

    private ValueSerializer<Object> standard(Object value, SerializationContext context) {
      return context.findPrimaryPropertySerializer(value.getClass(), property);
    }
  }

  public static final class Reader extends DelegatingDeserializer {
    private final @Nullable PublicId annotation;

    public Reader() {
      this(StringDeserializer.instance, null);
    }

    private Reader(ValueDeserializer<?> standard, @Nullable PublicId annotation) {
      super(standard);
      this.annotation = annotation;
    }

    @Override
    protected Reader newDelegatingInstance(ValueDeserializer<?> standard) {
      return new Reader(standard, annotation);
    }

    @Override
    public Reader createContextual(
        DeserializationContext context, @Nullable BeanProperty property) {
      return new Reader(
          context.findContextualValueDeserializer(context.getContextualType(), property),
          annotationOf(property));
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) {
      return checked(super.deserialize(json, context), context);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context, Object into) {
      return checked(super.deserialize(json, context, into), context);
    }

    @Override
    public Object deserializeWithType(
        JsonParser json, DeserializationContext context, TypeDeserializer typing) {
      return checked(super.deserializeWithType(json, context, typing), context);
    }

    private Object checked(Object value, DeserializationContext context) {
      try {
        PublicIdUses.checkReceived(annotation, value);
        return value;
      } catch (InvalidIdException e) {
        throw Jackson3Wrappers.mismatch(e, context);
      }
    }
  }
}
