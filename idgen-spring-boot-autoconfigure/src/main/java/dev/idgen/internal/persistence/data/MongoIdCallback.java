package dev.idgen.internal.persistence.data;

import org.bson.Document;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.data.mongodb.core.MongoOperations;
import org.springframework.data.mongodb.core.mapping.MongoMappingContext;
import org.springframework.data.mongodb.core.mapping.event.BeforeConvertCallback;

/** Fills annotated properties for Spring Data MongoDB. */
public final class MongoIdCallback extends EntityFiller implements BeforeConvertCallback<Object> {
  private final ObjectProvider<MongoOperations> templates;

  public MongoIdCallback(ConfigurableListableBeanFactory beans) {
    super(new EntityPlans(beans, MongoMappingContext.class, new MongoMappings(beans)::check));
    templates = beans.getBeanProvider(MongoOperations.class);
  }

  @Override
  void checkStored(EntityPlan plan) {
    MongoKeys.checkStored(
        plan,
        (query, collection) ->
            templates.stream()
                .flatMap(template -> template.find(query, Document.class, collection).stream())
                .toList());
  }

  /** A save is an upsert, so a key of 0 stays only for a document that has it already. */
  @Override
  public Object onBeforeConvert(Object document, String collection) {
    Object zero = zeroKeyOf(document);
    boolean replace =
        zero != null
            && templates.stream()
                .noneMatch(
                    each -> each.exists(MongoKeys.byKey(zero), document.getClass(), collection));
    return fill(replace ? withNewKey(document) : document);
  }
}
