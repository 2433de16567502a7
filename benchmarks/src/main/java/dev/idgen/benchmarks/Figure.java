package dev.idgen.benchmarks;

import java.util.List;
import java.util.Locale;

/** A measured value, and the half-width of its 99.9% confidence interval, or NaN if it has none. */
record Figure(double value, double error) {
  static Figure exactly(double value) {
    return new Figure(value, Double.NaN);
  }

  static Figure meanOf(List<Double> samples) {
    var statistics = new org.openjdk.jmh.util.ListStatistics();
    samples.forEach(statistics::addValue);
    return new Figure(statistics.getMean(), statistics.getMeanErrorAt(0.999));
  }

  Figure times(double factor) {
    return new Figure(value * factor, error * factor);
  }

  @Override
  public String toString() {
    double size = Math.abs(value);
    String format = size >= 100 || size < 0.005 ? "%,.0f" : size >= 10 ? "%.1f" : "%.2f";
    return String.format(
        Locale.ROOT, Double.isNaN(error) ? format : format + " ± " + format, value, error);
  }
}
