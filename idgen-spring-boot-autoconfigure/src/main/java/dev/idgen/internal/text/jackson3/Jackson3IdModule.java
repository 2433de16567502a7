package dev.idgen.internal.text.jackson3;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonIdentityInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.text.AnnotatedIds;
import dev.idgen.internal.text.IdFormat;
import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.PublicIdChecks;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectMapper;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.deser.BeanDeserializerBuilder;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.bean.BeanDeserializerBase;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedClass;
import tools.jackson.databind.introspect.AnnotatedMember;
import tools.jackson.databind.introspect.AnnotatedMethod;
import tools.jackson.databind.introspect.NopAnnotationIntrospector;
import tools.jackson.databind.introspect.ObjectIdInfo;
import tools.jackson.databind.module.SimpleModule;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.ValueSerializerModifier;

/** Writes and reads typed IDs, annotated IDs and large longs in Jackson 3. */
public final class Jackson3IdModule extends SimpleModule {
  private static final long serialVersionUID = 1;
  private static final Log LOG = LogFactory.getLog(Jackson3IdModule.class);

  private final transient IdFormats formats;
  private final boolean largeLongsAsStrings;

  public Jackson3IdModule(IdFormats formats, boolean largeLongsAsStrings) {
    super("idgen");
    this.formats = formats;
    this.largeLongsAsStrings = largeLongsAsStrings;
  }

  @Override
  public void setupModule(SetupContext context) {
    context.insertAnnotationIntrospector(new Introspector());
    context.addDeserializerModifier(new ReadingHook());
    context.addSerializerModifier(new WritingHook());
    context.addDeserializers(Jackson3LongReader.forOptionalLong());
    context.addDeserializerModifier(new Jackson3LongReader.Modifier());
    context.addSerializerModifier(new Jackson3LongWriter.Modifier(largeLongsAsStrings));
  }

  /** Returns the mapper with this module, or warns if the mapper cannot be rebuilt. */
  public ObjectMapper addTo(ObjectMapper mapper) {
    if (mapper.registeredModules().stream().anyMatch(Jackson3IdModule.class::isInstance)) {
      return mapper;
    }
    try {
      return mapper.getClass().cast(mapper.rebuild().addModule(this).build());
    } catch (RuntimeException e) {
      LOG.warn(
          "The mapper bean of "
              + mapper.getClass()
              + " cannot be rebuilt with idgen's module. It will write a @SnowflakeId as a"
              + " number, which JavaScript rounds, and throw on a @PublicId. Add the JacksonModule"
              + " beans to the builder that creates it.");
      return mapper;
    }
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
    public @Nullable Object findSerializer(MapperConfig<?> config, Annotated property) {
      IdFormat typed = typedId(property);
      if (typed != null) {
        return new Jackson3Wrappers.Writer(typed);
      }
      AnnotatedIds text = textOf(property);
      return text == null ? null : new Jackson3Handlers.Writer(text);
    }

    @Override
    public @Nullable Object findDeserializer(MapperConfig<?> config, Annotated property) {
      IdFormat typed = typedId(property);
      if (typed != null) {
        return new Jackson3Wrappers.Reader(property.getRawType(), typed);
      }
      AnnotatedIds text = textOf(property);
      return text == null || !text.isPublic()
          ? null
          : new Jackson3Handlers.Reader(text, typeOf(property));
    }

    /**
     * This is not a meta-annotation of {@link SnowflakeId}, because that would expose a private
     * field.
     */
    @Override
    public JsonFormat.@Nullable Value findFormat(MapperConfig<?> config, Annotated property) {
      return property.hasAnnotation(SnowflakeId.class) && !property.hasAnnotation(JsonFormat.class)
          ? JsonFormat.Value.forShape(JsonFormat.Shape.STRING)
          : null;
    }

    @Override
    public @Nullable Object findKeySerializer(MapperConfig<?> config, Annotated key) {
      if (key instanceof AnnotatedClass && typedId(key) == null) {
        PublicIdChecks.checkMapKey(key.getRawType());
      }
      return null;
    }

    @Override
    public @Nullable Object findKeyDeserializer(MapperConfig<?> config, Annotated key) {
      IdFormat typed = typedId(key);
      return typed == null ? null : new Jackson3Wrappers.KeyReader(typed);
    }

    @Override
    public @Nullable ObjectIdInfo findObjectIdInfo(MapperConfig<?> config, Annotated target) {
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

  private final class WritingHook extends ValueSerializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public List<BeanPropertyWriter> changeProperties(
        SerializationConfig config,
        BeanDescription.Supplier bean,
        List<BeanPropertyWriter> properties) {
      checkPlain(bean.getBeanClass(), properties);
      return properties;
    }

    /** The Kotlin module's key serializer for value classes takes precedence over annotations. */
    @Override
    public ValueSerializer<?> modifyKeySerializer(
        SerializationConfig config,
        JavaType type,
        BeanDescription.Supplier bean,
        ValueSerializer<?> standard) {
      IdFormat typed = formats.ofType(type.getRawClass());
      return typed == null ? standard : new Jackson3Wrappers.KeyWriter(typed);
    }
  }

  private final class ReadingHook extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public BeanDeserializerBuilder updateBuilder(
        DeserializationConfig config, BeanDescription.Supplier bean, BeanDeserializerBuilder plan) {
      AnnotatedMethod build = plan.getBuildMethod();
      Class<?> type = build == null ? bean.getBeanClass() : build.getRawReturnType();
      List<BeanProperty> properties = new ArrayList<>();
      plan.getProperties().forEachRemaining(properties::add);
      checkPlain(type, properties);
      return plan;
    }

    @Override
    public ValueDeserializer<?> modifyDeserializer(
        DeserializationConfig config, BeanDescription.Supplier bean, ValueDeserializer<?> plain) {
      // Jackson's own lookup throws on a class with two @JsonValue members, which it can read.
      for (Iterable<? extends AnnotatedMember> members :
          List.of(bean.getClassInfo().memberMethods(), bean.getClassInfo().fields())) {
        for (AnnotatedMember member : members) {
          AnnotatedIds text = member.hasAnnotation(JsonValue.class) ? textOf(member) : null;
          if (text != null) {
            return new Jackson3Handlers.JsonValueReader(text, plain);
          }
        }
      }
      boolean takesNumbers =
          plain instanceof BeanDeserializerBase creators
              && (creators.getValueInstantiator().canCreateFromLong()
                  || creators.getValueInstantiator().canCreateFromInt());
      return takesNumbers && PublicIdChecks.hasPublicId(bean.getBeanClass())
          ? new Jackson3Handlers.ObjectReader(plain)
          : plain;
    }
  }
}
