package dev.idgen.internal.persistence.hibernate.type;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.PublicIdForm;
import jakarta.persistence.Convert;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.List;
import java.util.stream.Stream;
import org.hibernate.annotations.TenantId;
import org.hibernate.boot.Metadata;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Value;
import org.hibernate.type.BasicType;

/** Refuses a unit in which an attribute has a {@link PublicId} that would not be converted. */
public final class PublicIdMappings {
  private PublicIdMappings() {}

  public static void check(Metadata metadata) {
    for (PersistentClass entity : metadata.getEntityBindings()) {
      if (entity.getClassName() != null) {
        Class<?> owner = entity.getMappedClass();
        Stream.concat(
                Stream.ofNullable(entity.getIdentifierProperty()),
                entity.getPropertyClosure().stream())
            .forEach(property -> check(owner, property));
        if (entity.getIdentifier() instanceof Component key && !entity.hasIdentifierProperty()) {
          key.getProperties().forEach(property -> check(owner, property));
        }
      }
    }
  }

  private static void check(Class<?> owner, Property property) {
    Value value = PublicIdBinder.valueOf(property);
    if (value instanceof Component parts && !parts.isDynamic()) {
      parts.getProperties().forEach(part -> check(parts.getComponentClass(), part));
    }
    List<AnnotatedElement> declarations = Members.declarationsOf(owner, property.getName());
    if (declarations.stream().noneMatch(each -> each.isAnnotationPresent(PublicId.class))) {
      return;
    }
    String where = owner.getName() + "." + property.getName();
    Type declared = typeOf(declarations.get(0));
    boolean elements = property.getValue() instanceof Collection;
    if (Members.resolve(declared, owner) != String.class) {
      PublicIdForm.requireText(declared, where);
      if (!elements) {
        throw refusal(where, "in an array column", "Use a typed ID, or an @ElementCollection.");
      }
    }
    if (declarations.stream().anyMatch(PublicIdMappings::hasItsOwnType)) {
      throw refusal(where, "beside @Convert or @TenantId", "Use a typed ID.");
    }
    if (!(value instanceof BasicValue
        && value.getType() instanceof BasicType<?> type
        && type.getJavaTypeDescriptor() instanceof IdJavaType)) {
      throw refusal(
          where,
          "where it stands",
          "Put the annotation on the field if @Id is on a field, and otherwise on the getter. In"
              + " Kotlin, write @field:PublicId. If it is there already, use a typed ID.");
    }
    // A column's digits could not be told from a client's.
    if (!type.getJdbcType().isNumber()) {
      throw refusal(where, "in a column that is not numeric", "Use a typed ID.");
    }
  }

  private static boolean hasItsOwnType(AnnotatedElement member) {
    return member.isAnnotationPresent(Convert.class) || member.isAnnotationPresent(TenantId.class);
  }

  private static Type typeOf(AnnotatedElement declaration) {
    return declaration instanceof Parameter parameter
        ? parameter.getParameterizedType()
        : Members.typeOf((Member) declaration);
  }

  private static IdConfigurationException refusal(String where, String how, String remedy) {
    return new IdConfigurationException(
        "Hibernate cannot convert the @PublicId on %s %s.".formatted(where, how), remedy);
  }
}
