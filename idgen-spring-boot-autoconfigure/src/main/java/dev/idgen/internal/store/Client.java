package dev.idgen.internal.store;

import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A store's client: the application's, or one that is opened when needed and closed here.
 *
 * @param <T> the client's type
 */
public final class Client<T> {
  private final Supplier<T> open;
  private final Consumer<T> close;
  private @Nullable T current;

  private Client(Supplier<T> open, Consumer<T> close) {
    this.open = open;
    this.close = close;
  }

  public static <T> Client<T> own(Supplier<T> open, Consumer<T> close) {
    return new Client<>(open, close);
  }

  public static <T> Client<T> shared(T client) {
    return new Client<>(() -> client, unused -> {});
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
