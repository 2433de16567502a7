package dev.idgen.benchmarks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Results by subject.
 *
 * @param unit what the charted columns count
 * @param charted how many of the first columns the chart shows
 */
record Table(String unit, int charted, List<String> columns, Map<String, List<Figure>> rows) {
  Table(String unit, int charted, String... columns) {
    this(unit, charted, List.of(columns), new LinkedHashMap<>());
  }

  /** Adds figures to the end of a row. */
  void add(String subject, Figure... figures) {
    rows.computeIfAbsent(subject, unused -> new ArrayList<>()).addAll(List.of(figures));
    System.out.println(subject + ": " + List.of(figures));
  }

  boolean hasChart() {
    return charted > 0;
  }

  String markdown() {
    StringBuilder text =
        new StringBuilder(line(unit, columns) + "|---" + "|--:".repeat(columns.size()) + "|\n");
    rows.forEach((subject, figures) -> text.append(line(subject, figures)));
    return text.toString();
  }

  private static String line(String first, List<?> cells) {
    return cells.stream()
        .map(Object::toString)
        .collect(Collectors.joining(" | ", "| " + first + " | ", " |\n"));
  }
}
