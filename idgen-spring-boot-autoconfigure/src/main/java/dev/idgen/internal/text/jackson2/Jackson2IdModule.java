package dev.idgen.internal.text.jackson2;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBase;
import com.fasterxml.jackson.databind.deser.BeanDeserializerBuilder;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedClass;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.NopAnnotationIntrospector;
import com.fasterxml.jackson.databind.introspect.ObjectIdInfo;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.text.AnnotatedIds;
import dev.idgen.internal.text.IdFormat;
import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.PublicIdChecks;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes and reads typed IDs, annotated IDs and large longs in Jackson 2. */
public final class Jackson2IdModule extends SimpleModule {
  private static final long serialVersionUID = 1;

  private final transient IdFormats formats;
  private final boolean largeLongsAsStrings;

  public Jackson2IdModule(IdFormats formats, boolean largeLongsAsStrings) {
    super("idgen");
    this.formats = formats;
    this.largeLongsAsStrings = largeLongsAsStrings;
  }

  @Override
  public void setupModule(SetupContext context) {
    context.insertAnnotationIntrospector(new Introspector());
    context.addBeanDeserializerModifier(new ReadingHook());
    context.addBeanSerializerModifier(new WritingHook());
    context.addBeanDeserializerModifier(new Jackson2LongReader.Modifier());
    context.addBeanSerializerModifier(new Jackson2LongWriter.Modifier(largeLongsAsStrings));
  }

  private @Nullable AnnotatedIds textOf(Annotated property) {
    if (!(property instanceof AnnotatedMember member)
        || AnnotatedIds.ANNOTATIONS.stream().noneMatch(member::hasAnnotation)) {
      return null;
    }
    Class<?> type = typeOf(member).getRawClass();
    if (member.hasAnnotation(JsonValue.class)) {
      PublicIdChecks.checkValue(
          member.getDeclaringClass(), type, member.hasAnnotation(PublicId.class));
    }
    return AnnotatedIds.of(member::getAnnotation, type, formats);
  }

  private @Nullable IdFormat typedId(Annotated target) {
    return target instanceof AnnotatedClass ? formats.ofType(target.getRawType()) : null;
  }

  private static JavaType typeOf(Annotated property) {
    return property instanceof AnnotatedMethod setter && setter.getParameterCount() == 1
        ? setter.getParameterType(0)
        : property.getType();
  }

  /** Returns the class itself, or that of a property's value or elements. */
  private static Class<?> classOf(Annotated target) {
    if (target instanceof AnnotatedMember) {
      JavaType type = typeOf(target);
      return requireNonNullElse(type.getContentType(), type).getRawClass();
    }
    return target.getRawType();
  }

  private final class Introspector extends NopAnnotationIntrospector {
    private static final long serialVersionUID = 1;

    @Override
    public @Nullable Object findSerializer(Annotated property) {
      IdFormat typed = typedId(property);
      if (typed != null) {
        return new Jackson2Wrappers.Writer(typed);
      }
      AnnotatedIds text = textOf(property);
      return text == null ? null : new Jackson2Handlers.Writer(text);
    }

    @Override
    public @Nullable Object findDeserializer(Annotated property) {
      IdFormat typed = typedId(property);
      if (typed != null) {
        return new Jackson2Wrappers.Reader(property.getRawType(), typed);
      }
      AnnotatedIds text = textOf(property);
      return text == null || !text.isPublic()
          ? null
          : new Jackson2Handlers.Reader(text, typeOf(property));
    }

    /**
     * This is not a meta-annotation of {@link SnowflakeId}, because that would expose a private
     * field.
     */
    @Override
    public JsonFormat.@Nullable Value findFormat(Annotated property) {
      return property.hasAnnotation(SnowflakeId.class) && !property.hasAnnotation(JsonFormat.class)
          ? JsonFormat.Value.forShape(JsonFormat.Shape.STRING)
          : null;
    }

    @Override
    public @Nullable Object findKeySerializer(Annotated key) {
      if (key instanceof AnnotatedClass && typedId(key) == null) {
        PublicIdChecks.checkMapKey(key.getRawType());
      }
      return null;
    }

    @Override
    public @Nullable Object findKeyDeserializer(Annotated key) {
      IdFormat typed = typedId(key);
      return typed == null ? null : new Jackson2Wrappers.KeyReader(typed);
    }

    @Override
    public @Nullable ObjectIdInfo findObjectIdInfo(Annotated target) {
      JsonIdentityInfo identity = target.getAnnotation(JsonIdentityInfo.class);
      if (identity != null) {
        PublicIdChecks.checkIdentity(classOf(target), identity);
      }
      return null;
    }
  }

  private static void checkPlain(Class<?> type, List<? extends BeanProperty> properties) {
    PublicIdChecks.checkPlain(
        type,
        properties.stream()
            .filter(property -> property.getAnnotation(PublicId.class) == null)
            .map(BeanProperty::getName));
  }

  private final class WritingHook extends BeanSerializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public List<BeanPropertyWriter> changeProperties(
        SerializationConfig config, BeanDescription bean, List<BeanPropertyWriter> properties) {
      checkPlain(bean.getBeanClass(), properties);
      return properties;
    }

    /** The Kotlin module's key serializer for value classes takes precedence over annotations. */
    @Override
    public JsonSerializer<?> modifyKeySerializer(
        SerializationConfig config,
        JavaType type,
        BeanDescription bean,
        JsonSerializer<?> standard) {
      IdFormat typed = formats.ofType(type.getRawClass());
      return typed == null ? standard : new Jackson2Wrappers.KeyWriter(typed);
    }
  }

  private final class ReadingHook extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public BeanDeserializerBuilder updateBuilder(
        DeserializationConfig config, BeanDescription bean, BeanDeserializerBuilder plan) {
      AnnotatedMethod build = plan.getBuildMethod();
      Class<?> type = build == null ? bean.getBeanClass() : build.getRawReturnType();
      List<BeanProperty> properties = new ArrayList<>();
      plan.getProperties().forEachRemaining(properties::add);
      checkPlain(type, properties);
      return plan;
    }

    @Override
    public JsonDeserializer<?> modifyDeserializer(
        DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> plain) {
      // Jackson's own lookup throws on a class with two @JsonValue members, which it can read.
      for (Iterable<? extends AnnotatedMember> members :
          List.of(bean.getClassInfo().memberMethods(), bean.getClassInfo().fields())) {
        for (AnnotatedMember member : members) {
          AnnotatedIds text = member.hasAnnotation(JsonValue.class) ? textOf(member) : null;
          if (text != null) {
            return new Jackson2Handlers.JsonValueReader(text, plain);
          }
        }
      }
      boolean takesNumbers =
          plain instanceof BeanDeserializerBase creators
              && (creators.getValueInstantiator().canCreateFromLong()
                  || creators.getValueInstantiator().canCreateFromInt());
      return takesNumbers && PublicIdChecks.hasPublicId(bean.getBeanClass())
          ? new Jackson2Handlers.ObjectReader(plain)
          : plain;
    }
  }
}
