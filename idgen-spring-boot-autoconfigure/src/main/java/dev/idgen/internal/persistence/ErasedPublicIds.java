package dev.idgen.internal.persistence;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.scan.KotlinValueClasses;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import java.util.List;

/**
 * Refuses a stored attribute whose public ID is a Kotlin value class. Its field is a plain string,
 * into which a data layer would read the column's digits.
 */
public final class ErasedPublicIds {
  private ErasedPublicIds() {}

  public static void refuse(AnnotatedTypes types, List<DataLayer> layers) {
    if (types.wrappers().stream().noneMatch(each -> KotlinValueClasses.isOne(each.type()))) {
      return;
    }
    for (Class<?> type : types.others()) {
      if (layers.stream().anyMatch(layer -> layer.stores(type))) {
        KotlinValueClasses.propertiesOf(type)
            .forEach((name, declared) -> check(type, name, declared));
      }
    }
  }

  private static void check(Class<?> owner, String name, Class<?> declared) {
    if (WrapperType.isPublic(declared)
        && Members.fields(owner)
            .anyMatch(field -> field.getName().equals(name) && field.getType() == String.class)
        && Members.declarationsOf(owner, name).stream()
            .noneMatch(each -> each.isAnnotationPresent(PublicId.class))) {
      throw new IdConfigurationException(
          "%s.%s is stored as a plain String, because Kotlin erases the value class %s."
              .formatted(owner.getName(), name, declared.getSimpleName()),
          "Make %s a data class. In JPA, you can instead add @field:PublicId(\"%s\") to the attribute."
              .formatted(declared.getSimpleName(), WrapperType.of(declared).publicIdPrefix()));
    }
  }
}
