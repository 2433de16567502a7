package dev.idgen.internal.text.web;

/**
 * Knows whether the current thread is writing an HTTP response. Spring Boot gives one mapper to
 * responses, outgoing requests and messages, so nothing else can tell them apart.
 */
public final class ResponseScope {
  /** Writes a response, or a part of one. */
  public interface Write<E extends Exception> {
    void run() throws E;
  }

  private final ThreadLocal<Boolean> writing = new ThreadLocal<>();

  public boolean isActive() {
    return writing.get() != null;
  }

  public <E extends Exception> void run(Write<E> write) throws E {
    boolean outermost = !isActive();
    writing.set(true);
    try {
      write.run();
    } finally {
      if (outermost) {
        writing.remove();
      }
    }
  }
}
