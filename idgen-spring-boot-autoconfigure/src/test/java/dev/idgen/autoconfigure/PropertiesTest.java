package dev.idgen.autoconfigure;

import static dev.idgen.autoconfigure.Contexts.assertRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.snowflake.RollbackPolicy;
import dev.idgen.snowflake.SnowflakeLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import org.springframework.core.env.SystemEnvironmentPropertySource;
import org.springframework.core.io.ByteArrayResource;

/** Settings as people type them. */
class PropertiesTest {
  @TempDir Path directory;

  private ApplicationContextRunner variables(Map<String, Object> variables) {
    return Contexts.with(directory)
        .withInitializer(
            context ->
                context
                    .getEnvironment()
                    .getPropertySources()
                    .addFirst(
                        new SystemEnvironmentPropertySource("test-systemEnvironment", variables)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2025-03-01",
        "'2025-03-01'",
        "2025-03-01T00:00:00Z",
        "2025-03-01t00:00z",
        "2025-03-01 00:00:00",
        "2025-03-01T01:00:00+01:00",
        "1740787200000",
        "1_740_787_200_000"
      })
  void anEpochIsADateAnInstantOrMilliseconds(String typed) throws IOException {
    var yaml =
        new YamlPropertySourceLoader()
            .load(
                "yaml", new ByteArrayResource(("idgen.snowflake.epoch: " + typed).getBytes(UTF_8)))
            .get(0);
    Contexts.with(directory)
        .withInitializer(context -> context.getEnvironment().getPropertySources().addFirst(yaml))
        .run(
            context ->
                assertThat(context.getBean(SnowflakeLayout.class).epoch())
                    .isEqualTo("2025-03-01T00:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "idgen.snowflake.layout=JS-Safe | time 41/machineId 5/sequence 7",
        "idgen.snowflake.layout=Sonyflake idgen.snowflake.tick=1s | time 39/sequence 8/machineId"
            + " 16, ticks of PT1S",
        "idgen.machine-id.datacenter=2 | time 41/datacenter 5/machineId 5/sequence 12",
        "idgen.snowflake.datacenterBits=3 | time 41/datacenter 3/machineId 7/sequence 12",
        "idgen.snowflake.shard_bits=4 | time 41/machineId 10/sequence 8/shard 4",
        "IDGEN.SNOWFLAKE.MACHINE-BITS=14 idgen.snowflake.sequence-bits=8 | time 41/machineId"
            + " 14/sequence 8"
      })
  void theLayoutIsAPresetWithOverrides(String settings, String layout) {
    Contexts.with(directory)
        .withPropertyValues(settings.split(" ", -1))
        .run(
            context ->
                assertThat(context.getBean(SnowflakeLayout.class).toString()).startsWith(layout));
  }

  @Test
  void environmentVariablesBindInBothSpellingsBesideUnrelatedOnes() {
    variables(
            Map.of(
                "IDGEN_MACHINE_ID_VALUE",
                "9",
                "IDGEN_CLOCK_ONROLLBACK",
                "Fail",
                "IDGEN_PUBLICID_KEYS_0",
                "AAECAwQFBgcICQoLDA0ODw==",
                "IDGEN_RANGE_TICKETSERVERS_0_URL",
                "jdbc:mariadb://127.0.0.1/x",
                "IDGEN_LEASE_PORT",
                "tcp://service",
                "IDGEN_HOME",
                "/opt"))
        .run(
            context -> {
              IdgenProperties properties = context.getBean(IdgenProperties.class);
              assertThat(properties.machineId().value()).isEqualTo(9);
              assertThat(properties.clock().onRollback()).isEqualTo(RollbackPolicy.FAIL);
              assertThat(properties.publicId().keys()).hasSize(1);
              assertThat(properties.range().ticketServers()).hasSize(1);
            });
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "idgen.snowflake.epoch=1740787200 | looks like seconds",
        "idgen.snowflake.epoch=01/03/2025 | no date",
        "idgen.snowflake.machine-bits=14 | is 67",
        "idgen.machine-id.vaule=3 | mean idgen.machine-id.value?",
        "idgen.machine.id.value=3 | mean idgen.machine-id.value?",
        "idgen.machine-id=3 | mean idgen.machine-id.value?",
        "idgen.public-id.keys=short | Key 1",
        "idgen.public-id.keys=${NO_SUCH_KEY} | ${NO_SUCH_KEY}, a variable that is not set",
        "idgen.public-id.reveal=true | need a key"
      })
  void aMistakeStopsTheStartAndIsNamed(String setting, String cause) {
    assertRefused(Contexts.with(directory).withPropertyValues(setting), cause);
  }

  @Test
  void aMisspeltVariableIsNamed() {
    assertRefused(
        variables(Map.of("IDGEN_LEASE_STROE", "redis")),
        "'IDGEN_LEASE_STROE'",
        "IDGEN_LEASE_STORE?");
  }
}
