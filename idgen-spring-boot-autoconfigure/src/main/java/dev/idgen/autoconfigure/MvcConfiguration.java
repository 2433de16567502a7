package dev.idgen.autoconfigure;

import dev.idgen.internal.text.BeanCustomizer;
import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.web.HandlerChecks;
import dev.idgen.internal.text.web.IdConversionService;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Binds IDs in the controllers of Spring MVC. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(
    name = {"org.springframework.web.servlet.DispatcherServlet", "jakarta.servlet.Servlet"})
final class MvcConfiguration {
  @Bean
  static BeanPostProcessor idgenMvcPostProcessor(IdFormats formats) {
    return BeanCustomizer.of(
        RequestMappingHandlerAdapter.class,
        adapter -> IdConversionService.install(adapter.getWebBindingInitializer(), formats));
  }

  @Bean
  SmartInitializingSingleton idgenMvcHandlerCheck(
      IdFormats formats,
      ObjectProvider<RequestMappingHandlerMapping> mappings,
      ObjectProvider<RequestMappingHandlerAdapter> adapters) {
    return () ->
        new HandlerChecks(formats)
            .check(
                mappings.stream().flatMap(mapping -> mapping.getHandlerMethods().values().stream()),
                adapters.stream().map(RequestMappingHandlerAdapter::getWebBindingInitializer));
  }
}
