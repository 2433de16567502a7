package dev.idgen.snowflake;

/** What a Snowflake generator does while the clock is behind a time that it has shown before. */
public enum RollbackPolicy {
  /** Stay on the last tick until the clock catches up. No call fails. */
  CONTINUE,
  /** Wait for the clock if it is at most the maximum wait behind; otherwise refuse the call. */
  WAIT,
  /** Refuse the call. */
  FAIL
}
