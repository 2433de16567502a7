package dev.idgen.series.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import dev.idgen.series.internal.Part.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a pattern, and refuses one that could give two counter values the same number. */
final class PatternParser {
  static final int MAX_LENGTH = 100;
  static final int MAX_DIGITS = 18;

  private static final Pattern PIECE = Pattern.compile("\\{([^{}]*)}|[^{}]+|[{}]");
  private static final Pattern SIZED = Pattern.compile("(n|code):(\\d{1,9})");
  private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Zl}\\p{Zp}]|^\\s|\\s$");
  private static final Map<String, Part> TOKENS =
      Map.ofEntries(
          Map.entry("yyyy", new Part(Kind.YEAR, 4)),
          Map.entry("yy", new Part(Kind.YEAR, 2)),
          Map.entry("MM", new Part(Kind.MONTH, 2)),
          Map.entry("dd", new Part(Kind.DAY, 2)),
          Map.entry("fy", new Part(Kind.FISCAL_START, 4)),
          Map.entry("fy:2", new Part(Kind.FISCAL_START, 2)),
          Map.entry("fyEnd", new Part(Kind.FISCAL_END, 4)),
          Map.entry("fyEnd:2", new Part(Kind.FISCAL_END, 2)),
          Map.entry("n", new Part(Kind.COUNTER, 1)),
          Map.entry("scope", new Part(Kind.SCOPE, 0)),
          Map.entry("check", new Part(Kind.CHECK, 1)));

  private final String series;
  private final String pattern;
  private final List<Part> parts = new ArrayList<>();

  private PatternParser(String series, String pattern) {
    this.series = series;
    this.pattern = pattern;
  }

  static List<Part> parse(String series, String pattern) {
    return new PatternParser(series, pattern).parse();
  }

  private List<Part> parse() {
    if (pattern.length() > MAX_LENGTH) {
      throw refusal(
          "has %d characters, but the limit is %d".formatted(pattern.length(), MAX_LENGTH),
          "Shorten it.");
    }
    Matcher unprintable = UNPRINTABLE.matcher(pattern);
    if (unprintable.find()) {
      throw refusal("has an invisible character" + at(unprintable), "Remove it.");
    }
    for (Matcher piece = PIECE.matcher(pattern); piece.find(); ) {
      if (piece.group(1) != null) {
        parts.add(token(piece));
      } else if (piece.group().equals("{") || piece.group().equals("}")) {
        throw refusal("has an unmatched brace" + at(piece), "Write each token in braces: {n:6}.");
      } else {
        parts.add(Part.literal(piece.group()));
      }
    }
    checkCounter();
    checkScope();
    return List.copyOf(parts);
  }

  private Part token(Matcher piece) {
    if (count(Kind.CHECK) > 0) {
      throw refusal("has a token after {check}" + at(piece), "Make {check} the last token.");
    }
    Part known = TOKENS.get(piece.group(1));
    if (known != null) {
      return known;
    }
    Matcher sized = SIZED.matcher(piece.group(1));
    if (!sized.matches()) {
      throw refusal(
          "has the unknown token " + Messages.quote(piece.group()) + at(piece),
          suggestionFor(piece.group(1)));
    }
    boolean code = sized.group(1).equals("code");
    int width = Integer.parseInt(sized.group(2));
    int least = code ? 4 : 1;
    int most = code ? 12 : MAX_DIGITS;
    if (width < least || width > most) {
      throw refusal(
          "has " + piece.group() + at(piece),
          "Give it a width from %d to %d.".formatted(least, most));
    }
    return new Part(code ? Kind.CODE : Kind.COUNTER, width);
  }

  private static String suggestionFor(String token) {
    return TOKENS.keySet().stream()
        .filter(token.strip()::equalsIgnoreCase)
        .map(known -> "Write {" + known + "}.")
        .findFirst()
        .orElse(
            "Use {n}, {n:6}, {code:6}, {check}, {scope}, {yyyy}, {yy}, {MM}, {dd}, {fy}, {fy:2},"
                + " {fyEnd} or {fyEnd:2}, each in braces of its own.");
  }

  private void checkCounter() {
    long counters = count(Kind.COUNTER) + count(Kind.CODE);
    if (counters != 1) {
      throw refusal(
          counters == 0 ? "has no counter" : "has " + counters + " counters",
          "Give it exactly one {n}, {n:6} or {code:6}.");
    }
    for (Part part : parts) {
      if (part.text().toLowerCase(Locale.ROOT).contains("yyyy")) {
        throw refusal(
            "has a year outside braces, which would be printed as it is", "Write {yyyy}.");
      }
    }
  }

  /** The scope and the counter both vary in width, so a digit could belong to either. */
  private void checkScope() {
    if (count(Kind.SCOPE) == 0) {
      return;
    }
    if (count(Kind.SCOPE) > 1) {
      throw refusal("has {scope} more than once", "Keep one.");
    }
    if (count(Kind.CHECK) > 0) {
      throw refusal(
          "has {check} beside {scope}, whose text it cannot cover", "Remove one of the two.");
    }
    List<Kind> kinds = parts.stream().map(Part::kind).toList();
    int scope = kinds.indexOf(Kind.SCOPE);
    int counter = kinds.indexOf(Kind.COUNTER);
    if (counter >= 0
        && parts.subList(Math.min(scope, counter), Math.max(scope, counter)).stream()
            .allMatch(part -> part.text().chars().allMatch(Alphabet.DECIMAL::has))) {
      throw refusal(
          "has only digits between {scope} and the counter, so the scopes A and A1 could share a"
              + " number",
          "Put a hyphen or a letter between them.");
    }
  }

  private long count(Kind kind) {
    return parts.stream().filter(part -> part.kind() == kind).count();
  }

  private static String at(Matcher piece) {
    return " at position " + (piece.start() + 1);
  }

  private IdConfigurationException refusal(String problem, String remedy) {
    return new IdConfigurationException(
        "The pattern %s (idgen.series.%s.pattern) %s."
            .formatted(Messages.quote(pattern), series, problem),
        remedy);
  }
}
