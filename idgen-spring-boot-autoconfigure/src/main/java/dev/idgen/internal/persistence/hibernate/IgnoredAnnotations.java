package dev.idgen.internal.persistence.hibernate;

import jakarta.persistence.metamodel.ManagedType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.hibernate.annotations.ValueGenerationType;
import org.springframework.util.ReflectionUtils;

/** Warns of the ID annotations in a unit's classes for which Hibernate has created no generator. */
final class IgnoredAnnotations {
  private static final Log LOG = LogFactory.getLog(IgnoredAnnotations.class);

  private IgnoredAnnotations() {}

  static void report(Collection<? extends ManagedType<?>> types, Set<Member> generated) {
    Set<String> attributes =
        generated.stream().map(IgnoredAnnotations::attributeOf).collect(Collectors.toSet());
    List<String> ignored =
        types.stream()
            .flatMap(type -> annotatedMembers(type.getJavaType()).stream())
            .filter(member -> !attributes.contains(attributeOf(member)))
            .map(member -> member.getDeclaringClass().getName() + "." + member.getName())
            .distinct()
            .sorted()
            .toList();
    if (!ignored.isEmpty()) {
      LOG.warn(
          "Hibernate ignores the ID annotations on "
              + ignored
              + ". It reads an annotation only on a persistent attribute, on the field if @Id is on"
              + " a field and on the getter if @Id is on a getter, and never in an"
              + " @ElementCollection. Move the annotation, or call a generator bean.");
    }
  }

  private static List<Member> annotatedMembers(Class<?> type) {
    List<Member> members = new ArrayList<>();
    ReflectionUtils.doWithFields(type, members::add, IgnoredAnnotations::hasIdAnnotation);
    ReflectionUtils.doWithMethods(
        type, members::add, method -> !method.isBridge() && hasIdAnnotation(method));
    return members;
  }

  private static boolean hasIdAnnotation(AnnotatedElement element) {
    return Stream.of(element.getAnnotations())
        .map(annotation -> annotation.annotationType().getAnnotation(ValueGenerationType.class))
        .anyMatch(type -> type != null && type.generatedBy() == HibernateIdGenerator.class);
  }

  /** A field and its getter have the same result, because records and Lombok annotate both. */
  private static String attributeOf(Member member) {
    String name =
        member instanceof Method
            ? member.getName().replaceFirst("^[gs]et(?=\\p{Lu})", "")
            : member.getName();
    return member.getDeclaringClass().getName() + "." + name.toLowerCase(Locale.ROOT);
  }
}
