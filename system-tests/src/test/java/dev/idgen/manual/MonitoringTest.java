package dev.idgen.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.range.RangeGenerators;
import dev.idgen.range.RangeStore;
import dev.idgen.servers.Programs;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.autoconfigure.AutoConfigurations;
import org.springframework.boot.test.context.runner.ApplicationContextRunner;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The alerts, the dashboard and the manual name the series that an application exports. */
class MonitoringTest {
  private static final Path ALERTS = Manual.ROOT.resolve("docs/alerts.yaml");
  private static final String SERIES = "(idgen_\\w+)";

  private static List<String> matches(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().map(match -> match.group(1)).toList();
  }

  private static String checkRules(Path rules) {
    return Programs.run(
        Programs.find("promtool", "Debian's prometheus"), "check", "rules", rules.toString());
  }

  @Test
  void everySeriesThatIsNamedExists() {
    RangeStore unused = (name, startAt, count) -> new RangeStore.Block(startAt, count, 1);
    new ApplicationContextRunner()
        .withConfiguration(AutoConfigurations.of(IdgenAutoConfiguration.class))
        .withBean(RangeStore.class, () -> unused)
        .run(
            context -> {
              PrometheusMeterRegistry registry =
                  new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
              context
                  .getBeansOfType(MeterBinder.class)
                  .values()
                  .forEach(meters -> meters.bindTo(registry));
              context.getBean(RangeGenerators.class).named("lines");

              assertThat(matches("(?m)^" + SERIES, registry.scrape()))
                  .containsAll(matches(SERIES, Manual.read(ALERTS)))
                  .hasSameElementsAs(matches(SERIES, Manual.page("dashboard.json")))
                  .containsExactlyInAnyOrderElementsOf(
                      matches("`" + SERIES + "`", Manual.page("operations.md")));
            });
  }

  @Test
  void theAlertsAreValid() {
    assertThat(checkRules(ALERTS)).contains("SUCCESS");
  }

  @Test
  void theDashboardsQueriesAreValid(@TempDir Path directory) throws IOException {
    JsonMapper json = JsonMapper.shared();
    JsonNode panels = json.readTree(Manual.page("dashboard.json")).get("panels");
    var rules =
        panels
            .valueStream()
            .map(
                panel ->
                    Map.of(
                        "record",
                        "panel" + panel.get("id"),
                        "expr",
                        panel
                            .at("/targets/0/expr")
                            .stringValue()
                            .replace("$__rate_interval", "1m")))
            .toList();
    String group =
        json.writeValueAsString(
            Map.of("groups", List.of(Map.of("name", "panels", "rules", rules))));

    assertThat(checkRules(Files.writeString(directory.resolve("rules.yaml"), group)))
        .contains("SUCCESS: " + panels.size() + " rules");
  }
}
