package dev.idgen.internal.text.web;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.HandlerMethodReturnValueHandlerComposite;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Handles the return values of Spring MVC within a {@link ResponseScope}. */
public final class MvcResponses extends HandlerMethodReturnValueHandlerComposite {
  private final ResponseScope scope;

  public MvcResponses(
      @Nullable List<HandlerMethodReturnValueHandler> handlers, ResponseScope scope) {
    this.scope = scope;
    addHandlers(handlers);
  }

  @Override
  public void handleReturnValue(
      @Nullable Object value,
      MethodParameter type,
      ModelAndViewContainer view,
      NativeWebRequest request)
      throws Exception {
    scope.run(() -> super.handleReturnValue(value, type, view, request));
  }
}
