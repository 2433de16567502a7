package dev.idgen;

import org.jspecify.annotations.Nullable;

/** A generator cannot make an ID that it knows to be unique. A later call may succeed. */
public final class IdUnavailableException extends IllegalStateException implements Refusal {
  private static final long serialVersionUID = 1;

  private final String problem;
  private final String remedy;

  /** Takes two whole sentences. */
  public IdUnavailableException(String problem, String remedy) {
    this(problem, remedy, null);
  }

  /** Takes two whole sentences and the failure behind them. */
  public IdUnavailableException(String problem, String remedy, @Nullable Throwable cause) {
    super(problem + " " + remedy, cause);
    this.problem = problem;
    this.remedy = remedy;
  }

  @Override
  public String problem() {
    return problem;
  }

  @Override
  public String remedy() {
    return remedy;
  }
}
