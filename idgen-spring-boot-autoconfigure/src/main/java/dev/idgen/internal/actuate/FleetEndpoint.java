package dev.idgen.internal.actuate;

import dev.idgen.snowflake.Fleet;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.annotation.Endpoint;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;

/** {@code /actuator/idgenfleet}: who holds which machine ID, from one list of the store. */
@Endpoint(id = "idgenfleet")
public final class FleetEndpoint {
  private final IdgenState state;

  public FleetEndpoint(IdgenState state) {
    this.state = state;
  }

  @ReadOperation
  public Map<String, Object> fleet() {
    SnowflakeGenerator generator = state.main().orElse(null);
    if (generator == null || generator.status().store() == null) {
      return Map.of("note", "This node does not use a lease store, so it cannot list a fleet.");
    }
    Fleet fleet = generator.fleet();
    Map<String, Object> body = new LinkedHashMap<>();
    body.put(
        "holders",
        fleet.holders().stream().map(holder -> describe(holder, generator.layout())).toList());
    body.put("free", fleet.free());
    return body;
  }

  private static Map<String, Object> describe(Fleet.Holder holder, SnowflakeLayout layout) {
    Map<String, Object> row = new LinkedHashMap<>();
    row.put("machineId", holder.machineId());
    if (layout.bits(SnowflakeLayout.Role.DATACENTER) > 0) {
      row.put("datacenter", holder.datacenter());
    }
    row.put("holder", holder.holder());
    row.put("state", holder.state().name().toLowerCase(Locale.ROOT));
    row.put("since", holder.since().toString());
    row.put("until", holder.until().toString());
    return row;
  }
}
