package dev.idgen.internal.wrapper;

import java.util.List;
import org.springframework.beans.factory.BeanClassLoaderAware;
import org.springframework.util.ClassUtils;

/**
 * The wrapper types in the application's packages, for frameworks that need them listed up front.
 * {@link WrapperTypeScanner} defines this bean.
 */
public final class WrapperTypes implements BeanClassLoaderAware {
  private final List<String> classNames;
  private List<WrapperType> types = List.of();

  /** Takes names, because AOT-generated code cannot refer to a class that is not public. */
  public WrapperTypes(List<String> classNames) {
    this.classNames = classNames;
  }

  @Override
  public void setBeanClassLoader(ClassLoader loader) {
    types =
        classNames.stream()
            .map(name -> WrapperType.of(ClassUtils.resolveClassName(name, loader)))
            .toList();
  }

  public List<WrapperType> all() {
    return types;
  }
}
