package dev.idgen.internal.text.graphql;

import dev.idgen.internal.text.web.IdConverter;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.graphql.data.GraphQlArgumentBinder;
import org.springframework.graphql.data.method.annotation.support.AnnotatedControllerConfigurer;

/** Converts the arguments of Spring for GraphQL 2 to typed IDs. */
public final class IdArguments implements BeanPostProcessor {

  @Override
  public Object postProcessBeforeInitialization(Object bean, String name) {
    if (bean instanceof AnnotatedControllerConfigurer controllers) {
      controllers.configureBinder(IdArguments::addConverter);
    }
    return bean;
  }

  private static void addConverter(GraphQlArgumentBinder.Options binder) {
    // Spring Boot sets its shared service, which cannot be changed.
    if (ApplicationConversionService.getSharedInstance().equals(binder.conversionService())) {
      binder.conversionService(new ApplicationConversionService());
    }
    if (binder.conversionService() instanceof ConverterRegistry converters) {
      converters.addConverter(new IdConverter());
    }
  }
}
