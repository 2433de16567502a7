package dev.idgen.autoconfigure;

import dev.idgen.internal.text.jackson2.Jackson2IdModule;
import dev.idgen.internal.text.jackson3.Jackson3IdModule;
import dev.idgen.internal.text.web.LargeSnowflakeIds;
import dev.idgen.internal.text.web.ResponseScope;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.ImportRuntimeHints;
import tools.jackson.databind.ObjectMapper;

/** Registers idgen's module with the mappers of Jackson 3 and Jackson 2. */
@Configuration(proxyBeanMethods = false)
@ImportRuntimeHints(JacksonConfiguration.Hints.class)
final class JacksonConfiguration {
  /** Jackson creates the handlers that the annotations name by reflection. */
  static final class Hints implements RuntimeHintsRegistrar {
    @Override
    public void registerHints(RuntimeHints hints, @Nullable ClassLoader loader) {
      for (String handler :
          List.of(
              "Wrappers$Writer",
              "Wrappers$Reader",
              "Wrappers$KeyWriter",
              "Wrappers$KeyReader",
              "PublicIds$Writer",
              "PublicIds$Reader")) {
        for (String jackson : List.of("jackson2.Jackson2", "jackson3.Jackson3")) {
          hints
              .reflection()
              .registerTypeIfPresent(
                  loader,
                  "dev.idgen.internal.text." + jackson + handler,
                  MemberCategory.INVOKE_DECLARED_CONSTRUCTORS);
        }
      }
    }
  }

  @Bean
  static LargeSnowflakeIds idgenLargeSnowflakeIds(BeanFactory beans) {
    return new LargeSnowflakeIds(beans);
  }

  private static BooleanSupplier largeAsStrings(
      IdgenProperties properties, LargeSnowflakeIds ids, ResponseScope response) {
    Boolean set = properties.json().largeLongsAsStrings();
    return set != null ? () -> set : () -> ids.arePresent() && response.isActive();
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "tools.jackson.databind.JacksonModule")
  static final class Jackson3 {
    @Bean
    Jackson3IdModule idgenJackson3Module(
        IdgenProperties properties, LargeSnowflakeIds ids, ResponseScope response) {
      return new Jackson3IdModule(largeAsStrings(properties, ids, response));
    }

    /** Spring Boot gives the module to its own mappers, and this to the application's. */
    @Bean
    static BeanPostProcessor idgenJackson3PostProcessor(ObjectProvider<Jackson3IdModule> module) {
      return BeanCustomizer.replacing(
          ObjectMapper.class, mapper -> addTo(mapper, module.getObject()));
    }

    /** Returns the mapper with the module, or warns if the mapper cannot be rebuilt. */
    private static ObjectMapper addTo(ObjectMapper mapper, Jackson3IdModule module) {
      if (mapper.registeredModules().stream().anyMatch(Jackson3IdModule.class::isInstance)) {
        return mapper;
      }
      try {
        return mapper.getClass().cast(mapper.rebuild().addModule(module).build());
      } catch (RuntimeException e) {
        LogFactory.getLog(JacksonConfiguration.class)
            .warn(
                "The mapper bean of "
                    + mapper.getClass()
                    + " cannot be rebuilt with idgen's module. It will write a @SnowflakeId as a"
                    + " number, which JavaScript rounds. Add the JacksonModule beans to the builder"
                    + " that creates it.");
        return mapper;
      }
    }
  }

  @Configuration(proxyBeanMethods = false)
  @ConditionalOnClass(name = "com.fasterxml.jackson.databind.Module")
  static final class Jackson2 {
    @Bean
    Jackson2IdModule idgenJackson2Module(
        IdgenProperties properties, LargeSnowflakeIds ids, ResponseScope response) {
      return new Jackson2IdModule(largeAsStrings(properties, ids, response));
    }

    @Bean
    static BeanPostProcessor idgenJackson2PostProcessor(ObjectProvider<Jackson2IdModule> module) {
      return BeanCustomizer.of(
          com.fasterxml.jackson.databind.ObjectMapper.class,
          mapper -> mapper.registerModule(module.getObject()));
    }
  }
}
