package dev.idgen.autoconfigure;

import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.openapi.OpenApiIds;
import dev.idgen.publicid.PublicIds;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.context.annotation.Role;

/** Writes and reads IDs as text, in each of the supported libraries that is present. */
@Configuration(proxyBeanMethods = false)
@Import({
  WrapperConfiguration.class,
  JacksonConfiguration.class,
  WebConfiguration.class,
  DataRestConfiguration.class
})
final class TextConfiguration {

  /** Is static and infrastructure, because post-processors depend on it. */
  @Bean
  @Role(BeanDefinition.ROLE_INFRASTRUCTURE)
  static IdFormats idgenIdFormats(ObjectProvider<PublicIds> publicIds) {
    return new IdFormats(publicIds::getObject);
  }

  /** springdoc applies customizers only if one is defined before its own auto-configuration. */
  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springdoc.core.customizers.PropertyCustomizer")
  static final class OpenApi {
    @Bean
    OpenApiIds idgenOpenApiCustomizer(IdFormats formats) {
      return new OpenApiIds(formats);
    }
  }
}
