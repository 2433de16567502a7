package dev.idgen.autoconfigure;

import dev.idgen.internal.text.web.IdConversionService;
import dev.idgen.internal.text.web.InvalidIdHandler;
import dev.idgen.internal.text.web.ResponseScope;
import dev.idgen.internal.text.web.WebFluxResponses;
import java.util.ArrayList;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.codec.HttpMessageWriter;
import org.springframework.http.codec.ServerCodecConfigurer;
import org.springframework.web.reactive.DispatchExceptionHandler;
import org.springframework.web.reactive.HandlerResultHandler;
import org.springframework.web.reactive.function.server.support.ServerResponseResultHandler;
import org.springframework.web.reactive.result.method.annotation.AbstractMessageWriterResultHandler;
import org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerAdapter;

/** Binds IDs in the controllers of Spring WebFlux, and marks their responses. */
@Configuration(proxyBeanMethods = false)
@ConditionalOnClass(name = "org.springframework.web.reactive.DispatcherHandler")
final class WebFluxConfiguration {
  @Bean
  static BeanPostProcessor idgenWebFluxPostProcessor() {
    return BeanCustomizer.of(
        RequestMappingHandlerAdapter.class,
        adapter -> IdConversionService.install(adapter.getWebBindingInitializer()));
  }

  @Bean
  InvalidIdHandler idgenInvalidIdHandler(
      ObjectProvider<DispatchExceptionHandler> advice,
      ObjectProvider<HandlerResultHandler> writers) {
    return new InvalidIdHandler(advice, writers);
  }

  /** A handler that the application has made may hold a list that cannot be changed. */
  @Bean
  static BeanPostProcessor idgenWebFluxResponsePostProcessor(ObjectProvider<ResponseScope> scope) {
    return BeanCustomizer.of(
        AbstractMessageWriterResultHandler.class,
        handler -> {
          if (handler.getMessageWriters() instanceof ArrayList<HttpMessageWriter<?>> writers) {
            writers.replaceAll(writer -> new WebFluxResponses<>(writer, scope.getObject()));
          }
        });
  }

  /** The handler of functional endpoints does not tell its writers, so this takes Spring's own. */
  @Bean
  SmartInitializingSingleton idgenWebFluxFunctionalResponses(
      @Qualifier("serverResponseResultHandler")
          ObjectProvider<ServerResponseResultHandler> handlers,
      ObjectProvider<ServerCodecConfigurer> codecs,
      ResponseScope scope) {
    return () ->
        handlers.ifAvailable(
            handler -> {
              var writers = new ArrayList<>(codecs.getObject().getWriters());
              writers.replaceAll(writer -> new WebFluxResponses<>(writer, scope));
              handler.setMessageWriters(writers);
            });
  }
}
