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

  static Listing parse(List<String> lines) {
    Listing listing = new Listing();
    String heading = "";
    for (String line : lines) {
      if (line.startsWith(INDENT)) {
        listing.add(heading, Stream.of(line.strip()));
      } else {
        heading = line;
        listing.add(heading, Stream.empty());
      }
    }
    return listing;
  }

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

  /** Returns the changes that can break a program written against a released API. */
  List<String> breaksSince(Listing released) {
    return released.entries.keySet().stream().flatMap(each -> breaks(each, released)).toList();
  }

  private Stream<String> breaks(String heading, Listing released) {
    SortedSet<String> before = released.entries.get(heading);
    SortedSet<String> after = entries.get(heading);
    if (after == null) {
      return Stream.of("gone: " + heading);
    }
    return Stream.concat(
        before.stream()
            .filter(fact -> !after.contains(fact))
            .map(fact -> "gone from " + heading + ": " + fact),
        after.stream()
            .filter(fact -> fact.startsWith("abstract ") && !before.contains(fact))
            .filter(fact -> !heading.startsWith("sealed "))
            .map(fact -> "newly required by " + heading + ": " + fact));
  }
}
