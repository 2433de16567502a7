package dev.idgen.store.internal;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store's client: the application's, or one that is opened when needed and closed here.
 *
 * @param <T> the client's type
 */
public final class ClientHolder<T> {
  private final Supplier<T> open;
  private final Consumer<T> close;
  private @Nullable T current;

  private ClientHolder(Supplier<T> open, Consumer<T> close) {
    this.open = open;
    this.close = close;
  }

  public static <T> ClientHolder<T> own(Supplier<T> open, Consumer<T> close) {
    return new ClientHolder<>(open, close);
  }

  public static <T> ClientHolder<T> shared(T client) {
    return new ClientHolder<>(() -> client, unused -> {});
  }

  public synchronized T get() {
    if (current == null) {
      current = open.get();
    }
    return current;
  }

  public synchronized void close() {
    T old = current;
    current = null;
    if (old != null) {
      close.accept(old);
    }
  }
}
