package dev.idgen.internal.scan;

import dev.idgen.internal.wrapper.WrapperType;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanClassLoaderAware;
import org.springframework.util.ClassUtils;

/**
 * The classes in the application's packages that use idgen's annotations. {@link AnnotationScanner}
 * defines this bean.
 */
public final class AnnotatedTypes implements BeanClassLoaderAware {
  private final List<String> wrapperNames;
  private final List<String> otherNames;
  private List<WrapperType> wrappers = List.of();
  private @Nullable ClassLoader loader;

  /** Takes names, because AOT-generated code cannot refer to a class that is not public. */
  public AnnotatedTypes(List<String> wrapperNames, List<String> otherNames) {
    this.wrapperNames = wrapperNames;
    this.otherNames = otherNames;
  }

  @Override
  public void setBeanClassLoader(ClassLoader loader) {
    this.loader = loader;
    wrappers =
        wrapperNames.stream()
            .map(name -> WrapperType.of(ClassUtils.resolveClassName(name, loader)))
            .toList();
  }

  /** Returns the typed IDs, for frameworks that need them listed up front. */
  public List<WrapperType> wrappers() {
    return wrappers;
  }

  /**
   * Loads the other classes. Hibernate cannot enhance an entity that is loaded before it starts.
   */
  public List<Class<?>> others() {
    return otherNames.stream()
        .filter(name -> ClassUtils.isPresent(name, loader))
        .<Class<?>>map(name -> ClassUtils.resolveClassName(name, loader))
        .toList();
  }
}
