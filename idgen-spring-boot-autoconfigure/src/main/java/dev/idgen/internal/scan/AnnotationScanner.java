package dev.idgen.internal.scan;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.idgen.annotation.IdWrapper;
import dev.idgen.internal.wrapper.WrapperType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotContribution;
import org.springframework.beans.factory.aot.BeanFactoryInitializationAotProcessor;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.BeanDefinitionBuilder;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.BeanDefinitionRegistryPostProcessor;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ApplicationContext;
import org.springframework.core.io.Resource;
import org.springframework.core.type.AnnotationMetadata;
import org.springframework.core.type.classreading.CachingMetadataReaderFactory;

/**
 * Scans the auto-configuration packages for the classes that use an annotation, and defines the
 * {@link AnnotatedTypes} bean. With AOT it runs at build time only, and the generated bean
 * definition holds the result.
 */
public final class AnnotationScanner
    implements BeanDefinitionRegistryPostProcessor, BeanFactoryInitializationAotProcessor {
  private static final String BEAN = "idgenAnnotatedTypes";

  /** How a class file names one of the annotations, wherever in the class it stands. */
  private static final String DESCRIPTOR = "Ldev/idgen/annotation/";

  private final ApplicationContext context;

  public AnnotationScanner(ApplicationContext context) {
    this.context = context;
  }

  @Override
  public void postProcessBeanDefinitionRegistry(BeanDefinitionRegistry registry) {
    List<String> wrappers = new ArrayList<>();
    List<String> others = new ArrayList<>();
    for (AnnotationMetadata type : scan()) {
      (type.hasAnnotation(IdWrapper.class.getName()) ? wrappers : others).add(type.getClassName());
    }
    registry.registerBeanDefinition(
        BEAN,
        BeanDefinitionBuilder.rootBeanDefinition(AnnotatedTypes.class)
            .addConstructorArgValue(wrappers)
            .addConstructorArgValue(others)
            .setLazyInit(false)
            .setRole(BeanDefinition.ROLE_INFRASTRUCTURE)
            .getBeanDefinition());
  }

  /** A class that has a Kotlin value class as a typed ID names it only in its Kotlin metadata. */
  private Collection<AnnotationMetadata> scan() {
    List<String> descriptors = new ArrayList<>(List.of(DESCRIPTOR));
    Collection<AnnotationMetadata> annotated = classesNaming(descriptors);
    annotated.stream()
        .filter(type -> type.hasAnnotation(IdWrapper.class.getName()))
        .filter(type -> type.hasAnnotation("kotlin.jvm.JvmInline"))
        .forEach(type -> descriptors.add("L" + type.getClassName().replace('.', '/') + ";"));
    return descriptors.size() == 1 ? annotated : classesNaming(descriptors);
  }

  /** Searches the bytes, because Spring's metadata omits fields and reflection loads each class. */
  private Collection<AnnotationMetadata> classesNaming(List<String> descriptors) {
    var beans = context.getAutowireCapableBeanFactory();
    if (!AutoConfigurationPackages.has(beans)) {
      return List.of();
    }
    Map<String, AnnotationMetadata> found = new TreeMap<>();
    var readers = new CachingMetadataReaderFactory(context);
    try {
      for (String name : AutoConfigurationPackages.get(beans)) {
        String files = "classpath*:" + name.replace('.', '/') + "/**/*.class";
        for (Resource file : context.getResources(files)) {
          if (descriptors.stream().anyMatch(file.getContentAsString(ISO_8859_1)::contains)) {
            AnnotationMetadata type = readers.getMetadataReader(file).getAnnotationMetadata();
            found.put(type.getClassName(), type);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    found.keySet().removeIf(name -> name.matches(".*\\$\\d.*")); // A local class.
    return found.values();
  }

  @Override
  public BeanFactoryInitializationAotContribution processAheadOfTime(
      ConfigurableListableBeanFactory beans) {
    List<WrapperType> wrappers = beans.getBean(BEAN, AnnotatedTypes.class).wrappers();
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
