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
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping;

/** Binds IDs in the controllers of Spring WebFlux. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.web.reactive.DispatcherHandler")
final class WebFluxConfiguration {
  @Bean
  static BeanPostProcessor idgenWebFluxPostProcessor(IdFormats formats) {
    return BeanCustomizer.of(
        RequestMappingHandlerAdapter.class,
        adapter -> IdConversionService.install(adapter.getWebBindingInitializer(), formats));
  }

  @Bean
  SmartInitializingSingleton idgenWebFluxHandlerCheck(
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
