package dev.idgen.autoconfigure;

import dev.idgen.snowflake.SnowflakeGenerator;

/**
 * Prepares further Snowflake generators that lease through the application's store. Inject it into
 * a {@code @Bean(defaultCandidate = false)} method, so that the default generator stays in place:
 *
 * <pre>{@code
 * return builders.builder("partner").layout(SnowflakeLayout.JS_SAFE).build();
 * }</pre>
 */
@FunctionalInterface
public interface SnowflakeBuilderFactory {
  /**
   * Returns a builder with the application's {@code idgen.*} settings, which leases a machine ID of
   * its own from the application's store. If the application has no store, the builder has no
   * machine ID either, and you must set one.
   *
   * @param namespace the pool of machine IDs. IDs are unique within one namespace, and a namespace
   *     has one layout, so pass the application's own namespace only with its own layout.
   */
  SnowflakeGenerator.Builder builder(String namespace);
}
