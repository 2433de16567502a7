package dev.idgen.autoconfigure;

import dev.idgen.Refusal;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Shows the cause and the remedy of a failed start, in place of a stack trace. */
@Order(Ordered.HIGHEST_PRECEDENCE)
final class RefusalFailureAnalyzer implements FailureAnalyzer {

  @Override
  public @Nullable FailureAnalysis analyze(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof Refusal refusal) {
        return new FailureAnalysis(refusal.problem(), refusal.remedy(), cause);
      }
    }
    return null;
  }
}
