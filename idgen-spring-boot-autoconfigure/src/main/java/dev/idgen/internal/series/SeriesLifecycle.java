package dev.idgen.internal.series;

import dev.idgen.series.SeriesCatalog;
import dev.idgen.series.internal.Catalog;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.context.SmartLifecycle;

/**
 * Opens the series once every script has run and before any request arrives, so that an unsafe
 * change to one fails startup.
 */
public final class SeriesLifecycle implements SmartLifecycle {
  private final Supplier<@Nullable SeriesCatalog> catalog;
  private volatile @Nullable Catalog opened;

  /** The supplier returns null if there is nothing to open. */
  public SeriesLifecycle(Supplier<@Nullable SeriesCatalog> catalog) {
    this.catalog = catalog;
  }

  @Override
  public void start() {
    if (catalog.get() instanceof Catalog own) {
      own.open();
      opened = own;
    }
  }

  /** A checkpoint allows no open connection. The next call connects again. */
  @Override
  public void stop() {
    Catalog own = opened;
    opened = null;
    if (own != null) {
      own.close();
    }
  }

  @Override
  public boolean isRunning() {
    return opened != null;
  }

  @Override
  public int getPhase() {
    return Integer.MIN_VALUE;
  }
}
