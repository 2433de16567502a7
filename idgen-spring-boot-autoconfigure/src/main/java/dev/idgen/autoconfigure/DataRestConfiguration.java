package dev.idgen.autoconfigure;

import dev.idgen.internal.text.rest.AssociationIds;
import dev.idgen.internal.text.rest.ConflictAdvice;
import dev.idgen.internal.text.rest.JsonSchemaAdvice;
import dev.idgen.internal.text.rest.ResourceIds;
import dev.idgen.publicid.PublicIds;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.data.mapping.context.PersistentEntities;
import org.springframework.data.rest.core.mapping.ResourceMappings;
import org.springframework.web.servlet.handler.MappedInterceptor;

/** Gives the resources of Spring Data REST their IDs as text. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(
    name = {
      "org.springframework.data.rest.webmvc.spi.BackendIdConverter",
      "jakarta.servlet.Servlet"
    })
final class DataRestConfiguration {
  @Bean
  ResourceIds idgenResourceIds(ConfigurableListableBeanFactory beans) {
    return new ResourceIds(beans);
  }

  @Bean
  MappedInterceptor idgenAssociationIds(
      ResourceIds ids,
      ObjectProvider<ResourceMappings> mappings,
      ObjectProvider<PersistentEntities> entities,
      ObjectProvider<PublicIds> publicIds) {
    return new MappedInterceptor(null, new AssociationIds(ids, mappings, entities, publicIds));
  }

  @Bean
  ConflictAdvice idgenConflictAdvice(ObjectProvider<PersistentEntities> entities) {
    return new ConflictAdvice(entities);
  }

  @Bean
  JsonSchemaAdvice idgenJsonSchemaAdvice(
      ObjectProvider<ResourceMappings> mappings, ObjectProvider<PersistentEntities> entities) {
    return new JsonSchemaAdvice(mappings, entities);
  }
}
