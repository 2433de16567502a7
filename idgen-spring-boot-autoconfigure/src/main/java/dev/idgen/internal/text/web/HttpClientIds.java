package dev.idgen.internal.text.web;

import dev.idgen.internal.text.IdText;
import java.lang.annotation.Annotation;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.HttpExchange;

/**
 * Makes the HTTP interface clients that are beans send typed IDs as text.
 *
 * <p>A client is an AOP proxy with no target, so its last interceptor sends the request. One in
 * front of that replaces each ID among the arguments with its text, which Spring sends as it is.
 */
public final class HttpClientIds implements BeanPostProcessor, PriorityOrdered {
  private static final List<Class<? extends Annotation>> SENT_AS_TEXT =
      List.of(PathVariable.class, RequestParam.class, RequestHeader.class, CookieValue.class);

  /** Runs before another post-processor can put a second proxy around the client. */
  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof Advised proxy && isClient(proxy)) {
      proxy.addAdvice(proxy.getAdvisorCount() - 1, (MethodInterceptor) HttpClientIds::withTexts);
    }
    return bean;
  }

  private static boolean isClient(Advised proxy) {
    return proxy.getTargetSource().getTargetClass() == null
        && proxy.getAdvisorCount() > 0
        && Stream.of(proxy.getProxiedInterfaces())
            .flatMap(service -> Stream.of(service.getMethods()))
            .anyMatch(method -> AnnotatedElementUtils.hasAnnotation(method, HttpExchange.class));
  }

  private static @Nullable Object withTexts(MethodInvocation call) throws Throwable {
    @Nullable Object[] arguments = call.getArguments();
    Parameter[] parameters = call.getMethod().getParameters();
    for (int i = 0; i < arguments.length && !call.getMethod().isDefault(); i++) {
      if (SENT_AS_TEXT.stream().anyMatch(parameters[i]::isAnnotationPresent)) {
        arguments[i] = IdText.printAll(arguments[i]);
      }
    }
    return call.proceed();
  }
}
