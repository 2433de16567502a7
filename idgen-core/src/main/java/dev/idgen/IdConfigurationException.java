package dev.idgen;

/** A setting or an argument cannot work. Trying again will not help. */
public final class IdConfigurationException extends IllegalArgumentException implements Refusal {
  private static final long serialVersionUID = 1;

  private final String problem;
  private final String remedy;

  /** Takes two whole sentences. */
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
