package dev.idgen.internal.persistence.data;

import static java.util.Objects.requireNonNull;

import dev.idgen.internal.wrapper.WrapperType;
import java.lang.reflect.Modifier;
import java.util.Optional;
import java.util.Set;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AbstractAdvisingBeanPostProcessor;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.core.convert.converter.ConverterRegistry;
import org.springframework.data.convert.CustomConversions;
import org.springframework.data.mapping.model.SimpleTypeHolder;
import org.springframework.util.ClassUtils;

/**
 * Makes each {@link CustomConversions} bean behave as if it had a writing and a reading converter
 * for every {@code @IdWrapper} type. These beans are immutable and do not expose their converters,
 * so they are proxied. A converter of the application's own takes precedence.
 */
@SuppressWarnings("serial")
public final class WrapperConversions extends AbstractAdvisingBeanPostProcessor {
  private static final String R2DBC_ROW = "io.r2dbc.spi.Row";

  public WrapperConversions() {
    setProxyTargetClass(true);
    advisor = new DefaultPointcutAdvisor((MethodInterceptor) WrapperConversions::invoke);
  }

  @Override
  protected boolean isEligible(Class<?> type) {
    return CustomConversions.class.isAssignableFrom(type) && !Modifier.isFinal(type.getModifiers());
  }

  private static @Nullable Object invoke(MethodInvocation call) throws Throwable {
    CustomConversions own = (CustomConversions) requireNonNull(call.getThis());
    @Nullable Object[] arguments = call.getArguments();
    Class<?> first = arguments.length > 0 && arguments[0] instanceof Class<?> type ? type : null;
    Class<?> second = arguments.length > 1 && arguments[1] instanceof Class<?> type ? type : null;
    WrapperType source = unconverted(own, first);
    switch (call.getMethod().getName()) {
      case "getSimpleTypeHolder" -> {
        return withWrappers(own.getSimpleTypeHolder());
      }
      case "registerConvertersIn" ->
          addConverters((ConverterRegistry) requireNonNull(arguments[0]));
      case "isSimpleType", "hasCustomWriteTarget" -> {
        if (source != null) {
          return writeTarget(source, second).isPresent();
        }
      }
      case "getCustomWriteTarget" -> {
        if (source != null) {
          return writeTarget(source, second);
        }
      }
      case "hasCustomReadTarget" -> {
        WrapperType target = unconverted(own, second);
        if (target != null
            && first != null
            && (first == target.valueType() || first.getName().equals(R2DBC_ROW))) {
          return true;
        }
      }
      default -> {}
    }
    return call.proceed();
  }

  private static void addConverters(ConverterRegistry registry) {
    WrapperConverter converter = new WrapperConverter(registry);
    registry.addConverter(converter);
    if (ClassUtils.isPresent(R2DBC_ROW, WrapperConversions.class.getClassLoader())) {
      registry.addConverter(new R2dbcWrapperConverter(converter));
    }
  }

  /** Returns the wrapper, if the type is one and the application has no converter for it. */
  private static @Nullable WrapperType unconverted(CustomConversions own, @Nullable Class<?> type) {
    return type != null && WrapperType.isWrapper(type) && !own.hasCustomWriteTarget(type)
        ? WrapperType.of(type)
        : null;
  }

  private static Optional<Class<?>> writeTarget(WrapperType source, @Nullable Class<?> requested) {
    return requested == null || requested == source.valueType()
        ? Optional.of(source.valueType())
        : Optional.empty();
  }

  private static SimpleTypeHolder withWrappers(SimpleTypeHolder own) {
    return new SimpleTypeHolder(Set.of(), own) {
      @Override
      public boolean isSimpleType(Class<?> type) {
        return own.isSimpleType(type) || WrapperType.isWrapper(type);
      }
    };
  }
}
