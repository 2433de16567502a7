package dev.idgen.internal.persistence.hibernate;

import static java.util.Objects.requireNonNull;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.UnsetIds;
import dev.idgen.internal.wrapper.WrapperType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.generator.AnnotationBasedGenerator;
import org.hibernate.generator.BeforeExecutionGenerator;
import org.hibernate.generator.EventType;
import org.hibernate.generator.GeneratorCreationContext;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.PrimaryKey;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Value;
import org.jspecify.annotations.Nullable;

/**
 * Generates the values of one attribute, using the application context that created the persistence
 * unit.
 *
 * <p>It does not implement {@code IdentifierGenerator}, which Hibernate rejects on a non-key
 * attribute and, in 6.6, on an {@code @IdClass}.
 */
public final class HibernateIdGenerator
    implements BeforeExecutionGenerator, AnnotationBasedGenerator<Annotation> {
  /** The JPA property that holds the {@link Source}. */
  public static final String SOURCE = "dev.idgen.source";

  private static final long serialVersionUID = 1;
  private static final System.Logger LOG = System.getLogger(HibernateIdGenerator.class.getName());

  /**
   * Tools, such as Spring's AOT processing, build a unit only to read its model, so only an insert
   * that needs an ID fails.
   */
  private static final Source UNCONFIGURED =
      new Source(
          (annotation, publicId, type, attribute) ->
              () -> {
                throw new IdConfigurationException(
                    "@%s is on %s, but idgen is not configured for its persistence unit."
                        .formatted(annotation.annotationType().getSimpleName(), attribute),
                    "Create the unit with a LocalContainerEntityManagerFactoryBean bean, in a"
                        + " context that has IdgenAutoConfiguration.");
              });

  /** Finds the generator for an attribute among the beans of an application context. */
  @FunctionalInterface
  public interface Generators {
    IdGenerator<?> generatorFor(
        Annotation annotation, @Nullable PublicId publicId, Class<?> type, String attribute);
  }

  /** What the application context provides. */
  public static final class Source {
    private final Generators generators;

    /** The members for which Hibernate has created a generator. */
    final Set<Member> generated = ConcurrentHashMap.newKeySet();

    public Source(Generators generators) {
      this.generators = generators;
    }
  }

  private transient @Nullable IdGenerator<?> generator;
  private Class<?> type = Object.class;
  private boolean assignable = true;
  private boolean key;

  @Override
  @SuppressWarnings({"deprecation", "removal"}) // The one hook that both 6.6 and 7 call.
  public void initialize(Annotation annotation, Member member, GeneratorCreationContext context) {
    String attribute = Members.nameOf(member);
    String name = "@" + annotation.annotationType().getSimpleName();
    GeneratedValue generatedValue = ((AnnotatedElement) member).getAnnotation(GeneratedValue.class);
    if (generatedValue != null) {
      requireDefaults(generatedValue, name, attribute);
      assignable = false;
    }
    if (isEmbeddedOutsideTheKey(member, context)) {
      throw new IdConfigurationException(
          name
              + " on "
              + attribute
              + " is not supported in a non-key embeddable, because Hibernate 7 would drop all"
              + " updates to that embeddable.",
          "Move the attribute to the entity, or assign it from a generator bean.");
    }
    if (assignable) {
      warnOfAPrimitiveVersion(context);
    }
    type = typeOf(member, context);
    key = ((AnnotatedElement) member).isAnnotationPresent(Id.class) || isEmbedded(member, context);
    Object setting =
        context
            .getServiceRegistry()
            .requireService(ConfigurationService.class)
            .getSettings()
            .get(SOURCE);
    Source source = UNCONFIGURED;
    if (setting instanceof Source configured) {
      source = configured;
      source.generated.add(member);
    }
    PublicId publicId = ((AnnotatedElement) member).getAnnotation(PublicId.class);
    generator = source.generators.generatorFor(annotation, publicId, type, attribute);
  }

  private static void requireDefaults(GeneratedValue value, String name, String attribute) {
    if (value.strategy() != GenerationType.AUTO || !value.generator().isEmpty()) {
      throw new IdConfigurationException(
          "%s has %s, but its @GeneratedValue asks for another generator (strategy %s, generator '%s')."
              .formatted(attribute, name, value.strategy(), value.generator()),
          "Remove the strategy and the generator from @GeneratedValue, or remove " + name + ".");
    }
  }

  /**
   * An entity with an assigned key may be new, so only a null version tells Hibernate that it is.
   */
  private static void warnOfAPrimitiveVersion(GeneratorCreationContext context) {
    PersistentClass entity = context.getPersistentClass();
    Property version = entity == null ? null : entity.getVersion();
    if (entity != null
        && version != null
        && Objects.equals(context.getProperty(), entity.getIdentifierProperty())
        && version.getGetter(entity.getMappedClass()).getReturnTypeClass().isPrimitive()) {
      LOG.log(
          System.Logger.Level.WARNING,
          "The @Version "
              + entity.getClassName()
              + "."
              + version.getName()
              + " is a primitive, so saving an entity whose row was deleted will insert it again."
              + " Make it a Long, Integer or Short, and that save throws.");
    }
  }

  private static boolean isEmbedded(Member member, GeneratorCreationContext context) {
    PersistentClass entity = context.getPersistentClass();
    return entity == null || !member.getDeclaringClass().isAssignableFrom(entity.getMappedClass());
  }

  private static boolean isEmbeddedOutsideTheKey(Member member, GeneratorCreationContext context) {
    if (context.getProperty() == null || !isEmbedded(member, context)) {
      return false;
    }
    Value value = context.getProperty().getValue();
    PrimaryKey key = value.getTable().getPrimaryKey();
    return key != null && !key.getColumns().containsAll(value.getColumns());
  }

  /** In a generic superclass the member's type is a variable, which the entity's class settles. */
  private static Class<?> typeOf(Member member, GeneratorCreationContext context) {
    PersistentClass entity = context.getPersistentClass(); // Null for a part of a composite key.
    Class<?> owner = entity == null ? member.getDeclaringClass() : entity.getMappedClass();
    return Members.resolve(Members.typeOf(member), owner);
  }

  @Override
  public Object generate(
      SharedSessionContractImplementor session,
      @Nullable Object owner,
      @Nullable Object current,
      EventType event) {
    return keepOrGenerate(key && UnsetIds.isZero(type, current) ? null : current);
  }

  Object keepOrGenerate(@Nullable Object current) {
    return isUnset(current) ? requireNonNull(generator).nextId() : requireNonNull(current);
  }

  boolean isUnset(@Nullable Object value) {
    return UnsetIds.isUnset(type, value);
  }

  boolean isText() {
    WrapperType wrapper = WrapperType.find(type);
    return (wrapper == null ? type : wrapper.valueType()) == String.class;
  }

  boolean isPrimitive() {
    return type.isPrimitive();
  }

  /**
   * If false, Hibernate treats the key like one from its own generators, and passes no current
   * value.
   */
  @Override
  public boolean allowAssignedIdentifiers() {
    return assignable;
  }

  /** Hibernate 7 would otherwise silently drop an update of the column. */
  @Override
  public boolean allowMutation() {
    return true;
  }

  @Override
  public EnumSet<EventType> getEventTypes() {
    return EnumSet.of(EventType.INSERT);
  }
}
