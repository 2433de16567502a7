package dev.idgen.decode;

import static java.util.Objects.requireNonNullElse;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.Messages;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes an ID out of what people paste around it. */
final class Pasted {
  private static final int MAX_LENGTH = 256;

  /** Spaces of all widths, a byte-order mark, and straight, curly and back quotes. */
  private static final String PADDING = "[\\s\\p{Z}\\p{Cf}\\p{Pi}\\p{Pf}'\"`]*";

  private static final Pattern PADDED =
      Pattern.compile(
          PADDING + "(?:ObjectId\\(" + PADDING + "(\\w+)" + PADDING + "\\)|(.*?))" + PADDING,
          Pattern.DOTALL);
  private static final Pattern UUID_FORMS =
      Pattern.compile(
          "(?i)(?:urn:uuid:)?\\{?(\\p{XDigit}{8})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{4})-?(\\p{XDigit}{12})}?");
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
    Matcher padded = PADDED.matcher(text);
    String id = padded.matches() ? requireNonNullElse(padded.group(1), padded.group(2)) : text;
    if (ROUNDED.matcher(id).matches()) {
      throw Messages.invalid(
          id,
          "a whole ID",
          "a spreadsheet has rounded it, and the last digits are lost. Copy it again from its"
              + " source, into a column of text");
    }
    Matcher uuid = UUID_FORMS.matcher(id);
    return uuid.matches() ? uuid.replaceFirst("$1-$2-$3-$4-$5").toLowerCase(Locale.ROOT) : id;
  }
}
