package dev.idgen.internal.persistence.data;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.mongodb.core.mapping.event.BeforeConvertCallback;

/** Fills annotated properties for Spring Data MongoDB. */
public final class MongoIdCallback extends EntityFiller implements BeforeConvertCallback<Object> {

  public MongoIdCallback(ConfigurableListableBeanFactory beans) {
    super(new EntityPlans(beans, MongoMappingContext.class));
  }

  @Override
  public Object onBeforeConvert(Object document, String collection) {
    return fill(document);
  }
}
