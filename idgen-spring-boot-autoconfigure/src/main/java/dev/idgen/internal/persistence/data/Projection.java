package dev.idgen.internal.persistence.data;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.core.GenericTypeResolver;
import org.springframework.core.annotation.MergedAnnotation;
import org.springframework.core.annotation.MergedAnnotations;

/**
 * An entity, and a class or interface that Spring Data fills from its columns. The view does not
 * pass through the entity, so a public ID of another type there would hold the number.
 */
record Projection(Class<?> entity, Class<?> view) {

  /** Throws {@link IdConfigurationException} if the view would hold such a number. */
  void check() {
    check(new HashSet<>());
  }

  private void check(Set<Projection> seen) {
    if (view.isAssignableFrom(entity)
        || entity.getClassLoader() == null
        || view.getClassLoader() == null
        || !seen.add(this)) {
      return;
    }
    List<Property> columns = Property.of(entity, "").toList();
    for (Property shown : Property.of(view, "").toList()) {
      Stream.concat(
              columns.stream().filter(shown::inheritsColumnOf),
              columns.stream().filter(shown::sharesColumnWith))
          .findFirst()
          .ifPresent(stored -> check(stored, shown, seen));
    }
  }

  private static void check(Property stored, Property shown, Set<Projection> seen) {
    boolean raw = shown.type.getClassLoader() == null || Map.class.isAssignableFrom(shown.type);
    if (shown.type != stored.type
        && (raw
            ? holdsPublicId(stored.type, new HashSet<>())
            : WrapperType.isPublic(stored.type))) {
      throw new IdConfigurationException(
          "The projection %s would show the number of a public ID in %s."
              .formatted(Members.nameOf(shown.member), Members.nameOf(stored.member)),
          "Declare it as %s, not %s. If a query of yours puts another value there, rename it."
              .formatted(stored.type.getSimpleName(), shown.type.getSimpleName()));
    }
    new Projection(stored.type, shown.type).check(seen);
  }

  private static boolean holdsPublicId(Class<?> type, Set<Class<?>> seen) {
    return WrapperType.isPublic(type)
        || (type.getClassLoader() != null
            && seen.add(type)
            && Property.of(type, "").anyMatch(each -> holdsPublicId(each.type, seen)));
  }

  /**
   * @param type the member's class, or that of the values in its collection, map or optional
   * @param prefix what the embedding properties put before its column's name
   */
  private record Property(Member member, Class<?> type, String prefix) {

    /** Returns a type's properties, and those that it embeds. */
    static Stream<Property> of(Class<?> owner, String prefix) {
      Stream<? extends Member> members =
          owner.isInterface()
              ? Stream.of(owner.getMethods())
                  .filter(getter -> Modifier.isAbstract(getter.getModifiers()))
                  .filter(getter -> !getter.isAnnotationPresent(Value.class))
              : Members.fields(owner).filter(field -> !Modifier.isStatic(field.getModifiers()));
      return members
          .map(member -> new Property(member, elementOf(member, owner), prefix))
          .flatMap(property -> Stream.concat(Stream.of(property), property.embedded()));
    }

    private static Class<?> elementOf(Member member, Class<?> owner) {
      Type type = GenericTypeResolver.resolveType(Members.typeOf(member), owner);
      return Members.classesIn(type, owner).reduce((a, b) -> b).orElseThrow();
    }

    private Stream<Property> embedded() {
      return annotation("Embedded|Unwrapped").stream()
          .flatMap(embedding -> of(type, prefix + embedding.getString("prefix")));
    }

    boolean inheritsColumnOf(Property stored) {
      return name().equals(stored.name()) && namedColumn().isEmpty();
    }

    /** MongoDB stores any key as {@code _id}. */
    boolean sharesColumnWith(Property stored) {
      return column().equals(stored.column()) || (isKey() && stored.isKey());
    }

    private boolean isKey() {
      return column().equals("id") || annotation("Id").isPresent();
    }

    private String name() {
      return prefix + Members.propertyOf(member);
    }

    /** Leaves out what naming strategies vary. */
    private String column() {
      return namedColumn().orElse(name()).replace("_", "").toLowerCase(Locale.ROOT);
    }

    private Optional<String> namedColumn() {
      return annotation("Column|Field")
          .map(named -> named.getString("value"))
          .filter(column -> !column.isEmpty())
          .map(prefix::concat);
    }

    /** Finds an annotation of any Spring Data module, since each module is optional. */
    private Optional<MergedAnnotation<?>> annotation(String simpleNames) {
      String pattern = "org\\.springframework\\.data\\..*\\.(" + simpleNames + ")";
      return MergedAnnotations.from((AnnotatedElement) member).stream()
          .filter(found -> found.getType().getName().matches(pattern))
          .findFirst()
          .map(found -> found);
    }
  }
}
