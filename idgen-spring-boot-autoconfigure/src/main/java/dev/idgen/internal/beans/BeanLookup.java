package dev.idgen.internal.beans;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.beans.factory.BeanCurrentlyInCreationException;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.beans.factory.support.AbstractBeanDefinition;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.util.ClassUtils;

/** Looks up the application's beans, including those of types that may not be on the class path. */
public final class BeanLookup {
  public static final String DATA_SOURCE = "javax.sql.DataSource";

  private final ConfigurableListableBeanFactory factory;
  private final String dependent;

  /** Every bean that this lookup returns is destroyed after the bean named {@code dependent}. */
  public BeanLookup(ConfigurableListableBeanFactory factory, String dependent) {
    this.factory = factory;
    this.dependent = dependent;
  }

  /** Returns by name the singletons of a type that already exist, and creates none. */
  public static <T> Map<String, T> existing(
      ConfigurableListableBeanFactory factory, Class<T> type) {
    Map<String, T> beans = new LinkedHashMap<>();
    for (String name : factory.getBeanNamesForType(type, false, false)) {
      if (factory.containsSingleton(name)) {
        beans.put(name, factory.getBean(name, type));
      }
    }
    return beans;
  }

  /** Returns a lookup in this context or the nearest ancestor that has such a bean, else this. */
  public BeanLookup nearestWith(String type) {
    BeanLookup lookup = this;
    while (lookup.namesOf(type).isEmpty()) {
      if (!(lookup.factory.getParentBeanFactory()
          instanceof ConfigurableListableBeanFactory parent)) {
        return this;
      }
      lookup = new BeanLookup(parent, dependent);
    }
    return lookup;
  }

  /** Returns a lookup whose beans are destroyed after another bean. */
  public BeanLookup forDependent(String name) {
    return new BeanLookup(factory, name);
  }

  /** Returns whether a bean has been created and initialized. */
  public boolean exists(String name) {
    return factory.containsSingleton(name) && !factory.isCurrentlyInCreation(name);
  }

  public boolean isPresent(String type) {
    return ClassUtils.isPresent(type, factory.getBeanClassLoader());
  }

  /** Returns the names of all such beans: the one that injection would prefer, then by name. */
  public List<String> namesOf(String type) {
    if (!isPresent(type)) {
      return List.of();
    }
    return Arrays.stream(
            factory.getBeanNamesForType(
                ClassUtils.resolveClassName(type, factory.getBeanClassLoader()), true, false))
        .filter(name -> !name.startsWith("scopedTarget."))
        .sorted(Comparator.comparingInt(this::rank).thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /** Spring Boot's recipe for a second DataSource marks that one, and leaves the first as it is. */
  private int rank(String name) {
    BeanDefinition bean =
        factory.containsBeanDefinition(name)
            ? factory.getBeanDefinition(name)
            : new RootBeanDefinition();
    if (bean.isFallback()
        || (bean instanceof AbstractBeanDefinition full && !full.isDefaultCandidate())) {
      return 2;
    }
    return bean.isPrimary() ? 0 : 1;
  }

  /** Returns the bean name that a property gives, or throws if that is not a bean of the type. */
  public String checked(String property, String name, String type) {
    return checked(property, name, type, namesOf(type));
  }

  /** Does the same for the given beans of the type. */
  public static String checked(String property, String name, String type, List<String> names) {
    if (!names.contains(name.strip())) {
      throw new IdConfigurationException(
          "%s is %s, but the beans of type %s are %s."
              .formatted(property, Messages.quote(name), type, names),
          "Name one of those.");
    }
    return name.strip();
  }

  /** Returns a store's client. */
  public <T> T get(String name, Class<T> type) {
    T bean =
        type.cast(
            create(
                name, "Name the bean to use, with idgen.lease.store and idgen.lease.client-bean."));
    factory.registerDependentBean(name, dependent);
    return bean;
  }

  /** Creates every bean of a type that is not already being created. */
  void initializeAll(String type, String remedyForCycle) {
    namesOf(type).stream()
        .filter(name -> !factory.isCurrentlyInCreation(name))
        .forEach(name -> create(name, remedyForCycle));
  }

  private Object create(String name, String remedyForCycle) {
    try {
      return factory.getBean(name);
    } catch (BeanCreationException e) {
      if (!e.contains(BeanCurrentlyInCreationException.class)) {
        throw e;
      }
      IdConfigurationException cycle =
          new IdConfigurationException(
              "There is a circular dependency: the bean '%s' needs '%s' for its store, and that needs '%s' in turn."
                  .formatted(dependent, name, dependent),
              remedyForCycle);
      cycle.addSuppressed(e);
      throw cycle;
    }
  }
}
