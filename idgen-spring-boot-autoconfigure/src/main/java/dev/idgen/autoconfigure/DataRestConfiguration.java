package dev.idgen.autoconfigure;

import dev.idgen.internal.text.IdFormats;
import dev.idgen.internal.text.rest.AssociationIds;
import dev.idgen.internal.text.rest.InvalidIdAdvice;
import dev.idgen.internal.text.rest.JsonSchemaAdvice;
import dev.idgen.internal.text.rest.ResourceIds;
import dev.idgen.internal.text.rest.RetainedKey;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.data.rest.core.mapping.ResourceMappings;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** Gives the resources of Spring Data REST their typed and public IDs. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(
    name = {
      "org.springframework.data.rest.webmvc.spi.BackendIdConverter",
      "jakarta.servlet.Servlet"
    })
final class DataRestConfiguration {
  @Bean
  ResourceIds idgenResourceIds(IdFormats formats, ConfigurableListableBeanFactory beans) {
    return new ResourceIds(formats, beans);
  }

  @Bean
  MappedInterceptor idgenAssociationIds(
      ResourceIds ids, ObjectProvider<ResourceMappings> mappings) {
    return new MappedInterceptor(null, new AssociationIds(ids, mappings));
  }

  @Bean
  InvalidIdAdvice idgenInvalidIdAdvice() {
    return new InvalidIdAdvice();
  }

  @Bean
  JsonSchemaAdvice idgenJsonSchemaAdvice(
      ObjectProvider<ResourceMappings> mappings, ObjectProvider<PersistentEntities> entities) {
    return new JsonSchemaAdvice(mappings, entities);
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "tools.jackson.databind.JacksonModule")
  static final class Jackson3 {
    @Bean
    RetainedKey idgenRetainedKey() {
      return new RetainedKey();
    }
  }
}
