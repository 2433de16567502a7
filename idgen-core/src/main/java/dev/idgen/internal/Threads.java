package dev.idgen.internal;

/** Creates background threads, which never keep a JVM alive. */
public final class Threads {

  private Threads() {}

  /**
   * Returns a thread that is not yet started, and inherits no tenant or other thread-local value.
   */
  public static Thread daemon(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, 0, false);
    thread.setDaemon(true);
    return thread;
  }
}
