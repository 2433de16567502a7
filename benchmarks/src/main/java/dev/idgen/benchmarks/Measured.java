package dev.idgen.benchmarks;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.Blackhole;

/** A row of a JMH table. It is an enum constant, so that a forked JVM can find it by name. */
interface Measured {
  String name();

  String label();

  /** Returns one call to a new instance, which hands its result to JMH. */
  Consumer<Blackhole> call();

  default int idsPerCall() {
    return 1;
  }

  static Measured named(String name) {
    return Stream.<Measured[]>of(Subject.values(), Operation.values(), JsonWrite.values())
        .flatMap(Arrays::stream)
        .filter(row -> row.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
