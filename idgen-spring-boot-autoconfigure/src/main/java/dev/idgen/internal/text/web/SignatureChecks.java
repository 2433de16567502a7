package dev.idgen.internal.text.web;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.text.PublicIdUses;
import dev.idgen.internal.wrapper.Members;
import java.lang.reflect.Proxy;
import java.util.stream.Stream;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.stereotype.Controller;
import org.springframework.util.ClassUtils;

/**
 * Fails startup for an annotation that cannot work: in the application's packages, and on a
 * controller, its forms and bodies or a client's interface, which may come from a library.
 */
public final class SignatureChecks implements BeanPostProcessor, SmartInitializingSingleton {
  private final ObjectProvider<AnnotatedTypes> scanned;

  public SignatureChecks(ObjectProvider<AnnotatedTypes> scanned) {
    this.scanned = scanned;
  }

  @Override
  public void afterSingletonsInstantiated() {
    scanned.getObject().others().forEach(PublicIdUses::check);
    scanned.getObject().wrappers().forEach(ToStringCheck::check);
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    Class<?> type = ClassUtils.getUserClass(bean);
    if (type.getName().startsWith("org.springframework.")) {
      return bean;
    }
    boolean controller = AnnotatedElementUtils.hasAnnotation(type, Controller.class);
    if (controller) {
      PublicIdUses.check(type);
      checkReturnValues(type);
      checkFormsAndBodies(type);
    }
    if (controller || Proxy.isProxyClass(type)) {
      ClassUtils.getAllInterfacesForClassAsSet(type).forEach(SignatureChecks::checkInterface);
    }
    return bean;
  }

  private static void checkInterface(Class<?> type) {
    PublicIdUses.check(type);
    for (Class<?> parent : type.getInterfaces()) {
      checkInterface(parent);
    }
  }

  private static void checkFormsAndBodies(Class<?> controller) {
    Members.methods(controller)
        .flatMap(
            method ->
                Stream.concat(
                    Stream.of(method.getGenericReturnType()),
                    Stream.of(method.getGenericParameterTypes())))
        .flatMap(type -> Members.classesIn(type, controller))
        .distinct()
        .forEach(
            type -> {
              try {
                PublicIdUses.check(type);
              } catch (NoClassDefFoundError | TypeNotPresentException e) {
                // It names a class of an optional dependency, so Spring cannot bind it either.
              }
            });
  }

  private static void checkReturnValues(Class<?> controller) {
    Members.methods(controller)
        .filter(method -> method.isAnnotationPresent(IdAsString.class))
        .findFirst()
        .ifPresent(
            method -> {
              throw new IdConfigurationException(
                  "@IdAsString is on the return value of %s, where it has no effect."
                      .formatted(Members.nameOf(method)),
                  "Use a record and annotate its component, or use an @IdWrapper type.");
            });
  }
}
