package dev.idgen.api;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.lang.annotation.Retention;
import java.lang.annotation.Target;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.Comparator;
import java.util.stream.Stream;

/** The public types outside the packages named "internal", in every published module. */
final class JavaApi {
  private JavaApi() {}

  static void addTo(Listing listing) {
    publishedClasses()
        .filter(type -> !type.getPackageName().contains(".internal"))
        .<Class<?>>map(JavaClass::reflect)
        .filter(JavaApi::isPublic)
        .forEach(
            type ->
                listing.add(
                    type.toGenericString()
                        .replaceAll("public |abstract |static |sealed ", "")
                        .transform(heading -> isSealed(type) ? "sealed " + heading : heading),
                    Stream.concat(
                        type.isAnnotation() ? placement(type) : supertypes(type), members(type))));
  }

  static Stream<JavaClass> publishedClasses() {
    return new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .withImportOption(
                location -> !location.contains("/servers/") && !location.contains("-tests.jar"))
            .importPackages("dev.idgen")
            .stream()
            .sorted(Comparator.comparing(JavaClass::getName));
  }

  /** Drops the packages, but for an internal one. */
  static String shorten(String signature) {
    return signature.contains(".internal.")
        ? signature
        : signature.replaceAll("([a-z][a-z0-9]*\\.)+(?=[A-Z])", "");
  }

  private static boolean isPublic(Class<?> type) {
    return type == null
        || (Modifier.isPublic(type.getModifiers()) && isPublic(type.getEnclosingClass()));
  }

  private static boolean isSealed(Class<?> type) {
    return type.isSealed() && !type.isEnum();
  }

  private static Stream<String> placement(Class<?> annotation) {
    return Stream.concat(
        Stream.of("@Retention " + annotation.getAnnotation(Retention.class).value()),
        Stream.of(annotation.getAnnotation(Target.class).value()).map(each -> "@Target " + each));
  }

  private static Stream<String> supertypes(Class<?> type) {
    return Stream.concat(
            Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
        .map(Type::getTypeName)
        .filter(name -> !name.matches("java.lang.(Object|Record|Enum.*)"))
        .map(name -> ": " + shorten(name));
  }

  private static Stream<String> members(Class<?> type) {
    return Stream.concat(
            Stream.of(type.getDeclaredFields()).map(Field::toGenericString),
            Stream.<Executable>concat(
                    Stream.of(type.getDeclaredConstructors()), Stream.of(type.getDeclaredMethods()))
                .filter(method -> !method.isSynthetic())
                .map(JavaApi::signature))
        .filter(member -> member.matches("(public|protected) .*"))
        .map(
            member ->
                shorten(member.replace(type.getName() + ".", ""))
                    .replaceAll("public |final |synchronized ", ""));
  }

  private static String signature(Executable member) {
    return member instanceof Method element && element.getDefaultValue() != null
        ? element.toGenericString().replace("abstract ", "")
            + " default "
            + (element.getDefaultValue() instanceof String text
                ? '"' + text + '"'
                : element.getDefaultValue())
        : member.toGenericString();
  }
}
