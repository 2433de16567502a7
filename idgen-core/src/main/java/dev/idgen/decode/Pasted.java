package dev.idgen.decode;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.Messages;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes an ID out of what people paste around it. */
final class Pasted {
  private static final int MAX_LENGTH = 256;
  private static final String ENCLOSING = "'\"`(){}[]";
  private static final String TRAILING = ENCLOSING + ",;.";
  private static final List<String> LABELS = List.of("urn:uuid:", "ObjectId(", "UUID(");
  private static final Pattern UUID_FORMS =
      Pattern.compile(
          "(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})");
  private static final Pattern ROUNDED = Pattern.compile("\\d([.,]\\d+[Ee][+ ]?|[Ee][+ ])\\d{1,3}");

  private Pasted() {}

  static String clean(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new InvalidIdException(
          "The text has "
              + text.length()
              + " characters, but an ID has at most "
              + MAX_LENGTH
              + ". Pass one ID alone.");
    }
    String id = trim(text);
    for (String label : LABELS) {
      if (id.regionMatches(true, 0, label, 0, label.length())) {
        id = trim(id.substring(label.length()));
      }
    }
    if (id.length() > 1 && !Character.isDigit(id.charAt(1)) && ROUNDED.matcher(id).matches()) {
      throw Messages.invalid(
          id,
          "a whole ID",
          "a spreadsheet has rounded it, and the last digits are lost. Copy it again from its"
              + " source, into a column of text");
    }
    return id.length() < 32 ? id : asUuid(id);
  }

  private static String asUuid(String id) {
    Matcher uuid = UUID_FORMS.matcher(id);
    return uuid.matches() ? uuid.replaceFirst("$1-$2-$3-$4-$5").toLowerCase(Locale.ROOT) : id;
  }

  private static String trim(String text) {
    int start = 0;
    int end = text.length();
    while (start < end && isPadding(text.charAt(start), ENCLOSING)) {
      start++;
    }
    while (start < end && isPadding(text.charAt(end - 1), TRAILING)) {
      end--;
    }
    return text.substring(start, end);
  }

  /** Also takes spaces of all widths, a byte-order mark and curly quotes. */
  private static boolean isPadding(char character, String punctuation) {
    return switch (Character.getType(character)) {
      case Character.FORMAT,
          Character.INITIAL_QUOTE_PUNCTUATION,
          Character.FINAL_QUOTE_PUNCTUATION ->
          true;
      default ->
          Character.isWhitespace(character)
              || Character.isSpaceChar(character)
              || punctuation.indexOf(character) >= 0;
    };
  }
}
