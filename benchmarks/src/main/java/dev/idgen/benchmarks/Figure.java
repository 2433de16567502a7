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

  /** The error is half the spread between the ranks that chance could have put at this share. */
  static Figure percentile(long[] sorted, double share) {
    int rank = (int) (share * (sorted.length - 1));
    int ranks = (int) Math.ceil(3.3 * Math.sqrt(sorted.length * share * (1 - share)));
    long spread =
        sorted[Math.min(rank + ranks, sorted.length - 1)] - sorted[Math.max(rank - ranks, 0)];
    return new Figure((double) sorted[rank], spread / 2.0);
  }

  boolean isNoise() {
    return error > Math.abs(value);
  }

  @Override
  public String toString() {
    if (isNoise()) {
      return "–";
    }
    double size = Math.abs(value);
    String format = size >= 200 || size < 0.005 ? "%,.0f" : size >= 10 ? "%.1f" : "%.2f";
    return String.format(
        Locale.ROOT, Double.isNaN(error) ? format : format + " ± " + format, value, error);
  }
}
