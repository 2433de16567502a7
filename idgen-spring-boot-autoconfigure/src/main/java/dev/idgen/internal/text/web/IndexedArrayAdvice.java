package dev.idgen.internal.text.web;

import java.util.stream.Stream;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.validation.DataBinder;
import org.springframework.web.bind.annotation.ControllerAdvice;
import org.springframework.web.bind.annotation.ExceptionHandler;

/**
 * Answers {@code ids[0]=…} with a 400 where a form's constructor takes a {@code long[]}. Spring's
 * data binder cannot build a primitive array from indexed parameters, and fails before it calls any
 * converter. The application's own exception handlers take precedence.
 */
@ControllerAdvice
public final class IndexedArrayAdvice {

  @ExceptionHandler
  ProblemDetail handle(ClassCastException failure) {
    if (Stream.of(failure.getStackTrace())
        .limit(1)
        .noneMatch(frame -> frame.getClassName().equals(DataBinder.class.getName()))) {
      throw failure; // Spring then goes on as if this method did not exist.
    }
    return ProblemDetail.forStatusAndDetail(
        HttpStatus.BAD_REQUEST, "Send an array as a repeated parameter, without indexes.");
  }
}
