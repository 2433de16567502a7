package dev.idgen;

/** The strict parser of one kind of ID. */
@FunctionalInterface
public interface IdScheme {

  /**
   * Returns what {@code text} holds. Nothing is trimmed or repaired.
   *
   * @throws InvalidIdException if the text is not in the scheme's form
   */
  ParsedId parse(String text);
}
