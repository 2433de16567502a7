package dev.idgen.internal.text.web;

import dev.idgen.InvalidIdException;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.core.Ordered;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.util.ClassUtils;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.method.annotation.ExceptionHandlerMethodResolver;

/**
 * Answers a malformed or forged ID with a 400 that names the cause, whether a parameter, a body or
 * a data layer has rejected it.
 */
@ControllerAdvice
public final class InvalidIdAdvice implements Ordered {
  private final ListableBeanFactory beans;

  public InvalidIdAdvice(ListableBeanFactory beans) {
    this.beans = beans;
  }

  /** Precedes a handler of all exceptions, which would answer 500, but not a specific one. */
  @Override
  public int getOrder() {
    boolean replaced =
        Stream.of(beans.getBeanNamesForAnnotation(ControllerAdvice.class))
            .map(beans::getType)
            .anyMatch(type -> type != null && type != getClass() && handlesInvalidIds(type));
    return replaced ? LOWEST_PRECEDENCE : -1;
  }

  private static boolean handlesInvalidIds(Class<?> advice) {
    var handlers = new ExceptionHandlerMethodResolver(ClassUtils.getUserClass(advice));
    return !Objects.equals(
        handlers.resolveMethodByExceptionType(InvalidIdException.class),
        handlers.resolveMethodByExceptionType(RuntimeException.class));
  }

  @ExceptionHandler
  ProblemDetail handle(InvalidIdException invalid) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, invalid.getMessage());
  }
}
