package dev.idgen;

import org.jspecify.annotations.Nullable;

/**
 * Thrown when a generator cannot generate an ID that it knows to be unique. A later call may
 * succeed.
 */
public final class IdUnavailableException extends IllegalStateException implements Refusal {
  private static final long serialVersionUID = 1;

  private final String problem;
  private final String remedy;

  /** Creates an exception from a problem and its remedy, each a whole sentence. */
  public IdUnavailableException(String problem, String remedy) {
    this(problem, remedy, null);
  }

  /** Creates an exception from a problem, its remedy and its cause. */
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
