package dev.idgen.autoconfigure;

import dev.idgen.internal.scan.AnnotationScanner;
import org.springframework.context.ApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** Finds and validates the application's typed IDs. */
@Configuration(proxyBeanMethods = false)
final class WrapperConfiguration {

  @Bean
  static AnnotationScanner idgenAnnotationScanner(ApplicationContext context) {
    return new AnnotationScanner(context);
  }
}
