package dev.idgen.sample;

import static dev.idgen.sample.SampleJvm.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.idgen.publicid.PublicIds;
import dev.idgen.servers.Http;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class SampleAppIT {
  private static final String KEY = "AAECAwQFBgcICQoLDA0ODw==";

  @AutoClose private static SampleJvm app;

  @BeforeAll
  static void ready() {
    app =
        new SampleJvm(
            Map.of("POD_NAME", "orders-api-12", "PUBLIC_ID_KEY", KEY),
            "--idgen.machine-id.source=statefulset");
    app.awaitReady();
  }

  @Test
  void anOrdersIdDecodesToThePodsOrdinalAndThePresentTime() {
    JsonNode decoded = app.get("/actuator/idgen/" + app.order());
    assertThat(decoded.get("scheme").stringValue()).isEqualTo("snowflake");
    assertThat(decoded.get("machineId").intValue()).isEqualTo(12);
    assertThat(Instant.parse(decoded.get("timestamp").stringValue()))
        .isCloseTo(Instant.now(), within(10, ChronoUnit.SECONDS));
    assertThat(app.get("/actuator/idgen").get("source").stringValue()).isEqualTo("statefulset");
    assertThat(app.get("/actuator/health").at("/components/idgen/status").stringValue())
        .isEqualTo("UP");
  }

  @Test
  void ordersArePagedInTheOrderOfCreation() {
    List<String> ids = Stream.generate(app::order).limit(4).toList();
    assertThat(app.get("/orders/" + ids.get(0)).get("item").stringValue()).isEqualTo("tea");
    assertThat(app.get("/orders?limit=2&after=" + ids.get(0)).findValuesAsString("id"))
        .isEqualTo(ids.subList(1, 3));
  }

  @Test
  void aCustomerHasAUuidOfVersion7() {
    String id =
        json(Http.post(app.url("/customers"), "{\"name\": \"Ada\"}"), 201).get("id").stringValue();
    assertThat(app.get("/customers/" + id).get("name").stringValue()).isEqualTo("Ada");
    assertThat(app.get("/actuator/idgen/" + id).get("scheme").stringValue()).isEqualTo("uuidv7");
  }

  @Test
  void anInvoiceIsKnownOnlyByItsPublicId() {
    String id =
        json(Http.post(app.url("/invoices"), "{\"recipient\": \"Ada\"}"), 201)
            .get("id")
            .stringValue();
    long key = PublicIds.withKeys(List.of(KEY)).decode("inv", id);

    assertThat(id).matches("inv_\\w{22}");
    assertThat(app.get("/invoices/" + id).toString()).contains(id, "Ada").doesNotContain("" + key);
    assertThat(app.get("/actuator/idgen/" + key).get("machineId").intValue()).isEqualTo(12);
    assertThat(app.get("/actuator/idgen/" + id).has("timestamp")).isFalse();
    for (String other : List.of("" + key, id.replace("inv", "ord"), "inv_" + "0".repeat(22))) {
      assertThat(Http.get(app.url("/invoices/" + other)).statusCode()).as(other).isEqualTo(400);
    }
  }

  @Test
  void invoicesAreNumberedConsecutively() {
    List<String> numbers =
        Stream.generate(() -> Http.post(app.url("/invoices"), "{\"recipient\": \"Ada\"}"))
            .limit(2)
            .map(response -> json(response, 201).get("number").stringValue())
            .toList();

    assertThat(numbers).allMatch(number -> number.matches("INV-20\\d\\d-00000[123]"));
    assertThat(numbers.get(1).charAt(14) - numbers.get(0).charAt(14)).isOne();
    assertThat(app.get("/actuator/idgen").get("series").findValuesAsString("name"))
        .containsExactly("invoices", "orders");
  }

  @Test
  void anOrderIsFoundByItsCodeAsACustomerTypesIt() {
    String id = app.order();
    String code = app.get("/orders/" + id).get("code").stringValue();
    String typed = code.toLowerCase(Locale.ROOT).replace('0', 'o').replaceFirst("...", "$0-");
    String wrong = (code.startsWith("7") ? "8" : "7") + code.substring(1);

    assertThat(app.get("/orders/by-code/" + typed).get("id").stringValue()).isEqualTo(id);
    assertThat(json(Http.get(app.url("/orders/by-code/" + wrong)), 400).toString())
        .contains("check character");
  }

  @Test
  void badInputGetsAReason() {
    assertThat(json(Http.post(app.url("/orders"), "{}"), 400).toString()).contains("'item'");
    assertThat(json(Http.get(app.url("/orders?limit=0")), 400).toString())
        .contains("from 1 to 1000");
    assertThat(json(Http.get(app.url("/actuator/idgen/" + "1".repeat(257))), 400).toString())
        .contains("at most 256");
    assertThat(Http.get(app.url("/orders/1")).statusCode()).isEqualTo(404);
    assertThat(Http.post(app.url("/actuator/idgen"), "{}").statusCode()).isEqualTo(405);
  }

  @Test
  void aMultipartBodyWithNoBoundaryIsAnUnsupportedMediaType() throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(app.url("/orders")))
            .header("Content-Type", "multipart/form-data")
            .POST(BodyPublishers.ofString("item=tea"))
            .build();

    assertThat(HttpClient.newHttpClient().send(request, BodyHandlers.ofString()).statusCode())
        .isEqualTo(415);
  }

  @Test
  void aFailedStartShowsCauseAndRemedyAndNoStackTrace() {
    try (SampleJvm app =
        new SampleJvm(
            Map.of(
                "POD_NAME",
                "orders-30",
                "IDGEN_MACHINEID_SOURCE",
                "StatefulSet",
                "IDGEN_MACHINE_ID_OFFSET",
                "1000"))) {
      assertThatThrownBy(app::awaitReady)
          .hasMessageContainingAll(
              "APPLICATION FAILED TO START", "ordinal 30 and offset 1000, is 1030", "Action:")
          .hasMessageNotContaining("\tat org.");
    }
  }
}
