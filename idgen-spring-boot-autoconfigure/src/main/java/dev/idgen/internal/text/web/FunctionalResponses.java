package dev.idgen.internal.text.web;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.util.ArrayList;
import org.springframework.web.servlet.HandlerInterceptor;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;

/** Adds a {@link ScopedConverter} to the request, whose converters a functional endpoint uses. */
public record FunctionalResponses(ResponseScope scope) implements HandlerInterceptor {

  @Override
  public boolean preHandle(
      HttpServletRequest request, HttpServletResponse response, Object handler) {
    if (handler instanceof HandlerFunction
        && request.getAttribute(RouterFunctions.REQUEST_ATTRIBUTE)
            instanceof ServerRequest routed) {
      var converters = new ArrayList<>(routed.messageConverters());
      converters.add(
          0, new ScopedConverter(routed.messageConverters(), scope, /* wholeBodies= */ true));
      request.setAttribute(
          RouterFunctions.REQUEST_ATTRIBUTE, ServerRequest.create(request, converters));
    }
    return true;
  }
}
