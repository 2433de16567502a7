package dev.idgen.internal.logging;

import dev.idgen.internal.Loggers;
import java.text.MessageFormat;
import java.util.ResourceBundle;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;

/**
 * Sends the core's log to the same place as Spring's. The JDK's loggers get there too, but a
 * shutdown hook disconnects them before the machine ID is released, and that line would be lost.
 */
public final class SpringLoggers implements Loggers.Provider {

  @Override
  public System.Logger get(String name) {
    return new Adapter(name, LogFactory.getLog(name));
  }

  private record Adapter(String name, Log target) implements System.Logger {
    @Override
    public String getName() {
      return name;
    }

    @Override
    public boolean isLoggable(Level level) {
      return switch (level) {
        case ALL, TRACE -> target.isTraceEnabled();
        case DEBUG -> target.isDebugEnabled();
        case INFO -> target.isInfoEnabled();
        case WARNING -> target.isWarnEnabled();
        case ERROR, OFF -> target.isErrorEnabled();
      };
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String message, @Nullable Throwable cause) {
      switch (level) {
        case ALL, TRACE -> target.trace(message, cause);
        case DEBUG -> target.debug(message, cause);
        case INFO -> target.info(message, cause);
        case WARNING -> target.warn(message, cause);
        case ERROR, OFF -> target.error(message, cause);
      }
    }

    @Override
    public void log(
        Level level, @Nullable ResourceBundle bundle, String format, Object @Nullable ... values) {
      String message =
          values == null || values.length == 0 ? format : MessageFormat.format(format, values);
      log(level, bundle, message, (Throwable) null);
    }
  }
}
