package dev.idgen.autoconfigure;

import dev.idgen.internal.text.web.FunctionalResponses;
import dev.idgen.internal.text.web.IdConversionService;
import dev.idgen.internal.text.web.MvcResponses;
import dev.idgen.internal.text.web.ResponseScope;
import dev.idgen.internal.text.web.ScopedConverter;
import java.util.ArrayList;
import java.util.List;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.converter.HttpMessageConverter;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.handler.HandlerExceptionResolverComposite;
import org.springframework.web.servlet.handler.MappedInterceptor;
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

  @Bean
  MappedInterceptor idgenFunctionalResponses(ResponseScope scope) {
    return new MappedInterceptor(null, new FunctionalResponses(scope));
  }

  /** Runs late, so that the application's beans still find Spring's own handlers in the list. */
  @Bean
  SmartInitializingSingleton idgenMvcResponses(
      ObjectProvider<RequestMappingHandlerAdapter> adapters,
      ObjectProvider<HandlerExceptionResolverComposite> resolvers,
      ResponseScope scope) {
    return () -> {
      for (RequestMappingHandlerAdapter adapter : adapters) {
        adapter.setReturnValueHandlers(
            List.of(new MvcResponses(adapter.getReturnValueHandlers(), scope)));
        // An adapter that the application has made may hold a list that cannot be changed. Whole
        // bodies pass by, because a ResponseBodyAdvice looks at their converter's class.
        if (adapter.getMessageConverters() instanceof ArrayList<HttpMessageConverter<?>> all) {
          all.add(0, new ScopedConverter(all, scope, /* wholeBodies= */ false));
        }
      }
      for (HandlerExceptionResolver resolver :
          resolvers.stream().flatMap(all -> all.getExceptionResolvers().stream()).toList()) {
        if (resolver instanceof ExceptionHandlerExceptionResolver methods
            && methods.getReturnValueHandlers() != null) {
          methods.setReturnValueHandlers(
              List.of(new MvcResponses(List.of(methods.getReturnValueHandlers()), scope)));
        }
      }
    };
  }
}
