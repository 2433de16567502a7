package dev.idgen.autoconfigure;

import dev.idgen.internal.text.openapi.OpenApiIds;
import dev.idgen.internal.text.openapi.OpenApiTypedIds;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;

/**
 * Shows typed IDs as strings in springdoc. It is an auto-configuration of its own for the sake of
 * its order: the converter that is defined last runs first, and must see a Kotlin value class
 * before springdoc unwraps it.
 */
@AutoConfiguration(
    after = IdgenAutoConfiguration.class,
    afterName = {
      "org.springdoc.core.configuration.SpringDocKotlinConfiguration",
      "org.springdoc.core.configuration.SpringDocJacksonKotlinModuleConfiguration"
    })
@ConditionalOnClass(name = "org.springdoc.core.customizers.PropertyCustomizer")
@ConditionalOnBean(OpenApiIds.class)
final class OpenApiAutoConfiguration {
  @Bean
  OpenApiTypedIds idgenOpenApiConverter() {
    return new OpenApiTypedIds();
  }
}
