package dev.idgen.internal.data;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.jdbc.core.mapping.JdbcMappingContext;
import org.springframework.data.relational.core.mapping.event.BeforeConvertCallback;

/** Fills attributes for Spring Data JDBC. */
public final class JdbcIdCallback extends EntityFiller implements BeforeConvertCallback<Object> {

  public JdbcIdCallback(ConfigurableListableBeanFactory beans) {
    super(beans, JdbcMappingContext.class);
  }

  @Override
  public Object onBeforeConvert(Object aggregate) {
    return fill(aggregate);
  }
}
