package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.TextConfiguration.lazily;

import dev.idgen.internal.text.BeanCustomizer;
import dev.idgen.internal.text.web.PublicIdConversions;
import dev.idgen.internal.text.web.PublicIdHandlers;
import dev.idgen.publicid.PublicIds;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Binds IDs in the controllers of Spring MVC and WebFlux. */
@Configuration(proxyBeanMethods = false)
final class WebConfiguration {

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(
      name = {"org.springframework.web.servlet.DispatcherServlet", "jakarta.servlet.Servlet"})
  static final class Mvc {
    @Bean
    static BeanPostProcessor idgenMvcPostProcessor(ObjectProvider<PublicIds> publicIds) {
      return BeanCustomizer.of(
          org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter.class,
          adapter ->
              PublicIdConversions.install(adapter.getWebBindingInitializer(), lazily(publicIds)));
    }

    @Bean
    static BeanPostProcessor idgenMvcHandlerCheck(ObjectProvider<PublicIds> publicIds) {
      return BeanCustomizer.of(
          org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping.class,
          mapping ->
              PublicIdHandlers.check(mapping.getHandlerMethods().values(), lazily(publicIds)));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springframework.web.reactive.DispatcherHandler")
  static final class WebFlux {
    @Bean
    static BeanPostProcessor idgenWebFluxPostProcessor(ObjectProvider<PublicIds> publicIds) {
      return BeanCustomizer.of(
          org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter
              .class,
          adapter ->
              PublicIdConversions.install(adapter.getWebBindingInitializer(), lazily(publicIds)));
    }

    @Bean
    static BeanPostProcessor idgenWebFluxHandlerCheck(ObjectProvider<PublicIds> publicIds) {
      return BeanCustomizer.of(
          org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping
              .class,
          mapping ->
              PublicIdHandlers.check(mapping.getHandlerMethods().values(), lazily(publicIds)));
    }
  }
}
