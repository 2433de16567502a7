package dev.idgen.autoconfigure;

import dev.idgen.internal.text.web.IdConversionService;
import dev.idgen.internal.text.web.MvcResponses;
import dev.idgen.internal.text.web.MvcStreams;
import dev.idgen.internal.text.web.ResponseScope;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.function.support.RouterFunctionMapping;
import org.springframework.web.servlet.handler.HandlerExceptionResolverComposite;
import org.springframework.web.servlet.mvc.method.annotation.ExceptionHandlerExceptionResolver;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;

/** Binds IDs in the controllers of Spring MVC, and marks their responses. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(
    name = {"org.springframework.web.servlet.DispatcherServlet", "jakarta.servlet.Servlet"})
final class MvcConfiguration {
  @Bean
  static BeanPostProcessor idgenMvcPostProcessor() {
    return BeanCustomizer.of(
        RequestMappingHandlerAdapter.class,
        adapter -> IdConversionService.install(adapter.getWebBindingInitializer()));
  }

  /** Runs late, so that the application's beans still find Spring's own handlers in the list. */
  @Bean
  SmartInitializingSingleton idgenMvcResponses(
      ObjectProvider<RequestMappingHandlerAdapter> adapters,
      ObjectProvider<HandlerExceptionResolverComposite> resolvers,
      ObjectProvider<RouterFunctionMapping> routers,
      ResponseScope scope) {
    return () -> {
      for (RequestMappingHandlerAdapter adapter : adapters) {
        adapter.setReturnValueHandlers(
            List.of(new MvcResponses(adapter.getReturnValueHandlers(), scope)));
        MvcStreams.install(adapter.getMessageConverters(), scope);
      }
      for (HandlerExceptionResolver resolver :
          resolvers.stream().flatMap(all -> all.getExceptionResolvers().stream()).toList()) {
        if (resolver instanceof ExceptionHandlerExceptionResolver methods
            && methods.getReturnValueHandlers() != null) {
          methods.setReturnValueHandlers(
              List.of(new MvcResponses(List.of(methods.getReturnValueHandlers()), scope)));
        }
      }
      routers.forEach(router -> MvcResponses.install(router, scope));
    };
  }
}
