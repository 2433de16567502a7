package dev.idgen.internal.text.web;

import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.text.JsonLongs;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.snowflake.SnowflakeGenerator;
import dev.idgen.snowflake.SnowflakeLayout;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.SmartInitializingSingleton;
import org.springframework.beans.factory.config.BeanPostProcessor;

/**
 * Finds out whether the application has Snowflake IDs that JavaScript would round. Generators are
 * lazy, so an annotated attribute counts even before there is one.
 */
public final class LargeSnowflakeIds implements BeanPostProcessor, SmartInitializingSingleton {
  private final BeanFactory beans;
  private volatile boolean present;

  public LargeSnowflakeIds(BeanFactory beans) {
    this.beans = beans;
  }

  public boolean arePresent() {
    return present;
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof SnowflakeGenerator generator) {
      note(generator.layout());
    }
    return bean;
  }

  @Override
  public void afterSingletonsInstantiated() {
    if (beans.getBean(AnnotatedTypes.class).others().stream()
        .anyMatch(type -> !Members.annotated(type, SnowflakeId.class::equals).isEmpty())) {
      note(beans.getBeanProvider(SnowflakeLayout.class).getIfUnique());
    }
  }

  private void note(@Nullable SnowflakeLayout layout) {
    if (layout != null
        && layout.fields().stream().mapToInt(SnowflakeLayout.Field::bits).sum()
            > JsonLongs.SAFE_BITS) {
      present = true;
    }
  }
}
