package dev.idgen.testing;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;

/** Collects the library's log lines. */
public final class Logs extends Handler implements AutoCloseable {
  private final java.util.logging.Logger logger = java.util.logging.Logger.getLogger("dev.idgen");
  public final List<String> lines = new CopyOnWriteArrayList<>();

  public Logs() {
    logger.addHandler(this);
  }

  public List<String> containing(String text) {
    return lines.stream().filter(line -> line.contains(text)).toList();
  }

  @Override
  public void publish(LogRecord record) {
    lines.add(record.getLevel() + " " + record.getMessage());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {
    logger.removeHandler(this);
  }
}
