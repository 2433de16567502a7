package dev.idgen.autoconfigure;

import dev.idgen.Restartable;
import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.range.RangeGenerators;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.lang.System.Logger.Level;
import java.util.stream.Stream;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.context.ApplicationListener;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.SmartLifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.core.SpringProperties;

/**
 * Stops and starts every {@link Restartable} bean with the context, which is what a checkpoint and
 * a restore do. When the context closes they are left running, since other beans still write while
 * they are destroyed; the generator is destroyed after those.
 */
final class IdgenLifecycle
    implements SmartLifecycle, SmartInitializingSingleton, ApplicationListener<ContextClosedEvent> {
  private final ConfigurableApplicationContext context;
  private volatile boolean running;
  private volatile boolean stopped;
  private volatile boolean closing;

  IdgenLifecycle(ConfigurableApplicationContext context) {
    this.context = context;
  }

  /** Spring takes this checkpoint, or halts, before the first start and so with no stop. */
  @Override
  public void afterSingletonsInstantiated() {
    if (Stream.of("spring.context.checkpoint", "spring.context.exit")
        .map(SpringProperties::getProperty)
        .anyMatch("onRefresh"::equalsIgnoreCase)) {
      stop();
    }
  }

  /**
   * Waits for a claim on probation, which overlaps all before it, and for the first block of each
   * range. That comes this late so that every migration has run and every {@code startAt} is known.
   */
  @Override
  public void start() {
    if (stopped) {
      // A background thread may have created a generator after the stop, which copies would then
      // share.
      stop();
    }
    Class<? extends Restartable> type = stopped ? Restartable.class : SnowflakeGenerator.class;
    BeanLookup.existing(context.getBeanFactory(), type).values().forEach(Restartable::start);
    BeanLookup.existing(context.getBeanFactory(), RangeGenerators.class)
        .values()
        .forEach(RangeGenerators::prefetch);
    running = true;
  }

  @Override
  public void stop() {
    running = false;
    if (!closing) {
      stopped = true;
      BeanLookup.existing(context.getBeanFactory(), Restartable.class)
          .values()
          .forEach(Restartable::stop);
    }
  }

  @Override
  public void onApplicationEvent(ContextClosedEvent event) {
    if (event.getApplicationContext().equals(context)) {
      closing = true;
      BeanLookup.existing(context.getBeanFactory(), SnowflakeGenerator.class)
          .values()
          .forEach(generator -> generator.logReleaseTo(IdgenLifecycle::logRelease));
    }
  }

  /** Spring's log outlives the context, whereas a shutdown hook disconnects the JDK's at once. */
  private static void logRelease(Level level, String line) {
    Log log = LogFactory.getLog("dev.idgen.lease");
    if (level == Level.INFO) {
      log.info(line);
    } else {
      log.warn(line);
    }
  }

  @Override
  public boolean isRunning() {
    return running;
  }

  /**
   * Just after connection pools, which are in phase 0, and long before web servers and listeners.
   */
  @Override
  public int getPhase() {
    return 1;
  }

  /** A cached test context keeps its machine ID, so that the next context gets another. */
  @Override
  public boolean isPauseable() {
    return false;
  }
}
