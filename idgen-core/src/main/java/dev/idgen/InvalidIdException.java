package dev.idgen;

/** A text is not an ID of the scheme asked for. Parsers throw no other exception. */
public final class InvalidIdException extends IllegalArgumentException {
  private static final long serialVersionUID = 1;

  /** Takes a message that is fit to show to whoever sent the text. */
  public InvalidIdException(String message) {
    super(message);
  }
}
