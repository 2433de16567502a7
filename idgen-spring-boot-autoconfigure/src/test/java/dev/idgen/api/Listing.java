package dev.idgen.api;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * An API as text: a heading for each type, property, route and meter, and below it one indented
 * line for each fact. A compatible change only adds lines.
 */
final class Listing {
  private static final String INDENT = "  ";

  private final Map<String, SortedSet<String>> entries = new LinkedHashMap<>();

  void add(String heading, Stream<String> facts) {
    entries.computeIfAbsent(heading, unused -> new TreeSet<>()).addAll(facts.toList());
  }

  List<String> lines() {
    return entries.entrySet().stream()
        .flatMap(
            entry ->
                Stream.concat(
                    Stream.of(entry.getKey()), entry.getValue().stream().map(INDENT::concat)))
        .toList();
  }
}
