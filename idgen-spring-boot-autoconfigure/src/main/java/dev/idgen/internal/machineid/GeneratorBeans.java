package dev.idgen.internal.machineid;

import dev.idgen.internal.beans.BeanLookup;
import dev.idgen.snowflake.SnowflakeGenerator;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;

/** The application's Snowflake generator beans. Looking at them creates none. */
public final class GeneratorBeans {
  /** The name of the bean that idgen defines. */
  public static final String DEFAULT = "idgenSnowflakeGenerator";

  private static final Log LOG = LogFactory.getLog(GeneratorBeans.class);

  private final ConfigurableListableBeanFactory factory;

  public GeneratorBeans(ConfigurableListableBeanFactory factory) {
    this.factory = factory;
  }

  /** Returns the beans' names, beginning with the one that a bare {@code @SnowflakeId} uses. */
  public List<String> names() {
    return new BeanLookup(factory, DEFAULT).namesOf(SnowflakeGenerator.class.getName());
  }

  /** Returns a generator if something has needed it. */
  public Optional<SnowflakeGenerator> existing(String name) {
    return factory.containsSingleton(name)
        ? Optional.of(factory.getBean(name, SnowflakeGenerator.class))
        : Optional.empty();
  }

  /** Returns the generators that something has needed. */
  public Collection<SnowflakeGenerator> inUse() {
    return BeanLookup.existing(factory, SnowflakeGenerator.class).values();
  }

  /** Says so if a bean of the application's has taken the place of idgen's own. */
  public void logReplacement() {
    List<String> names = names();
    if (!names.isEmpty() && !names.contains(DEFAULT)) {
      LOG.info(
          "The bean '%s' replaces idgen's default SnowflakeGenerator, so every @SnowflakeId that names no bean uses it. To keep both, declare it with @Bean(defaultCandidate = false)."
              .formatted(names.get(0)));
    }
  }
}
