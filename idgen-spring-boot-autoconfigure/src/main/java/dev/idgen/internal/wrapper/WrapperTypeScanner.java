package dev.idgen.internal.wrapper;

import dev.idgen.annotation.IdWrapper;
import java.util.List;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.beans.factory.annotation.AnnotatedBeanDefinition;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.core.type.filter.AnnotationTypeFilter;

/**
 * Scans the auto-configuration packages for {@link IdWrapper} types, and defines the {@link
 * WrapperTypes} bean. With AOT it runs at build time only, and the generated bean definition holds
 * the result.
 */
public final class WrapperTypeScanner
    implements BeanDefinitionRegistryPostProcessor, BeanFactoryInitializationAotProcessor {
  private static final String BEAN = "idgenWrapperTypes";

  private final ApplicationContext context;

  public WrapperTypeScanner(ApplicationContext context) {
    this.context = context;
  }

  @Override
  public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
    registry.registerBeanDefinition(
        BEAN,
        BeanDefinitionBuilder.rootBeanDefinition(WrapperTypes.class)
            .addConstructorArgValue(scan())
            .setLazyInit(false)
            .setRole(BeanDefinition.ROLE_INFRASTRUCTURE)
            .getBeanDefinition());
  }

  private List<String> scan() {
    var beans = context.getAutowireCapableBeanFactory();
    if (!AutoConfigurationPackages.has(beans)) {
      return List.of();
    }
    var scanner =
        new ClassPathScanningCandidateComponentProvider(false, context.getEnvironment()) {
          /** Includes the types that cannot be wrappers, so that startup fails for them. */
          @Override
          protected boolean isCandidateComponent(AnnotatedBeanDefinition candidate) {
            return !candidate.getMetadata().getClassName().matches(".*\\$\\d.*"); // A local class.
          }
        };
    scanner.setResourceLoader(context);
    scanner.addIncludeFilter(new AnnotationTypeFilter(IdWrapper.class, false));
    return AutoConfigurationPackages.get(beans).stream()
        .flatMap(name -> scanner.findCandidateComponents(name).stream())
        .map(BeanDefinition::getBeanClassName)
        .distinct()
        .toList();
  }

  @Override
  public BeanFactoryInitializationAotContribution processAheadOfTime(
      ConfigurableListableBeanFactory beans) {
    List<WrapperType> wrappers = beans.getBean(BEAN, WrapperTypes.class).all();
    return (generation, code) ->
        wrappers.forEach(wrapper -> registerHints(generation.getRuntimeHints(), wrapper.type()));
  }

  private static void registerHints(RuntimeHints hints, Class<?> wrapper) {
    for (Class<?> type = wrapper; type != null; type = type.getSuperclass()) {
      List.of(type.getDeclaredFields()).forEach(hints.reflection()::registerField);
      hints
          .reflection()
          .registerType(
              type,
              MemberCategory.INVOKE_DECLARED_CONSTRUCTORS,
              MemberCategory.INVOKE_DECLARED_METHODS);
    }
  }
}
