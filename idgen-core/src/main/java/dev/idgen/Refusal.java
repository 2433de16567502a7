package dev.idgen;

/** An exception that says what is wrong and what to do. Its message holds both. */
public sealed interface Refusal permits IdConfigurationException, IdUnavailableException {

  /** Returns what is wrong, with the value and its limit. */
  String problem();

  /** Returns what the user or operator can do about it. */
  String remedy();
}
