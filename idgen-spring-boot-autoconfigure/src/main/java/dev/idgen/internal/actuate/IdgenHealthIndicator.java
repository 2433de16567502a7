package dev.idgen.internal.actuate;

import org.springframework.boot.health.contributor.Health;
import org.springframework.boot.health.contributor.HealthIndicator;

/** Is down only while IDs cannot be generated. */
public final class IdgenHealthIndicator implements HealthIndicator {
  private final IdgenState state;

  public IdgenHealthIndicator(IdgenState state) {
    this.state = state;
  }

  @Override
  public Health health() {
    return Health.status(state.isAvailable() ? "UP" : "DOWN").withDetails(state.summary()).build();
  }
}
