package dev.idgen.internal.persistence.hibernate.type;

import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import jakarta.persistence.Embeddable;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.hibernate.boot.model.TypeContributions;
import org.hibernate.boot.model.TypeContributor;
import org.hibernate.boot.registry.classloading.spi.ClassLoaderService;
import org.hibernate.boot.registry.classloading.spi.ClassLoadingException;
import org.hibernate.boot.spi.MetadataBuilderImplementor;
import org.hibernate.service.ServiceRegistry;
import org.hibernate.type.spi.TypeConfiguration;

/**
 * Contributes the types of each wrapper that a persistence unit's managed classes use.
 *
 * <p>Hibernate's JPA bootstrap calls it twice. Only the first call shows the names of the managed
 * classes. Only the second may load them, because runtime enhancement is set up in between.
 */
public final class WrapperTypeContributor implements TypeContributor {
  private List<String> managedClassNames = List.of();

  @Override
  public void contribute(TypeContributions types, ServiceRegistry services) {
    if (types instanceof MetadataBuilderImplementor builder) {
      managedClassNames =
          builder.getBootstrapContext().getScanEnvironment().getExplicitlyListedClassNames();
      return;
    }
    ClassLoaderService loader = services.requireService(ClassLoaderService.class);
    Set<Class<?>> used = new HashSet<>();
    for (String name : managedClassNames) {
      try {
        addAttributeTypes(loader.classForName(name), used);
      } catch (ClassLoadingException e) {
        // The list may also name packages. Hibernate reports a class that is missing.
      }
    }
    for (Class<?> type : used) {
      if (WrapperType.isWrapper(type) && !type.isAnnotationPresent(Embeddable.class)) {
        IdJavaType<?> javaType = UnitKeys.of(services).forWrapper(type);
        types.contributeJavaType(javaType);
        TypeConfiguration configuration = types.getTypeConfiguration();
        configuration
            .getBasicTypeRegistry()
            .register(new WrapperBasicType<>(javaType, configuration), type.getName());
      }
    }
  }

  /** Includes type arguments, as of a collection, and the attributes of embeddables. */
  private static void addAttributeTypes(Class<?> owner, Set<Class<?>> found) {
    List<Class<?>> types =
        Stream.<Member>concat(
                Members.fields(owner),
                Members.methods(owner)
                    .filter(
                        each -> each.getName().startsWith("get") && each.getParameterCount() == 0))
            .filter(member -> !Modifier.isStatic(member.getModifiers()))
            .flatMap(member -> Members.classesIn(Members.typeOf(member), owner))
            .toList();
    for (Class<?> type : types) {
      if (found.add(type) && type.isAnnotationPresent(Embeddable.class)) {
        addAttributeTypes(type, found);
      }
    }
  }
}
