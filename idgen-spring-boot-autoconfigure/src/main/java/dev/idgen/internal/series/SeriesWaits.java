package dev.idgen.internal.series;

/** Is told how long each call spent on its counter. */
public interface SeriesWaits {
  void record(String series, long nanos);
}
