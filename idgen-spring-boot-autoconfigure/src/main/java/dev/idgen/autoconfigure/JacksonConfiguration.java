package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.TextConfiguration.lazily;

import dev.idgen.internal.text.BeanCustomizer;
import dev.idgen.internal.text.jackson2.Jackson2IdModule;
import dev.idgen.internal.text.jackson3.Jackson3IdModule;
import dev.idgen.publicid.PublicIds;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Registers idgen's module with the mappers of Jackson 3 and Jackson 2. */
@Configuration(proxyBeanMethods = false)
final class JacksonConfiguration {

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "tools.jackson.databind.JacksonModule")
  static final class Jackson3 {
    @Bean
    Jackson3IdModule idgenJackson3Module(ObjectProvider<PublicIds> publicIds) {
      return new Jackson3IdModule(lazily(publicIds));
    }

    /** Spring Boot gives the module to its own mappers, and this to the application's. */
    @Bean
    static BeanPostProcessor idgenJackson3PostProcessor(ObjectProvider<PublicIds> publicIds) {
      return BeanCustomizer.replacing(
          tools.jackson.databind.ObjectMapper.class,
          mapper -> new Jackson3IdModule(lazily(publicIds)).addTo(mapper));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "com.fasterxml.jackson.databind.Module")
  static final class Jackson2 {
    @Bean
    Jackson2IdModule idgenJackson2Module(ObjectProvider<PublicIds> publicIds) {
      return new Jackson2IdModule(lazily(publicIds));
    }

    @Bean
    static BeanPostProcessor idgenJackson2PostProcessor(ObjectProvider<PublicIds> publicIds) {
      return BeanCustomizer.of(
          com.fasterxml.jackson.databind.ObjectMapper.class,
          mapper -> mapper.registerModule(new Jackson2IdModule(lazily(publicIds))));
    }
  }
}
