package dev.idgen.series.internal;

import dev.idgen.series.internal.Part.Kind;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Decides whether a numbering could repeat a number, of its own or of another on the same counters.
 *
 * <p>A counter never gives a value twice. So a number can repeat only if its text stands for two
 * values, or for two counters. Numberings with the same fields read a text alike, and are safe if
 * its date fields select one counter. Any others are safe only if no text fits both.
 */
final class Repeats {
  /** These years have every case of the calendar: leap days, and whole fiscal years. */
  private static final LocalDate FROM = LocalDate.of(2024, 1, 1);

  private static final LocalDate UNTIL = FROM.plusYears(5);

  /** One character of a number: any of some, or any at all if there are none. */
  private record Slot(String characters, boolean repeats) {
    boolean overlaps(Slot other) {
      return characters.isEmpty()
          || other.characters.isEmpty()
          || characters.chars().anyMatch(each -> other.characters.indexOf(each) >= 0);
    }
  }

  private Repeats() {}

  static boolean arePossible(Numbering one, Numbering other) {
    return shapeOf(one).equals(shapeOf(other))
        ? datesThatLookAlike(one, other).isPresent()
        : shareAText(slotsOf(one), slotsOf(other));
  }

  /** Names two dates that have the same date fields and different counters, if there are any. */
  static Optional<String> datesThatLookAlike(Numbering one, Numbering other) {
    Map<String, LocalDate> seen = new HashMap<>();
    for (LocalDate date = FROM; date.isBefore(UNTIL); date = date.plusDays(1)) {
      seen.putIfAbsent(one.dateFieldsOf(date), date);
    }
    for (LocalDate date = FROM; date.isBefore(UNTIL); date = date.plusDays(1)) {
      LocalDate twin = seen.get(other.dateFieldsOf(date));
      if (twin != null && !one.periodOf(twin).equals(other.periodOf(date))) {
        return Optional.of(twin + " and " + date);
      }
    }
    return Optional.empty();
  }

  /** Leaves out what does not change how a number is read: separators, case and padding. */
  private static List<Part> shapeOf(Numbering numbering) {
    return numbering.parts.stream()
        .map(
            part ->
                switch (part.kind()) {
                  case LITERAL -> Part.literal(TypedNumber.fold(part.text()));
                  case COUNTER -> new Part(Kind.COUNTER, 1);
                  default -> part;
                })
        .filter(part -> !part.equals(Part.literal("")))
        .toList();
  }

  private static List<Slot> slotsOf(Numbering numbering) {
    List<Slot> slots = new ArrayList<>();
    for (Part part : numbering.parts) {
      // A column may compare without regard to case.
      part.text()
          .chars()
          .forEach(c -> slots.add(new Slot("" + Character.toUpperCase((char) c), false)));
      for (int i = 1; i <= part.width(); i++) {
        boolean repeats = part.kind() == Kind.COUNTER && i == part.width();
        slots.add(new Slot(numbering.alphabetOf(part).characters, repeats));
      }
      if (part.kind() == Kind.SCOPE) {
        slots.add(new Slot("", true));
      }
    }
    return slots;
  }

  /** An entry of the table says that some text fills exactly that many slots of each. */
  private static boolean shareAText(List<Slot> one, List<Slot> other) {
    boolean[][] filled = new boolean[one.size() + 1][other.size() + 1];
    filled[0][0] = true;
    for (int i = 1; i <= one.size(); i++) {
      for (int j = 1; j <= other.size(); j++) {
        Slot a = one.get(i - 1);
        Slot b = other.get(j - 1);
        filled[i][j] =
            a.overlaps(b)
                && (filled[i - 1][j - 1]
                    || (a.repeats && filled[i][j - 1])
                    || (b.repeats && filled[i - 1][j]));
      }
    }
    return filled[one.size()][other.size()];
  }
}
