package dev.idgen.autoconfigure;

import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.text.graphql.IdArguments;
import dev.idgen.internal.text.graphql.IdFields;
import dev.idgen.internal.text.graphql.InvalidIdResolver;
import dev.idgen.internal.text.graphql.TypedIdCursors;
import dev.idgen.internal.text.web.IdConverter;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.graphql.data.pagination.EncodingCursorStrategy;

/** Converts typed IDs in the fields, arguments and cursors of Spring for GraphQL. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.graphql.execution.GraphQlSource")
final class GraphQlConfiguration {
  private static final String BINDER_OPTIONS =
      "org.springframework.graphql.data.GraphQlArgumentBinder$Options";

  @Bean
  IdFields idgenGraphQlFields() {
    return new IdFields();
  }

  @Bean
  InvalidIdResolver idgenGraphQlExceptionResolver() {
    return new InvalidIdResolver();
  }

  @Bean
  @ConditionalOnClass(name = BINDER_OPTIONS)
  static BeanPostProcessor idgenGraphQlArgumentPostProcessor() {
    return new IdArguments();
  }

  /** Spring Boot 3.5 gives each converter bean to the binder of arguments. */
  @Bean
  @ConditionalOnMissingClass(BINDER_OPTIONS)
  IdConverter idgenGraphQlConverter() {
    return new IdConverter();
  }

  @Bean
  @ConditionalOnClass(name = "org.springframework.data.domain.ScrollPosition")
  static BeanPostProcessor idgenGraphQlCursorPostProcessor(ObjectProvider<AnnotatedTypes> types) {
    return BeanCustomizer.replacing(
        EncodingCursorStrategy.class, cursors -> TypedIdCursors.addTo(cursors, types.getObject()));
  }
}
