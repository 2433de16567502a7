package dev.idgen.internal.text;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.idgen.annotation.PublicId;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * The names under which a class may hold a {@link PublicId}, wherever in its hierarchy the
 * annotation is, and under any naming strategy. Jackson and Spring each look in fewer places.
 */
public final class PublicIdNames {
  private record Member(AnnotatedElement element, String name, Class<?> type) {
    Member {
      name = letters(name);
      type = ClassUtils.resolvePrimitiveIfNecessary(type);
    }

    boolean isAnnotated() {
      return element.isAnnotationPresent(PublicId.class);
    }

    boolean hasNamesakeIn(List<Member> others) {
      return others.stream().anyMatch(other -> other.name.equals(name));
    }
  }

  private final List<Member> fields = new ArrayList<>();
  private final List<Member> accessors = new ArrayList<>();
  private final List<Member> parameters = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  public PublicIdNames(Class<?> type) {
    ReflectionUtils.doWithFields(
        type, field -> fields.add(new Member(field, field.getName(), field.getType())));
    ReflectionUtils.doWithMethods(type, this::collect);
    ClassUtils.getAllInterfacesForClassAsSet(type)
        .forEach(owner -> ReflectionUtils.doWithMethods(owner, this::collect));
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      // The JDK cannot match annotations to parameters where a local class captures variables.
      if (constructor.getParameterAnnotations().length == constructor.getParameterCount()) {
        for (Parameter parameter : constructor.getParameters()) {
          parameters.add(new Member(parameter, parameter.getName(), parameter.getType()));
        }
      }
    }
    Stream.of(fields, accessors, parameters)
        .flatMap(List::stream)
        .filter(Member::isAnnotated)
        .forEach(this::add);
    fields.stream().filter(Member::isAnnotated).forEach(this::addOtherSpellings);
  }

  public boolean isEmpty() {
    return names.isEmpty();
  }

  public boolean contains(String property) {
    return names.contains(letters(property));
  }

  private void collect(Method method) {
    String name = method.getName().replaceFirst("^[gs]et(?=\\p{Lu})", "");
    if (method.getParameterCount() == 1 && method.getName().startsWith("set")) {
      Parameter value = method.getParameters()[0];
      accessors.add(new Member(method, name, value.getType()));
      accessors.add(new Member(value, name, value.getType()));
    } else if (method.getParameterCount() == 0 || method.isAnnotationPresent(PublicId.class)) {
      accessors.add(new Member(method, name, method.getReturnType()));
    }
  }

  /** A field {@code mId} that nothing is named after may be behind a fieldless {@code getId()}. */
  private void addOtherSpellings(Member field) {
    int modifiers = ((Field) field.element).getModifiers();
    if (!Modifier.isPublic(modifiers) && !field.hasNamesakeIn(accessors)) {
      addFieldless(accessors, field.type);
    }
    if (Modifier.isFinal(modifiers) && !field.hasNamesakeIn(parameters)) {
      addFieldless(parameters, field.type);
    }
  }

  private void addFieldless(List<Member> members, Class<?> type) {
    members.stream()
        .filter(member -> member.type == type && !member.hasNamesakeIn(fields))
        .forEach(this::add);
  }

  private void add(Member member) {
    names.add(member.name);
    JsonProperty renamed = member.element.getAnnotation(JsonProperty.class);
    if (renamed != null) {
      names.add(letters(renamed.value()));
    }
  }

  private static String letters(String name) {
    return name.toLowerCase(Locale.ROOT).replaceAll("[_.-]", "");
  }
}
