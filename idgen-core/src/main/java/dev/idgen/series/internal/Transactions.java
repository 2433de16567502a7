package dev.idgen.series.internal;

import java.sql.Connection;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Finds the caller's transaction, and may translate failures for the framework that runs it. */
public interface Transactions {

  /** The connection of a transaction, and whether that is known to be read-only. */
  record Current(Connection connection, boolean readOnly) {}

  /** Runs work with the caller's transaction, or with null if there is none. */
  <T> T join(Function<@Nullable Current, T> work);

  /** Returns the transactions of a caller who has this connection, or none. */
  static Transactions of(@Nullable Connection connection) {
    return new Transactions() {
      @Override
      public <T> T join(Function<@Nullable Current, T> work) {
        return work.apply(connection == null ? null : new Current(connection, false));
      }
    };
  }
}
