package dev.idgen.autoconfigure;

import dev.idgen.internal.text.openapi.OpenApiIds;
import dev.idgen.publicid.PublicIds;
import java.util.function.Supplier;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.util.function.SingletonSupplier;

/** Writes and reads IDs as text, in each of the supported libraries that is present. */
@Configuration(proxyBeanMethods = false)
@Import({WrapperConfiguration.class, JacksonConfiguration.class, WebConfiguration.class})
final class TextConfiguration {

  /** Defers the lookup, because an application without public IDs has no key. */
  static Supplier<PublicIds> lazily(ObjectProvider<PublicIds> publicIds) {
    return SingletonSupplier.of(publicIds::getObject)::obtain;
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "org.springdoc.core.customizers.PropertyCustomizer")
  static final class OpenApi {
    @Bean
    OpenApiIds idgenOpenApiCustomizer() {
      return new OpenApiIds();
    }
  }
}
