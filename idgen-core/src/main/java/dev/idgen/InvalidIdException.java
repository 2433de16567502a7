package dev.idgen;

/**
 * Thrown when a string is not a valid ID of the requested scheme. Parsers throw no other exception.
 */
public final class InvalidIdException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Creates an exception with a message that is safe to show to the client. */
  public InvalidIdException(String message) {
    super(message);
  }
}
