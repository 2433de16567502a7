package dev.idgen.internal.beans;

import static java.util.Objects.requireNonNull;

import java.util.Set;
import javax.sql.DataSource;
import org.springframework.jdbc.datasource.DelegatingDataSource;

/** Finds the DataSource that a store should connect through. */
public final class DataSources {
  /** These never select a database or a schema. Their subclasses might. */
  private static final Set<String> TRANSPARENT_PROXIES =
      Set.of(
          "org.springframework.jdbc.datasource.LazyConnectionDataSourceProxy",
          "org.springframework.jdbc.datasource.TransactionAwareDataSourceProxy");

  private DataSources() {}

  /** Returns a DataSource bean without Spring's proxies, so that a store recognizes its pool. */
  public static DataSource unwrapped(BeanLookup beans, String name) {
    DataSource target = beans.get(name, DataSource.class);
    while (TRANSPARENT_PROXIES.contains(target.getClass().getName())) {
      target = requireNonNull(((DelegatingDataSource) target).getTargetDataSource());
    }
    return target;
  }
}
