package dev.idgen.autoconfigure;

import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.text.openapi.OpenApiIds;
import dev.idgen.internal.text.web.ResponseScope;
import dev.idgen.internal.text.web.SignatureChecks;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;

/** Writes and reads IDs as text, in each of the supported libraries that is present. */
@Configuration(proxyBeanMethods = false)
@Import({
  WrapperConfiguration.class,
  JacksonConfiguration.class,
  WebConfiguration.class,
  DataRestConfiguration.class,
  GraphQlConfiguration.class
})
final class TextConfiguration {

  @Bean
  static SignatureChecks idgenSignatureChecks(ObjectProvider<AnnotatedTypes> scanned) {
    return new SignatureChecks(scanned);
  }

  @Bean
  ResponseScope idgenResponseScope() {
    return new ResponseScope();
  }

  /** springdoc applies customizers only if one is defined before its own auto-configuration. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springdoc.core.customizers.PropertyCustomizer")
  static final class OpenApi {
    @Bean
    OpenApiIds idgenOpenApiCustomizer() {
      return new OpenApiIds();
    }
  }
}
