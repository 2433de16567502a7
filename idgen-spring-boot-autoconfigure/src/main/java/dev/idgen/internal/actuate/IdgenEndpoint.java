package dev.idgen.internal.actuate;

import dev.idgen.decode.DecodedId;
import dev.idgen.decode.IdDecoder;
import dev.idgen.series.Series;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.util.StringUtils;

/** {@code /actuator/idgen}: shows this node's state, and decodes any ID. */
@Endpoint(id = "idgen")
public final class IdgenEndpoint {
  private final IdgenState state;
  private final Supplier<IdDecoder> decoder;
  private final Supplier<List<Series>> series;

  public IdgenEndpoint(
      IdgenState state, Supplier<IdDecoder> decoder, Supplier<List<Series>> series) {
    this.state = state;
    this.decoder = decoder;
    this.series = series;
  }

  @ReadOperation
  public Map<String, Object> status() {
    Map<String, Object> body = state.summary();
    body.put("layout", describe(state.layout()));
    state
        .main()
        .map(SnowflakeGenerator::status)
        .ifPresent(
            status -> {
              Map<String, Object> clock = new LinkedHashMap<>();
              clock.put("state", status.clockLag().isZero() ? "ok" : "behind");
              clock.put("lagMillis", status.clockLag().toMillis());
              clock.put("rollbacks", status.clockRollbacks());
              body.put("clock", clock);
            });
    List<Series> all = series.get();
    if (!all.isEmpty()) {
      body.put("series", all.stream().map(each -> describe(each.definition())).toList());
    }
    return body;
  }

  @ReadOperation
  @SuppressWarnings({"deprecation", "MultipleNullnessAnnotations"}) // Boot 3.5 knows only Spring's.
  public Map<String, Object> decode(
      @Selector String id, @org.springframework.lang.Nullable @Nullable String scheme) {
    DecodedId decoded =
        StringUtils.hasText(scheme) ? decoder.get().decode(id, scheme) : decoder.get().decode(id);
    Map<String, Object> body = new LinkedHashMap<>();
    body.put("id", decoded.id());
    body.put("scheme", decoded.scheme());
    IdgenState.putIfPresent(body, "timestamp", decoded.timestamp());
    decoded.fields().forEach(body::putIfAbsent);
    boolean own = decoded.scheme().equals("snowflake");
    if (own) {
      state
          .main()
          .flatMap(generator -> generator.mintedBy(Long.parseUnsignedLong(decoded.id())))
          .ifPresent(holder -> body.put("mintedBy", holder));
    }
    SnowflakeLayout layout = own ? state.layout() : SnowflakeLayout.presets().get(decoded.scheme());
    if (layout != null) {
      body.put("layout", describe(layout));
    }
    body.put("alsoFits", decoded.alsoFits());
    IdgenState.putIfPresent(body, "doubt", decoded.doubt());
    return body;
  }

  /** It leaves out the counters, which would show the volume that a code hides. */
  private static Map<String, Object> describe(SeriesDefinition series) {
    Map<String, Object> shape = new LinkedHashMap<>();
    shape.put("name", series.name());
    shape.put("pattern", series.pattern());
    shape.put("gapless", series.gapless());
    shape.put("reset", String.valueOf(series.reset()).toLowerCase(Locale.ROOT));
    if (series.zone() != null) {
      shape.put("zone", series.zone().getId());
    }
    if (series.fiscalYearStart() != null) {
      shape.put("fiscalYearStart", series.fiscalYearStart().toString().substring(2));
    }
    return shape;
  }

  private static Map<String, Object> describe(SnowflakeLayout layout) {
    Map<String, Object> shape = new LinkedHashMap<>();
    shape.put("epoch", layout.epoch().toString());
    shape.put("tick", layout.tick().toString());
    shape.put("runsOut", layout.end().toString());
    shape.put(
        "fields",
        layout.fields().stream()
            .map(
                field ->
                    new TreeMap<String, Object>(Map.of("name", field.name(), "bits", field.bits())))
            .toList());
    return shape;
  }
}
