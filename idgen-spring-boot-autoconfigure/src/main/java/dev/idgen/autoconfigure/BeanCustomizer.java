package dev.idgen.autoconfigure;

import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.springframework.aop.support.AopUtils;
import org.springframework.beans.factory.config.BeanPostProcessor;

/** Customizes each bean of one type. It skips a proxy, whose target is post-processed itself. */
final class BeanCustomizer<B> implements BeanPostProcessor {
  private final Class<B> type;
  private final UnaryOperator<B> change;

  private BeanCustomizer(Class<B> type, UnaryOperator<B> change) {
    this.type = type;
    this.change = change;
  }

  static <B> BeanPostProcessor replacing(Class<B> type, UnaryOperator<B> change) {
    return new BeanCustomizer<>(type, change);
  }

  static <B> BeanPostProcessor of(Class<B> type, Consumer<B> action) {
    return replacing(
        type,
        bean -> {
          action.accept(bean);
          return bean;
        });
  }

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    return type.isInstance(bean) && !AopUtils.isAopProxy(bean)
        ? change.apply(type.cast(bean))
        : bean;
  }
}
