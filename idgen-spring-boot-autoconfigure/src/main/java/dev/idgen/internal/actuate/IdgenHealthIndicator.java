package dev.idgen.internal.actuate;

import java.util.Map;
import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Is down only while IDs cannot be made. */
public final class IdgenHealthIndicator implements HealthIndicator {
  private final IdgenState state;

  public IdgenHealthIndicator(IdgenState state) {
    this.state = state;
  }

  @Override
  public Health health() {
    Map<String, Object> details = state.summary();
    return Health.status(details.containsKey("error") ? "DOWN" : "UP").withDetails(details).build();
  }
}
