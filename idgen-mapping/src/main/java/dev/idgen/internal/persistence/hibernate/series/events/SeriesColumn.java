package dev.idgen.internal.persistence.hibernate.series.events;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.SeriesNumber;
import dev.idgen.internal.Messages;
import dev.idgen.internal.persistence.hibernate.series.SeriesGenerator;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesCatalog;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.time.temporal.TemporalAccessor;
import java.util.Set;
import java.util.UUID;
import org.hibernate.annotations.TenantId;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.metamodel.mapping.BasicValuedModelPart;
import org.hibernate.metamodel.mapping.EntityValuedModelPart;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.metamodel.mapping.ModelPart;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.type.SqlTypes;
import org.hibernate.type.descriptor.java.JavaType;
import org.hibernate.type.descriptor.jdbc.JdbcType;
import org.jspecify.annotations.Nullable;

/** An attribute with {@link SeriesNumber}, and the attributes that select its counter. */
final class SeriesColumn {
  private static final Set<Class<?>> DATES =
      Set.of(
          LocalDate.class,
          LocalDateTime.class,
          Instant.class,
          OffsetDateTime.class,
          ZonedDateTime.class);

  final Series series;
  final AttributeMapping attribute;
  final SeriesGenerator generator;
  private final String name;
  private final @Nullable AttributeMapping scope;
  private final boolean scopeIsTenant;
  private final @Nullable AttributeMapping date;

  /** Throws if the annotation cannot work. */
  SeriesColumn(EntityPersister entity, Members.Annotated annotated, SeriesCatalog catalog) {
    SeriesNumber annotation = (SeriesNumber) annotated.annotation();
    name = "@SeriesNumber on " + Members.nameOf(annotated.member());
    attribute = entity.findAttributeMapping(Members.propertyOf(annotated.member()));
    if (attribute == null || !(attribute.getGenerator() instanceof SeriesGenerator own)) {
      throw refusal(
          "is on the key, or where Hibernate does not read it",
          "Put it on a persistent attribute other than the key: on the field if @Id is on a field,"
              + " and on the getter if @Id is on a getter.");
    }
    generator = own;
    if (typeOf(attribute) != String.class
        || !entity.getPropertyInsertability()[attribute.getStateArrayPosition()]) {
      throw refusal(
          "is not on a String that is inserted", "Make it a String, with an insertable column.");
    }
    series = catalog.named(annotation.value());
    scope = sibling(entity, "scope", annotation.scope());
    scopeIsTenant =
        Members.annotated(entity.getMappedClass(), TenantId.class::equals).stream()
            .anyMatch(each -> Members.propertyOf(each.member()).equals(annotation.scope()));
    date = sibling(entity, "date", annotation.date());
    checkScope();
    checkDate();
  }

  private @Nullable AttributeMapping sibling(EntityPersister entity, String role, String property) {
    if (property.isEmpty()) {
      return null;
    }
    AttributeMapping found = entity.findAttributeMapping(property);
    if (found == null) {
      throw refusal(
          "has the %s %s, which is no attribute outside the key"
              .formatted(role, Messages.quote(property)),
          "Check the name. To use a part of the key, copy it to an attribute of its own.");
    }
    return found;
  }

  private void checkScope() {
    if (scope == null && series.definition().pattern().contains("{scope}")) {
      throw refusal("has no scope, but its pattern has {scope}", "Name the attribute in 'scope'.");
    }
    if (scope != null
        && isPublicId(columnOf(scope))
        && series.definition().pattern().contains("{scope}")) {
      throw refusal(
          "has a public ID as its scope, whose hidden number {scope} would print",
          "Remove {scope} from the pattern, or use another attribute, such as a short name.");
    }
    if (scope != null && textTypeOf(columnOf(scope)) == null) {
      throw refusal(
          "has a scope of the type " + typeOf(scope).getName() + ", which has no lasting text",
          "Use a text, a whole number, a UUID, an enum, a typed ID, or an association with such a"
              + " key.");
    }
  }

  private static boolean isPublicId(ModelPart column) {
    WrapperType wrapper = WrapperType.find(typeOf(column));
    return wrapper != null
        ? wrapper.publicIdPrefix() != null
        : typeOf(column) == String.class && textTypeOf(column) == Long.class;
  }

  private void checkDate() {
    if (date != null && !DATES.contains(typeOf(date))) {
      throw refusal(
          "has a date of the type " + typeOf(date).getName(),
          "Use a LocalDate, LocalDateTime, Instant, OffsetDateTime or ZonedDateTime.");
    }
    if (date != null && date.getGenerator() != null && date.getGenerator().generatesOnInsert()) {
      throw refusal(
          "has a date that Hibernate generates only after the number is taken",
          "Leave out 'date' to use today's, or set the attribute before the insert.");
    }
  }

  /** Returns the view that an entity takes its number from. */
  Series seriesOf(Object entity, SharedSessionContractImplementor session) {
    Series scoped = scope == null ? series : series.in(scopeOf(scope, entity, session));
    if (date == null || !(date.getValue(entity) instanceof TemporalAccessor value)) {
      return scoped;
    }
    return value instanceof LocalDate || value instanceof LocalDateTime
        ? scoped.on(LocalDate.from(value))
        : scoped.at(Instant.from(value));
  }

  /**
   * Returns an enum's name, and otherwise what the column holds. That outlasts a change to {@code
   * toString()}, and a new key for public IDs.
   */
  @SuppressWarnings("unchecked")
  private String scopeOf(
      AttributeMapping scope, Object entity, SharedSessionContractImplementor session) {
    Object value = scope.getValue(entity);
    if (value == null && scopeIsTenant) {
      value = session.getTenantIdentifierValue(); // Hibernate copies it only as it inserts.
    }
    if (value != null && scope instanceof EntityValuedModelPart association) {
      value = association.getEntityMappingType().getIdentifierMapping().getIdentifier(value);
    }
    if (value == null) {
      throw refusal(
          "has no scope, because '" + scope.getAttributeName() + "' is null",
          "Set it before the entity is inserted.");
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    ModelPart column = columnOf(scope);
    JdbcMapping mapping = column.getSingleJdbcMapping();
    return ((JavaType<Object>) mapping.getJdbcJavaType())
        .unwrap(mapping.convertToRelationalValue(value), textTypeOf(column), session)
        .toString();
  }

  private static ModelPart columnOf(AttributeMapping scope) {
    return scope instanceof EntityValuedModelPart association
        ? association.getEntityMappingType().getIdentifierMapping()
        : scope;
  }

  /** Returns the type as which a column's value has one text, if there is any. */
  private static @Nullable Class<?> textTypeOf(ModelPart column) {
    if (!(column instanceof BasicValuedModelPart) || typeOf(column).isArray()) {
      return null;
    }
    JdbcType stored = column.getSingleJdbcMapping().getJdbcType();
    if (stored.isString() || typeOf(column).isEnum()) {
      return String.class;
    }
    if (stored.isInteger()) {
      return Long.class;
    }
    return stored.isBinary() || stored.getDefaultSqlTypeCode() == SqlTypes.UUID ? UUID.class : null;
  }

  private static Class<?> typeOf(ModelPart part) {
    return part.getJavaType().getJavaTypeClass();
  }

  private IdConfigurationException refusal(String problem, String remedy) {
    return new IdConfigurationException(name + " " + problem + ".", remedy);
  }
}
