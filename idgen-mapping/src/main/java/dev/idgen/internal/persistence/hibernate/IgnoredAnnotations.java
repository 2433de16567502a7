package dev.idgen.internal.persistence.hibernate;

import dev.idgen.internal.wrapper.Members;
import jakarta.persistence.metamodel.ManagedType;
import java.lang.annotation.Annotation;
import java.lang.reflect.Member;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import org.hibernate.annotations.ValueGenerationType;

/** Warns of the ID annotations in a unit's classes for which Hibernate has created no generator. */
final class IgnoredAnnotations {
  private static final System.Logger LOG = System.getLogger(IgnoredAnnotations.class.getName());

  private IgnoredAnnotations() {}

  static void report(Collection<? extends ManagedType<?>> types, Set<Member> generated) {
    Set<String> attributes =
        generated.stream().map(IgnoredAnnotations::attributeOf).collect(Collectors.toSet());
    List<String> ignored =
        types.stream()
            .flatMap(
                type ->
                    Members.annotated(type.getJavaType(), IgnoredAnnotations::generates).stream())
            .map(Members.Annotated::member)
            .filter(member -> !attributes.contains(attributeOf(member)))
            .map(Members::nameOf)
            .distinct()
            .sorted()
            .toList();
    if (!ignored.isEmpty()) {
      LOG.log(
          System.Logger.Level.WARNING,
          "Hibernate ignores the ID annotations on "
              + ignored
              + ". It reads an annotation only on a persistent attribute, on the field if @Id is on"
              + " a field and on the getter if @Id is on a getter, and never in an"
              + " @ElementCollection. Move the annotation, or call a generator bean.");
    }
  }

  private static boolean generates(Class<? extends Annotation> annotation) {
    ValueGenerationType type = annotation.getAnnotation(ValueGenerationType.class);
    return type != null && type.generatedBy() == HibernateIdGenerator.class;
  }

  /** A field and its getter have the same result, because records and Lombok annotate both. */
  private static String attributeOf(Member member) {
    String name = Members.propertyOf(member).toLowerCase(Locale.ROOT);
    return member.getDeclaringClass().getName() + "." + name;
  }
}
