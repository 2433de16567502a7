package dev.idgen.internal.beans;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.core.env.Environment;

/**
 * Runs the application's migrations before idgen uses a database. They reject a schema that is not
 * empty, and may create idgen's tables themselves.
 *
 * <p>Spring Boot's {@code @DependsOnDatabaseInitialization} does not serve here. When scripts are
 * deferred it waits for JPA, which waits for the generator; it would apply when the store is not a
 * database; and on Boot 4 it sees a migration bean only if Boot's module for that tool is present.
 */
public final class DatabaseInitializers {
  private static final String SCRIPTS =
      "org.springframework.boot.sql.init.AbstractScriptDatabaseInitializer";

  /** The types of the beans that initialize a database, in the order in which they run. */
  public static final List<String> TYPES =
      List.of(
          "org.springframework.boot.flyway.autoconfigure.FlywayMigrationInitializer",
          "org.springframework.boot.autoconfigure.flyway.FlywayMigrationInitializer",
          "org.flywaydb.core.Flyway",
          "liquibase.integration.spring.SpringLiquibase",
          "org.springframework.r2dbc.connection.init.ConnectionFactoryInitializer",
          SCRIPTS);

  private DatabaseInitializers() {}

  /** Returns whether {@link #run} has nothing left to do or to wait for. */
  public static boolean haveRun(BeanLookup beans, Environment environment) {
    return preceding(environment)
        .flatMap(type -> beans.namesOf(type).stream())
        .allMatch(beans::exists);
  }

  public static void run(BeanLookup beans, Environment environment) {
    preceding(environment)
        .forEach(
            type ->
                beans.initializeAll(
                    type,
                    "Assign IDs to existing rows in an ApplicationRunner, not in a migration; or"
                        + " keep idgen's state outside this database, as with"
                        + " idgen.lease.store=redis."));
  }

  private static Stream<String> preceding(Environment environment) {
    boolean scriptsFollowJpa =
        environment.getProperty("spring.jpa.defer-datasource-initialization", Boolean.class, false);
    return TYPES.stream().filter(type -> !(scriptsFollowJpa && type.equals(SCRIPTS)));
  }
}
