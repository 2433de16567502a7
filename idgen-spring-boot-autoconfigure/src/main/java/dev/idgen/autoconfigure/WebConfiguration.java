package dev.idgen.autoconfigure;

import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.web.HttpClientIds;
import dev.idgen.internal.text.web.IndexedArrayAdvice;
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
  static HttpClientIds idgenHttpClientPostProcessor(IdFormats formats) {
    return new HttpClientIds(formats);
  }

  @Bean
  IndexedArrayAdvice idgenIndexedArrayAdvice() {
    return new IndexedArrayAdvice();
  }
}
