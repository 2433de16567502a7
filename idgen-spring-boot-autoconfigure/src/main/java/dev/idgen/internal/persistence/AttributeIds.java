package dev.idgen.internal.persistence;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.annotation.FlakeId;
import dev.idgen.annotation.Ksuid;
import dev.idgen.annotation.MongoObjectId;
import dev.idgen.annotation.NanoId;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.RangeId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.annotation.TypeId;
import dev.idgen.annotation.Ulid;
import dev.idgen.annotation.UuidV4;
import dev.idgen.annotation.UuidV7;
import dev.idgen.flake.FlakeGenerator;
import dev.idgen.internal.wrapper.PublicIdForm;
import dev.idgen.internal.wrapper.StoredId;
import dev.idgen.ksuid.KsuidGenerator;
import dev.idgen.nanoid.NanoIdGenerator;
import dev.idgen.objectid.ObjectIdGenerator;
import dev.idgen.range.RangeGenerators;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.typeid.TypeIdGenerator;
import dev.idgen.ulid.UlidGenerator;
import dev.idgen.uuid.UuidV4Generator;
import dev.idgen.uuid.UuidV7Generator;
import java.lang.annotation.Annotation;
import java.security.SecureRandom;
import java.util.List;
import java.util.UUID;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactoryUtils;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.config.NamedBeanHolder;

/** Finds the generator for an annotated attribute, among the beans of one application context. */
public final class AttributeIds {
  private static final List<Class<?>> LONG_OR_TEXT = List.of(Long.class, long.class, String.class);
  private static final List<Class<?>> UUID_OR_TEXT = List.of(UUID.class, String.class);
  private static final List<Class<?>> TEXT = List.of(String.class);

  private record Kind<A extends Annotation>(
      Class<A> annotation, List<Class<?>> types, BiFunction<A, Lookup, IdGenerator<?>> generator) {
    IdGenerator<?> generatorFor(Annotation found, Lookup lookup) {
      return generator.apply(annotation.cast(found), lookup);
    }
  }

  private static final List<Kind<?>> KINDS =
      List.of(
          new Kind<>(SnowflakeId.class, LONG_OR_TEXT, (a, ids) -> ids.snowflake(a.value())::nextId),
          new Kind<>(
              RangeId.class,
              LONG_OR_TEXT,
              (a, ids) -> ids.bean(RangeGenerators.class).named(a.value(), a.startAt())::nextId),
          new Kind<>(UuidV7.class, UUID_OR_TEXT, (a, ids) -> ids.bean(UuidV7Generator.class)),
          new Kind<>(UuidV4.class, UUID_OR_TEXT, (a, ids) -> ids.bean(UuidV4Generator.class)),
          new Kind<>(Ulid.class, UUID_OR_TEXT, (a, ids) -> ids.ulids()),
          new Kind<>(Ksuid.class, TEXT, (a, ids) -> ids.bean(KsuidGenerator.class)),
          new Kind<>(MongoObjectId.class, TEXT, (a, ids) -> ids.bean(ObjectIdGenerator.class)),
          new Kind<>(FlakeId.class, TEXT, (a, ids) -> ids.bean(FlakeGenerator.class)),
          new Kind<>(
              TypeId.class,
              TEXT,
              (a, ids) -> TypeIdGenerator.create(a.value(), ids.bean(UuidV7Generator.class))),
          new Kind<>(NanoId.class, TEXT, (a, ids) -> ids.nanoIds(a)));

  /** The annotations that generate an ID. */
  public static final List<Class<? extends Annotation>> ANNOTATIONS =
      KINDS.stream().<Class<? extends Annotation>>map(Kind::annotation).toList();

  private final ConfigurableListableBeanFactory beans;
  private final String writer;
  private final StoredIds stored;

  /** The bean named {@code writer} depends on the generators, so it is destroyed before them. */
  public AttributeIds(ConfigurableListableBeanFactory beans, String writer) {
    this.beans = beans;
    this.writer = writer;
    this.stored = new StoredIds(beans);
  }

  public StoredIds stored() {
    return stored;
  }

  /**
   * Returns a generator of values of {@code type}, which may be an {@code @IdWrapper}, or throws if
   * the annotation does not support it.
   */
  public IdGenerator<?> generatorFor(
      Annotation annotation, @Nullable PublicId publicId, Class<?> type, String attribute) {
    Kind<?> kind = KINDS.get(ANNOTATIONS.indexOf(annotation.annotationType()));
    if (publicId != null) {
      PublicIdForm.requireText(type, attribute);
    }
    StoredId id =
        publicId == null ? stored.of(type) : StoredId.ofText(publicId.value(), stored.keys());
    Class<?> valueType = id.columnType();
    if (id.isPublic() && !kind.types.contains(valueType)) {
      throw new IdConfigurationException(
          "%s is a public ID, which is stored as a number, but @%s generates none."
              .formatted(attribute, kind.annotation.getSimpleName()),
          "Use @SnowflakeId or @RangeId, or remove @PublicId.");
    }
    if (!kind.types.contains(valueType)) {
      throw new IdConfigurationException(
          "@%s does not support the type %s of attribute %s."
              .formatted(kind.annotation.getSimpleName(), type.getSimpleName(), attribute),
          "Change the attribute to one of the types "
              + kind.types.stream().map(Class::getSimpleName).toList()
              + ", or to an @IdWrapper of one.");
    }
    IdGenerator<?> generator = kind.generatorFor(annotation, new Lookup(attribute, valueType));
    IdGenerator<?> values =
        valueType == String.class ? () -> generator.nextId().toString() : generator;
    return () -> id.fromColumn(values.nextId());
  }

  /** Finds the generator beans for one attribute. */
  private final class Lookup {
    private final String attribute;
    private final Class<?> valueType;

    Lookup(String attribute, Class<?> valueType) {
      this.attribute = attribute;
      this.valueType = valueType;
    }

    SnowflakeGenerator snowflake(String name) {
      if (name.isEmpty()) {
        return bean(SnowflakeGenerator.class);
      }
      if (!beans.containsBean(name) || !beans.isTypeMatch(name, SnowflakeGenerator.class)) {
        throw new IdConfigurationException(
            "@SnowflakeId on %s names the bean '%s', but there is no SnowflakeGenerator bean with that name."
                .formatted(attribute, name),
            "Define that bean, or name one of "
                + List.of(
                    BeanFactoryUtils.beanNamesForTypeIncludingAncestors(
                        beans, SnowflakeGenerator.class))
                + ".");
      }
      beans.registerDependentBean(name, writer);
      return beans.getBean(name, SnowflakeGenerator.class);
    }

    IdGenerator<?> ulids() {
      UlidGenerator ulids = bean(UlidGenerator.class);
      return valueType == UUID.class ? () -> UlidGenerator.toUuid(ulids.nextId()) : ulids;
    }

    NanoIdGenerator nanoIds(NanoId settings) {
      if (settings.alphabet().equals(NanoIdGenerator.ALPHABET)
          && settings.length() == NanoIdGenerator.LENGTH) {
        return bean(NanoIdGenerator.class);
      }
      // Unbuffered, because this generator is not a bean and is not reseeded after a checkpoint
      // restore.
      return NanoIdGenerator.create(settings.alphabet(), settings.length(), new SecureRandom());
    }

    <T> T bean(Class<T> type) {
      NamedBeanHolder<T> bean = beans.resolveNamedBean(type);
      beans.registerDependentBean(bean.getBeanName(), writer);
      return bean.getBeanInstance();
    }
  }
}
