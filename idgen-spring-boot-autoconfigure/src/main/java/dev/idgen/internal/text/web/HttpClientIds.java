package dev.idgen.internal.text.web;

import dev.idgen.internal.text.IdFormat;
import dev.idgen.internal.text.IdFormats;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.aopalliance.intercept.MethodInterceptor;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.Advised;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.MethodParameter;
import org.springframework.core.PriorityOrdered;
import org.springframework.core.annotation.AnnotatedElementUtils;
import org.springframework.core.annotation.AnnotatedMethod;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.util.ObjectUtils;
import org.springframework.web.bind.annotation.CookieValue;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;

/**
 * Makes the HTTP interface clients that are beans send typed and public IDs as text.
 *
 * <p>A client is an AOP proxy with an interceptor that sends the request. An interceptor in front
 * of that one replaces each ID among the arguments with its text, which Spring sends as it is. That
 * works for any client, whoever built its {@link HttpServiceProxyFactory}.
 */
public final class HttpClientIds implements BeanPostProcessor, PriorityOrdered {
  private static final List<Class<? extends Annotation>> SENT_AS_TEXT =
      List.of(PathVariable.class, RequestParam.class, RequestHeader.class, CookieValue.class);

  private final IdFormats formats;

  public HttpClientIds(IdFormats formats) {
    this.formats = formats;
  }

  /** Runs before another post-processor can put a second proxy around the client. */
  @Override
  public int getOrder() {
    return LOWEST_PRECEDENCE;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof Advised proxy && indexOfSender(proxy) >= 0) {
      Map<Method, MethodParameter[]> methods = new HashMap<>();
      for (Class<?> service : proxy.getProxiedInterfaces()) {
        for (Method method : service.getMethods()) {
          if (AnnotatedElementUtils.hasAnnotation(method, HttpExchange.class)) {
            AnnotatedMethod annotated = new AnnotatedMethod(method);
            HandlerChecks.checkSignature(annotated);
            methods.put(method, annotated.getMethodParameters());
          }
        }
      }
      proxy.addAdvice(indexOfSender(proxy), interceptor(methods));
    }
    return bean;
  }

  /** Returns -1 for a proxy that is no client. */
  private static int indexOfSender(Advised proxy) {
    return Stream.of(proxy.getAdvisors())
        .map(
            advisor ->
                advisor.getAdvice().getClass().getEnclosingClass() == HttpServiceProxyFactory.class)
        .toList()
        .indexOf(true);
  }

  private MethodInterceptor interceptor(Map<Method, MethodParameter[]> methods) {
    return call -> {
      @Nullable Object[] arguments = call.getArguments();
      for (MethodParameter parameter :
          methods.getOrDefault(call.getMethod(), new MethodParameter[0])) {
        if (SENT_AS_TEXT.stream().anyMatch(parameter::hasParameterAnnotation)) {
          int index = parameter.getParameterIndex();
          arguments[index] =
              withText(arguments[index], formats.ofValue(new TypeDescriptor(parameter)));
        }
      }
      return call.proceed();
    };
  }

  /** Returns the value itself if it holds no ID. */
  private @Nullable Object withText(@Nullable Object value, @Nullable IdFormat bare) {
    if (value == null) {
      return null;
    }
    if (value instanceof Optional<?> optional) {
      return optional.map(content -> withText(content, bare));
    }
    if (value instanceof Map<?, ?> map) {
      Map<Object, @Nullable Object> texts = new LinkedHashMap<>();
      map.forEach((key, content) -> texts.put(key, withText(content, bare)));
      return texts;
    }
    if (value instanceof Collection || value.getClass().isArray()) {
      List<?> elements =
          value instanceof Collection<?> all
              ? new ArrayList<>(all)
              : Arrays.asList(ObjectUtils.toObjectArray(value));
      List<@Nullable Object> texts = new ArrayList<>();
      elements.forEach(element -> texts.add(withText(element, bare)));
      if (texts.equals(elements)) {
        return value;
      }
      return value instanceof Set ? new LinkedHashSet<>(texts) : texts;
    }
    IdFormat format =
        bare != null && bare.valueType().isInstance(value)
            ? bare
            : formats.ofType(value.getClass());
    return format == null ? value : format.print(value);
  }
}
