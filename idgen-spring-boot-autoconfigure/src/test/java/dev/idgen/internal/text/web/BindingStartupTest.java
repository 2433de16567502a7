package dev.idgen.internal.text.web;

import static dev.idgen.WebApps.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.annotation.PublicId;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.internal.text.web.WrapperWebTest.OrderId;
import dev.idgen.internal.text.web.WrapperWebTest.ShopId;
import dev.idgen.publicid.PublicIds;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.beans.propertyeditors.CustomNumberEditor;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.format.support.DefaultFormattingConversionService;
import org.springframework.web.bind.WebDataBinder;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.bind.support.ConfigurableWebBindingInitializer;
import org.springframework.web.bind.support.WebBindingInitializer;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerAdapter;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;

/** Startup fails where controllers could not bind IDs correctly. */
class BindingStartupTest {
  private final ApplicationContextRunner withoutKey =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class));
  private final ApplicationContextRunner runner =
      withoutKey.withBean(PublicIds.class, () -> PUBLIC);

  @RestController
  static class Annotated {
    @GetMapping("/orders")
    void get(@RequestParam @PublicId("ord") long id) {}
  }

  @RestController
  static class AnnotatedForm {
    @GetMapping("/orders")
    void get(WebTest.Form form) {}
  }

  @RestController
  static class Typed {
    @GetMapping("/orders")
    void get(@RequestParam List<OrderId> ids) {}
  }

  @RestController
  static class AnnotatedAndTyped {
    @GetMapping("/orders")
    void get(@RequestParam @PublicId("shop") ShopId id) {}
  }

  @RestController
  static class WithoutIds {
    @GetMapping("/orders")
    void get(@RequestParam long page) {}
  }

  private static ApplicationContextRunner mvc(
      ApplicationContextRunner runner, Class<?> controller, WebBindingInitializer binding) {
    return runner
        .withBean(controller)
        .withBean(RequestMappingHandlerMapping.class)
        .withBean(
            RequestMappingHandlerAdapter.class,
            () -> {
              var adapter = new RequestMappingHandlerAdapter();
              adapter.setWebBindingInitializer(binding);
              return adapter;
            });
  }

  private ApplicationContextRunner webFlux(Class<?> controller, WebBindingInitializer binding) {
    var adapter =
        new org.springframework.web.reactive.result.method.annotation
            .RequestMappingHandlerAdapter();
    adapter.setWebBindingInitializer(binding);
    return runner
        .withBean(controller)
        .withBean(
            org.springframework.web.reactive.result.method.annotation.RequestMappingHandlerMapping
                .class)
        .withBean("adapter", Object.class, () -> adapter);
  }

  private static WebBindingInitializer standard(ConfigurableWebBindingInitializer binding) {
    binding.setConversionService(new DefaultFormattingConversionService());
    return binding;
  }

  static List<WebBindingInitializer> unsupported() {
    var withEditor = new ConfigurableWebBindingInitializer();
    withEditor.setPropertyEditorRegistrar(
        editors ->
            editors.registerCustomEditor(Long.class, new CustomNumberEditor(Long.class, true)));
    return List.of(
        binder -> binder.setConversionService(new DefaultFormattingConversionService()),
        new ConfigurableWebBindingInitializer(),
        standard(
            new ConfigurableWebBindingInitializer() {
              @Override
              public void initBinder(WebDataBinder binder) {}
            }),
        standard(withEditor));
  }

  private static void assertFails(ApplicationContextRunner runner, String words) {
    runner.run(context -> assertThat(context).getFailure().hasStackTraceContaining(words));
  }

  @ParameterizedTest
  @MethodSource("unsupported")
  void anInitializerThatWouldBindRawIdsFailsStartupIfAControllerHasIds(
      WebBindingInitializer binding) {
    for (Class<?> controller : List.of(Annotated.class, AnnotatedForm.class, Typed.class)) {
      assertFails(mvc(runner, controller, binding), "ConfigurableWebBindingInitializer");
      assertFails(webFlux(controller, binding), "ConfigurableWebBindingInitializer");
    }
    mvc(runner, WithoutIds.class, binding).run(context -> assertThat(context).hasNotFailed());
  }

  @Test
  void aPublicTypedIdInAControllerNeedsAKey() {
    mvc(runner, Typed.class, standard(new ConfigurableWebBindingInitializer()))
        .run(context -> assertThat(context).hasNotFailed());
    assertFails(
        mvc(withoutKey, Typed.class, standard(new ConfigurableWebBindingInitializer())),
        "idgen.public-id.keys");
  }

  @Test
  void publicIdOnAParameterOfAWrapperTypeFailsStartup() {
    assertFails(
        mvc(runner, AnnotatedAndTyped.class, standard(new ConfigurableWebBindingInitializer())),
        "on the value inside");
  }
}
