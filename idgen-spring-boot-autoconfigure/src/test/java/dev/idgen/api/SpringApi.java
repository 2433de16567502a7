package dev.idgen.api;

import com.tngtech.archunit.core.domain.JavaClass;
import dev.idgen.autoconfigure.Contexts;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.range.RangeGenerators;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.jdbc.autoconfigure.DataSourceAutoConfiguration;
import org.springframework.util.ClassUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** What an application relies on without naming a class: properties, routes and meters. */
final class SpringApi {
  private SpringApi() {}

  static void addPropertiesTo(Listing listing) throws IOException {
    URL module = IdgenAutoConfiguration.class.getProtectionDomain().getCodeSource().getLocation();
    try (var files = new URLClassLoader(new URL[] {module}, null);
        var metadata = files.getResourceAsStream("META-INF/spring-configuration-metadata.json")) {
      for (JsonNode property : JsonMapper.shared().readTree(metadata).get("properties")) {
        listing.add(
            "property " + property.get("name").asString(),
            Stream.concat(
                Stream.ofNullable(property.get("defaultValue")).map(value -> "default " + value),
                accepted(property.get("type").asString())));
      }
    }
  }

  /**
   * The name of an enum or a record of idgen's is free to change, but its members are not. An
   * internal type is listed by name, which fails a test.
   */
  private static Stream<String> accepted(String typeName) {
    if (!typeName.contains("dev.idgen.") || typeName.contains(".internal.")) {
      return Stream.of("type " + JavaApi.shorten(typeName));
    }
    Class<?> type = ClassUtils.resolveClassName(typeName.replaceAll(".*[<,]|>", ""), null);
    return type.isEnum()
        ? Stream.of(type.getEnumConstants())
            .map(value -> "value " + value.toString().toLowerCase(Locale.ROOT).replace('_', '-'))
        : Stream.of(type.getRecordComponents()).map(component -> "key " + component.getName());
  }

  static void addRoutesTo(Listing listing) {
    JavaApi.publishedClasses()
        .filter(type -> type.isAnnotatedWith(Endpoint.class))
        .<Class<?>>map(JavaClass::reflect)
        .flatMap(endpoint -> Stream.of(endpoint.getMethods()))
        .filter(method -> method.isAnnotationPresent(ReadOperation.class))
        .sorted(Comparator.comparing(SpringApi::path))
        .forEach(
            operation ->
                listing.add(
                    "route GET " + path(operation),
                    parameters(operation, false).map(name -> "parameter " + name)));
  }

  private static String path(Method operation) {
    return "/actuator/"
        + operation.getDeclaringClass().getAnnotation(Endpoint.class).id()
        + parameters(operation, true).map(name -> "/{" + name + "}").collect(Collectors.joining());
  }

  private static Stream<String> parameters(Method operation, boolean inPath) {
    return Stream.of(operation.getParameters())
        .filter(parameter -> parameter.isAnnotationPresent(Selector.class) == inPath)
        .map(Parameter::getName);
  }

  /** Lists the meters of an application that uses a machine ID, a range and a series. */
  static void addMetersTo(Listing listing, Path scratch) {
    Contexts.with(scratch, DataSourceAutoConfiguration.class)
        .withBean(Contexts.User.class)
        .withPropertyValues("idgen.series.invoices.pattern={n}")
        .run(
            context -> {
              context.getBean(RangeGenerators.class).named("orders").nextId();
              MeterRegistry registry = new SimpleMeterRegistry();
              context.getBeanProvider(MeterBinder.class).forEach(each -> each.bindTo(registry));
              registry.getMeters().stream()
                  .map(Meter::getId)
                  .sorted(Comparator.comparing(Meter.Id::getName))
                  .forEach(meter -> listing.add("meter " + meter.getName(), facts(meter)));
            });
  }

  private static Stream<String> facts(Meter.Id meter) {
    String unit = meter.getBaseUnit() == null ? "" : " in " + meter.getBaseUnit();
    return Stream.concat(
        Stream.of(meter.getType().name().toLowerCase(Locale.ROOT) + unit),
        meter.getTags().stream().map(tag -> "tag " + tag.getKey()));
  }
}
