package dev.idgen;

/** Thrown for an invalid setting or argument. Retrying will not help. */
public final class IdConfigurationException extends IllegalArgumentException implements Refusal {
  private static final long serialVersionUID = 1;

  private final String problem;
  private final String remedy;

  /** Creates an exception from a problem and its remedy, each a whole sentence. */
  public IdConfigurationException(String problem, String remedy) {
    super(problem + " " + remedy);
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
