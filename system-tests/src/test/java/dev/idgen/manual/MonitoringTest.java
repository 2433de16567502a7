package dev.idgen.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.autoconfigure.IdgenAutoConfiguration;
import dev.idgen.internal.actuate.SeriesMeters;
import dev.idgen.range.RangeGenerators;
import dev.idgen.range.RangeStore;
import dev.idgen.servers.Programs;
import io.micrometer.core.instrument.binder.MeterBinder;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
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

  private static String promtool(String command, Path rules) {
    return Programs.run(
        Programs.find("promtool", "Debian's prometheus"), command, "rules", rules.toString());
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
              new SeriesMeters(List.of("invoices")).bindTo(registry);

              assertThat(matches("(?m)^" + SERIES, registry.scrape()))
                  .containsAll(matches(SERIES, Manual.read(ALERTS)))
                  .hasSameElementsAs(matches(SERIES, Manual.page("dashboard.json")))
                  .containsExactlyInAnyOrderElementsOf(
                      matches("`" + SERIES + "`", Manual.page("operations.md")));
            });
  }

  @Test
  void theAlertsAreValid() {
    assertThat(promtool("check", ALERTS)).contains("SUCCESS");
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

    assertThat(promtool("check", Files.writeString(directory.resolve("rules.yaml"), group)))
        .contains("SUCCESS: " + panels.size() + " rules");
  }

  /** A window shorter than two scrapes holds one sample, of which there is no rate or increase. */
  @ParameterizedTest
  @ValueSource(ints = {15, 60})
  void everyAlertFiresOnItsFaultAndNoneOnAHealthyNode(int scrapeSeconds, @TempDir Path directory)
      throws IOException {
    String rising = "0+" + 2 * scrapeSeconds + "x200";
    Map<String, List<String>> faultyAndHealthy =
        Map.of(
            "idgen_available", List.of("0x200", "1x200"),
            "idgen_lease_remaining_seconds", List.of("600x200", "60x200"),
            "idgen_lease_failures_total", List.of(rising, "0x200"),
            "idgen_lease_free", List.of("7x200", "1000x200"),
            "idgen_lease_lost_total", List.of(rising, "1x200"),
            "idgen_range_failures_total", List.of(rising, "1x200"),
            "idgen_range_remaining", List.of("0x200", "0x200"),
            "idgen_clock_rollbacks_total", List.of(rising, "1x200"),
            "idgen_sequence_waits_total", List.of(rising, "9x200"),
            "idgen_layout_remaining_seconds", List.of("86400x200", "2000000000x200"));
    List<Map<String, String>> series = new ArrayList<>();
    faultyAndHealthy.forEach(
        (name, values) -> {
          series.add(Map.of("series", name + "{instance='faulty'}", "values", values.get(0)));
          series.add(Map.of("series", name + "{instance='healthy'}", "values", values.get(1)));
        });
    var firing =
        matches("alert: (\\w+)", Manual.read(ALERTS)).stream()
            .map(alert -> "{alertname='" + alert + "',instance='faulty'}")
            .map(labels -> Map.of("labels", labels, "value", 1))
            .toList();
    var check =
        Map.of(
            "expr", "count by (alertname, instance) (ALERTS{alertstate='firing'})",
            "eval_time", "30m",
            "exp_samples", firing);
    var test =
        Map.of(
            "interval",
            scrapeSeconds + "s",
            "input_series",
            series,
            "promql_expr_test",
            List.of(check));
    // Prometheus does not evaluate at the very instant of a scrape.
    var file =
        Map.of(
            "rule_files", List.of(ALERTS.toAbsolutePath().toString()),
            "evaluation_interval", "61s",
            "tests", List.of(test));
    Path written =
        Files.writeString(
            directory.resolve("test.yaml"), JsonMapper.shared().writeValueAsString(file));

    assertThat(promtool("test", written)).contains("SUCCESS");
  }
}
