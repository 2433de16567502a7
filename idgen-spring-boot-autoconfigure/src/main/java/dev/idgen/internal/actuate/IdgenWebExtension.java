package dev.idgen.internal.actuate;

import dev.idgen.InvalidIdException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.actuate.endpoint.annotation.ReadOperation;
import org.springframework.boot.actuate.endpoint.annotation.Selector;
import org.springframework.boot.actuate.endpoint.web.WebEndpointResponse;
import org.springframework.boot.actuate.endpoint.web.annotation.EndpointWebExtension;

/** Answers bad input with a 400 that says why; Boot's own exception for that loses its message. */
@EndpointWebExtension(endpoint = IdgenEndpoint.class)
public final class IdgenWebExtension {
  private final IdgenEndpoint endpoint;

  public IdgenWebExtension(IdgenEndpoint endpoint) {
    this.endpoint = endpoint;
  }

  @ReadOperation
  @SuppressWarnings({"deprecation", "MultipleNullnessAnnotations"}) // Boot 3.5 knows only Spring's.
  public WebEndpointResponse<Map<String, Object>> decode(
      @Selector String id, @org.springframework.lang.Nullable @Nullable String scheme) {
    try {
      return new WebEndpointResponse<>(endpoint.decode(id, scheme));
    } catch (InvalidIdException e) {
      return new WebEndpointResponse<>(
          Map.of("error", String.valueOf(e.getMessage())), WebEndpointResponse.STATUS_BAD_REQUEST);
    }
  }
}
