package dev.idgen.internal.persistence.hibernate;

import static java.util.Objects.requireNonNull;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdGenerator;
import jakarta.persistence.GeneratedValue;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.EnumSet;
import java.util.Objects;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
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
import org.springframework.core.ResolvableType;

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
  private static final Log LOG = LogFactory.getLog(HibernateIdGenerator.class);

  /** The way to an application context's generators. */
  @FunctionalInterface
  public interface Source {
    IdGenerator<?> generatorFor(Annotation annotation, Class<?> type, String attribute);
  }

  private transient @Nullable IdGenerator<?> generator;
  private boolean primitive;

  @Override
  @SuppressWarnings({"deprecation", "removal"}) // The one hook that both 6.6 and 7 call.
  public void initialize(Annotation annotation, Member member, GeneratorCreationContext context) {
    String attribute = member.getDeclaringClass().getName() + "." + member.getName();
    String name = "@" + annotation.annotationType().getSimpleName();
    if (((AnnotatedElement) member).isAnnotationPresent(GeneratedValue.class)) {
      throw new IdConfigurationException(
          attribute + " has both " + name + " and @GeneratedValue.", "Remove @GeneratedValue.");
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
    warnOfAPrimitiveVersion(context);
    Class<?> type = typeOf(member, context);
    primitive = type.isPrimitive();
    Object setting =
        context
            .getServiceRegistry()
            .requireService(ConfigurationService.class)
            .getSettings()
            .get(SOURCE);
    generator =
        setting instanceof Source source
            ? source.generatorFor(annotation, type, attribute)
            : unwired(name + " is on " + attribute);
  }

  /**
   * Tools, such as Spring's AOT processing, build a unit only to read its model, so only an insert
   * fails.
   */
  private static IdGenerator<?> unwired(String subject) {
    return () -> {
      throw new IdConfigurationException(
          subject + ", but idgen is not configured for its persistence unit.",
          "Create the unit with a LocalContainerEntityManagerFactoryBean bean, in a context that"
              + " has IdgenAutoConfiguration.");
    };
  }

  /** A key that is set may be new, so only a null version tells Hibernate that an entity is. */
  private static void warnOfAPrimitiveVersion(GeneratorCreationContext context) {
    PersistentClass entity = context.getPersistentClass();
    Property version = entity == null ? null : entity.getVersion();
    if (entity != null
        && version != null
        && Objects.equals(context.getProperty(), entity.getIdentifierProperty())
        && version.getGetter(entity.getMappedClass()).getReturnTypeClass().isPrimitive()) {
      LOG.warn(
          "The @Version "
              + entity.getClassName()
              + "."
              + version.getName()
              + " is a primitive, so saving an entity whose row was deleted will insert it again."
              + " Make it a Long, Integer or Short, and that save throws.");
    }
  }

  private static boolean isEmbeddedOutsideTheKey(Member member, GeneratorCreationContext context) {
    PersistentClass entity = context.getPersistentClass();
    if (context.getProperty() == null
        || (entity != null
            && member.getDeclaringClass().isAssignableFrom(entity.getMappedClass()))) {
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
    ResolvableType type =
        member instanceof Field field
            ? ResolvableType.forField(field, owner)
            : ResolvableType.forMethodReturnType((Method) member, owner);
    return type.toClass();
  }

  @Override
  public Object generate(
      SharedSessionContractImplementor session,
      @Nullable Object owner,
      @Nullable Object current,
      EventType event) {
    return keepOrMake(current);
  }

  Object keepOrMake(@Nullable Object current) {
    return isUnset(current) ? requireNonNull(generator).nextId() : requireNonNull(current);
  }

  boolean isUnset(@Nullable Object value) {
    return value == null || (primitive && value.equals(0L));
  }

  @Override
  public boolean allowAssignedIdentifiers() {
    return true;
  }

  /** Hibernate 7 would otherwise drop an update of the column in silence. */
  @Override
  public boolean allowMutation() {
    return true;
  }

  @Override
  public EnumSet<EventType> getEventTypes() {
    return EnumSet.of(EventType.INSERT);
  }
}
