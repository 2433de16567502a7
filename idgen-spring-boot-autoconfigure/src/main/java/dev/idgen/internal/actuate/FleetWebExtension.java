package dev.idgen.internal.actuate;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import java.util.Map;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.EndpointWebExtension;

/** Answers with a 503 that gives the cause while the store is unreachable. */
@EndpointWebExtension(endpoint = FleetEndpoint.class)
public final class FleetWebExtension {
  private final FleetEndpoint endpoint;

  public FleetWebExtension(FleetEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  @ReadOperation
  public WebEndpointResponse<Map<String, Object>> fleet() {
    try {
      return new WebEndpointResponse<>(endpoint.fleet());
    } catch (IdUnavailableException | IdConfigurationException e) {
      return new WebEndpointResponse<>(
          Map.of("error", String.valueOf(e.getMessage())),
          WebEndpointResponse.STATUS_SERVICE_UNAVAILABLE);
    }
  }
}
