package dev.idgen.internal.text;

import static dev.idgen.internal.text.Mappers.PUBLIC;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.internal.text.PublicIdJsonTest.OrderKey;
import dev.idgen.internal.text.StringIdJsonTest.Row;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.boot.test.system.CapturedOutput;
import org.springframework.boot.test.system.OutputCaptureExtension;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.json.JsonMapper;

class MapperBeansTest {
  private final ApplicationContextRunner runner =
      new ApplicationContextRunner()
          .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class));

  static class OwnJsonMapper extends JsonMapper {
    private static final long serialVersionUID = 1;

    OwnJsonMapper(List<JacksonModule> modules) {
      super(JsonMapper.builder().addModules(modules));
    }
  }

  static class OwnObjectMapper extends tools.jackson.databind.ObjectMapper {
    private static final long serialVersionUID = 1;
  }

  @Test
  @ExtendWith(OutputCaptureExtension.class)
  void aMapperOfASubclassGetsAWarningWhoseRemedyWorks(CapturedOutput log) {
    runner
        .withBean(OwnJsonMapper.class)
        .run(
            context ->
                assertThat(context.getBean(OwnJsonMapper.class).writeValueAsString(new Row()))
                    .contains("\"41\""));
    assertThat(log).doesNotContain("cannot be rebuilt");

    runner
        .withBean(OwnObjectMapper.class)
        .withBean(OwnJsonMapper.class, () -> new OwnJsonMapper(List.of()))
        .run(context -> assertThat(context).hasNotFailed());
    assertThat(log)
        .contains("OwnObjectMapper cannot be rebuilt", "OwnJsonMapper cannot be rebuilt");
  }

  @Test
  void theApplicationsOwnMapperBeansGetTheModuleAndKeepTheirSettings() {
    runner
        .withBean(
            JsonMapper.class,
            () ->
                JsonMapper.builder()
                    .propertyNamingStrategy(PropertyNamingStrategies.UPPER_CAMEL_CASE)
                    .build())
        .withBean(ObjectMapper.class, ObjectMapper::new)
        .run(
            context -> {
              List<Object> values = List.of(new Row(), new OrderKey(PUBLIC.encode("ord", 41)));
              String json = "[{'id':'41','name':'n'},{'id':'ID'}]".replace('\'', '"');
              assertThat(context.getBean(ObjectMapper.class).writeValueAsString(values))
                  .isEqualTo(json.replace("ID", PUBLIC.encode("ord", 41)));
              assertThat(context.getBean(JsonMapper.class).writeValueAsString(values))
                  .isEqualTo(
                      json.replace("id", "Id")
                          .replace("name", "Name")
                          .replace("ID", PUBLIC.encode("ord", 41)));
            });
  }
}
