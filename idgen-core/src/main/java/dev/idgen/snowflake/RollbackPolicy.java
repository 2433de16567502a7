package dev.idgen.snowflake;

/** What a Snowflake generator does after a clock rollback, until the clock catches up. */
public enum RollbackPolicy {
  /** Stay on the last tick until the clock catches up. No call fails. */
  CONTINUE,
  /** Wait for the clock if it is at most the maximum wait behind; otherwise throw an exception. */
  WAIT,
  /** Throw an exception. */
  FAIL
}
