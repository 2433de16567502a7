package dev.idgen.autoconfigure;

import dev.idgen.internal.text.BeanCustomizer;
import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.jackson2.Jackson2IdModule;
import dev.idgen.internal.text.jackson3.Jackson3IdModule;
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
    Jackson3IdModule idgenJackson3Module(IdFormats formats, IdgenProperties properties) {
      return new Jackson3IdModule(formats, properties.json().largeLongsAsStrings());
    }

    /** Spring Boot gives the module to its own mappers, and this to the application's. */
    @Bean
    static BeanPostProcessor idgenJackson3PostProcessor(ObjectProvider<Jackson3IdModule> module) {
      return BeanCustomizer.replacing(
          tools.jackson.databind.ObjectMapper.class, mapper -> module.getObject().addTo(mapper));
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "com.fasterxml.jackson.databind.Module")
  static final class Jackson2 {
    @Bean
    Jackson2IdModule idgenJackson2Module(IdFormats formats, IdgenProperties properties) {
      return new Jackson2IdModule(formats, properties.json().largeLongsAsStrings());
    }

    @Bean
    static BeanPostProcessor idgenJackson2PostProcessor(ObjectProvider<Jackson2IdModule> module) {
      return BeanCustomizer.of(
          com.fasterxml.jackson.databind.ObjectMapper.class,
          mapper -> mapper.registerModule(module.getObject()));
    }
  }
}
