package dev.idgen.internal.text.web;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodReturnValueHandler;
import org.springframework.web.method.support.HandlerMethodReturnValueHandlerComposite;
import org.springframework.web.method.support.ModelAndViewContainer;
import org.springframework.web.servlet.ModelAndView;
import org.springframework.web.servlet.function.EntityResponse;
import org.springframework.web.servlet.function.HandlerFilterFunction;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.servlet.function.support.RouterFunctionMapping;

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

  /** Does the same for the body that a functional endpoint returns. */
  @SuppressWarnings("unchecked") // The filter takes any response.
  public static void install(RouterFunctionMapping mapping, ResponseScope scope) {
    var routes = (RouterFunction<ServerResponse>) mapping.getRouterFunction();
    if (routes != null) {
      mapping.setRouterFunction(routes.filter(filter(scope)));
    }
  }

  private static HandlerFilterFunction<ServerResponse, ServerResponse> filter(ResponseScope scope) {
    return (request, endpoint) -> {
      ServerResponse response = endpoint.handle(request);
      if (!(response instanceof EntityResponse)) {
        return response;
      }
      return ServerResponse.status(response.statusCode())
          .build(
              (in, out) -> {
                var errorView = new AtomicReference<@Nullable ModelAndView>();
                scope.run(
                    () -> errorView.set(response.writeTo(in, out, request::messageConverters)));
                return errorView.get();
              });
    };
  }
}
