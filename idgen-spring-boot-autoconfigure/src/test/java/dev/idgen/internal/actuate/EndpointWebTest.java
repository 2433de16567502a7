package dev.idgen.internal.actuate;

import static dev.idgen.WebApps.PUBLIC;
import static dev.idgen.WebApps.urlOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.idgen.WebApps;
import dev.idgen.servers.Http;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.lang.management.ManagementFactory;
import java.net.http.HttpResponse;
import javax.management.ObjectName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ConfigurableApplicationContext;

/** The actuator endpoint on real servers. */
class EndpointWebTest {
  @EnableAutoConfiguration
  static class App {
    App(SnowflakeGenerator needed) {}
  }

  private static ConfigurableApplicationContext start(WebApplicationType type, String... settings) {
    return WebApps.builder(type, App.class).properties(settings).run();
  }

  @ParameterizedTest
  @EnumSource(names = {"SERVLET", "REACTIVE"})
  void theEndpointShowsTheStatusAndDecodesIds(WebApplicationType type) {
    try (var app = start(type, "management.endpoints.web.exposure.include=idgen")) {
      String url = urlOf(app);
      String id = PUBLIC.encode("ord", 41);
      assertThat(Http.get(url + "/actuator/idgen").body())
          .contains(
              "\"machineId\":12",
              "\"source\":\"fixed\"",
              "\"store\":\"none\"",
              "\"runsOut\":\"2093-09-06T15:47:35.552Z\"",
              "\"state\":\"ok\"");
      assertThat(Http.get(url + "/actuator/idgen/175928847299117063?scheme=discord").body())
          .contains(
              "\"id\":\"175928847299117063\"",
              "\"timestamp\":\"2016-04-30T11:18:25.796Z\"",
              "\"sequence\":7");
      assertThat(Http.get(url + "/actuator/idgen/" + id).body())
          .contains("\"scheme\":\"public\"")
          .doesNotContain("hiddenId");
      HttpResponse<String> rounded = Http.get(url + "/actuator/idgen/1.23457E+17");
      assertThat(rounded.statusCode() + rounded.body()).contains("400", "spreadsheet");
    }
  }

  @Test
  void theEndpointIsOffTheWebUntilExposedAndWorksOverJmx() throws Exception {
    try (var app =
        start(
            WebApplicationType.SERVLET,
            "spring.jmx.enabled=true",
            "management.endpoints.jmx.exposure.include=idgen",
            "idgen.public-id.reveal=true")) {
      assertThat(Http.get(urlOf(app) + "/actuator/idgen").statusCode()).isEqualTo(404);
      ObjectName endpoint = new ObjectName("org.springframework.boot:type=Endpoint,name=Idgen");
      var server = ManagementFactory.getPlatformMBeanServer();
      assertThat(server.invoke(endpoint, "status", new Object[0], new String[0]).toString())
          .contains("machineId=12");
      assertThat(
              server
                  .invoke(
                      endpoint,
                      "decode",
                      new Object[] {PUBLIC.encode("ord", 41), null},
                      new String[0])
                  .toString())
          .contains("hiddenId=41");
    }
  }
}
