package dev.idgen.series.internal;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.Messages;
import dev.idgen.series.internal.Part.Kind;
import java.text.Normalizer;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Queue;
import java.util.regex.Pattern;

/**
 * Reads a number as a person typed it. Without its separators, every part but the counter has a
 * known width, so the counter has what is left.
 */
final class TypedNumber {
  private static final int MAX_LENGTH = 1_000;

  /** Spaces and dashes of all widths, what people type in their place, and quotes. */
  private static final Pattern SEPARATORS =
      Pattern.compile("[\\s\\p{Z}\\p{Cf}\\p{Pd}\u2212_./,\\p{Pi}\\p{Pf}'\"`]+");

  private final Numbering numbering;
  private final String scope;
  private final String typed;
  private final StringBuilder folded = new StringBuilder();

  /** The positions in {@code folded} at which a group of characters began or ended. */
  private final BitSet breaks = new BitSet();

  private TypedNumber(Numbering numbering, String scope, String typed) {
    this.numbering = numbering;
    this.scope = scope;
    this.typed = typed;
  }

  static String normalize(Numbering numbering, String scope, String typed) {
    return new TypedNumber(numbering, scope, typed).read();
  }

  /** Returns a text in upper case and without separators. */
  static String fold(String text) {
    return String.join("", groupsOf(text));
  }

  private static String[] groupsOf(String text) {
    StringBuilder upper = new StringBuilder();
    Normalizer.normalize(text, Normalizer.Form.NFKC)
        .codePoints()
        .forEach(each -> upper.appendCodePoint(Character.toUpperCase(each)));
    return SEPARATORS.split(upper, -1);
  }

  private String read() {
    if (typed.length() > MAX_LENGTH) {
      throw invalid(
          "it has %d characters, and the limit is %d".formatted(typed.length(), MAX_LENGTH));
    }
    for (String group : groupsOf(typed)) {
      breaks.set(folded.append(group).length());
    }
    int spare = folded.length() - numbering.parts.stream().mapToInt(this::widthOf).sum();
    if (spare != 0 && !numbering.has(Kind.COUNTER)) {
      throw invalid(spare < 0 ? "it is too short" : "it is too long");
    }
    Queue<String> fields = new ArrayDeque<>();
    int start = 0;
    for (Part part : numbering.parts) {
      int end = start + widthOf(part) + (part.kind() == Kind.COUNTER ? spare : 0);
      if (end > folded.length() || (end <= start && !part.isText())) {
        throw invalid("it is too short");
      }
      if (part.kind() == Kind.COUNTER && isSplitElsewhere(part, start, end)) {
        throw invalid("its separators are not where the pattern has them");
      }
      if (!part.isText()) {
        fields.add(field(part, start, end));
      } else if (!folded.substring(start, end).equals(fold(part.textIn(scope)))) {
        throw invalid(Messages.quote(part.textIn(scope)) + " is not in its place");
      }
      start = end;
    }
    String number = numbering.assemble(scope, part -> fields.remove());
    if (numbering.has(Kind.CHECK) && !fields.remove().equals(checkIn(number))) {
      throw invalid("its check character does not fit, so a character is wrong or two are swapped");
    }
    return number;
  }

  /** Returns whether a separator that belongs beside the counter was typed inside it. */
  private boolean isSplitElsewhere(Part counter, int start, int end) {
    int at = numbering.parts.indexOf(counter);
    String[] before = groupsOf(at == 0 ? "x" : numbering.parts.get(at - 1).text());
    String[] after =
        groupsOf(at + 1 == numbering.parts.size() ? "x" : numbering.parts.get(at + 1).text());
    return breaks.nextSetBit(start + 1) < end
        && ((before.length > 1 && before[before.length - 1].isEmpty() && !isEdge(start))
            || (after.length > 1 && after[0].isEmpty() && !isEdge(end)));
  }

  private String checkIn(String number) {
    int end = number.length() - numbering.parts.get(numbering.parts.size() - 1).text().length();
    return number.substring(end - 1, end);
  }

  private int widthOf(Part part) {
    return part.isText() ? fold(part.textIn(scope)).length() : part.width();
  }

  private String field(Part part, int start, int end) {
    String field =
        folded.substring(start, end).replace('O', '0').replace('I', '1').replace('L', '1');
    Alphabet alphabet = numbering.alphabetOf(part);
    for (int each : field.codePoints().toArray()) {
      if (!alphabet.has(each)) {
        throw invalid(
            Messages.quote(Character.toString(each))
                + (alphabet == Alphabet.DECIMAL ? " is not a digit" : " is never part of a code"));
      }
    }
    return switch (part.kind()) {
      case COUNTER -> counter(part, field, isEdge(start) && isEdge(end));
      case MONTH -> within(field, 12, "month");
      case DAY -> within(field, 31, "day");
      default -> field;
    };
  }

  /**
   * Zeros in front may be left out, but only where no digit of a neighbour could have slipped in,
   * and never under a check character, which promises to catch a mistake.
   */
  private String counter(Part part, String digits, boolean standsAlone) {
    if (digits.length() > PatternParser.MAX_DIGITS) {
      throw invalid("it is too long");
    }
    long value = Long.parseLong(digits);
    String padded = part.padded(value);
    if (!padded.equals(digits) && (!standsAlone || numbering.has(Kind.CHECK))) {
      throw invalid(digits.length() < padded.length() ? "it is too short" : "it is too long");
    }
    if (value == 0) {
      throw invalid("its counter is 0");
    }
    return padded;
  }

  private boolean isEdge(int at) {
    return at == 0
        || breaks.get(at)
        || !Alphabet.DECIMAL.has(folded.charAt(at - 1))
        || !Alphabet.DECIMAL.has(folded.charAt(at));
  }

  private String within(String field, int most, String unit) {
    int value = Integer.parseInt(field);
    if (value < 1 || value > most) {
      throw invalid("there is no " + unit + " " + field);
    }
    return field;
  }

  private InvalidIdException invalid(String reason) {
    return Messages.invalid(typed, "a number of the form " + numbering.pattern, reason);
  }
}
