package dev.idgen.internal;

import java.util.ServiceLoader;

/**
 * The loggers of the modules that have no Spring. They are the JDK's, unless a {@link Provider} is
 * on the class path.
 */
public final class Loggers {
  /** A service that replaces the JDK's loggers for idgen alone. */
  public interface Provider {
    System.Logger get(String name);
  }

  private static final Provider PROVIDER =
      ServiceLoader.load(Provider.class, Provider.class.getClassLoader())
          .findFirst()
          .orElse(System::getLogger);

  private Loggers() {}

  public static System.Logger get(String name) {
    return PROVIDER.get(name);
  }
}
