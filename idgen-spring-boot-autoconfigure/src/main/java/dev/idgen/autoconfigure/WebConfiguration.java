package dev.idgen.autoconfigure;

import dev.idgen.internal.text.web.HttpClientIds;
import dev.idgen.internal.text.web.InvalidIdAdvice;
import org.springframework.beans.factory.ListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Converts IDs in controllers and HTTP interface clients. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.web.bind.WebDataBinder")
@Import({MvcConfiguration.class, WebFluxConfiguration.class})
final class WebConfiguration {
  @Bean
  static HttpClientIds idgenHttpClientPostProcessor() {
    return new HttpClientIds();
  }

  @Bean
  InvalidIdAdvice idgenInvalidIdAdvice(ListableBeanFactory beans) {
    return new InvalidIdAdvice(beans);
  }
}
