package dev.idgen.series.internal;

/**
 * A token of a pattern, or the literal text between two.
 *
 * @param width the characters of a field; for the counter, the least
 * @param text the text of a literal
 */
record Part(Kind kind, int width, String text) {
  enum Kind {
    LITERAL,
    SCOPE,
    YEAR,
    FISCAL_START,
    FISCAL_END,
    MONTH,
    DAY,
    COUNTER,
    CODE,
    CHECK
  }

  Part(Kind kind, int width) {
    this(kind, width, "");
  }

  static Part literal(String text) {
    return new Part(Kind.LITERAL, 0, text);
  }

  boolean isDate() {
    return switch (kind) {
      case YEAR, FISCAL_START, FISCAL_END, MONTH, DAY -> true;
      default -> false;
    };
  }

  /** Whether it is text that is written as it is, which the check character does not cover. */
  boolean isText() {
    return kind == Kind.LITERAL || kind == Kind.SCOPE;
  }

  String textIn(String scope) {
    return kind == Kind.SCOPE ? scope : text;
  }

  String padded(long value) {
    String digits = Long.toString(value);
    return "0".repeat(Math.max(0, width - digits.length())) + digits;
  }
}
