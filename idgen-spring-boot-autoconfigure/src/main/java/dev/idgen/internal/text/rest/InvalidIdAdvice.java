package dev.idgen.internal.text.rest;

import dev.idgen.InvalidIdException;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;
import org.springframework.data.rest.webmvc.RepositoryRestExceptionHandler;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/** Answers a malformed or forged ID with a 400, where Spring Data REST would answer 500. */
@ControllerAdvice(basePackageClasses = RepositoryRestExceptionHandler.class)
@Order(Ordered.LOWEST_PRECEDENCE - 1)
public final class InvalidIdAdvice {

  @ExceptionHandler
  ProblemDetail handle(InvalidIdException invalid) {
    return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, invalid.getMessage());
  }
}
