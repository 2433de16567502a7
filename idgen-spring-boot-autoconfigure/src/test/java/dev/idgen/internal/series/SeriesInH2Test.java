package dev.idgen.internal.series;

class SeriesInH2Test extends SeriesContract {
  @Override
  String start() {
    return SeriesApp.h2() + ";LOCK_TIMEOUT=10000";
  }
}
