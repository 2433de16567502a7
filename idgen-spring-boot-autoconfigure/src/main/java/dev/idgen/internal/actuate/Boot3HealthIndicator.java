package dev.idgen.internal.actuate;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.util.ClassUtils;

/**
 * {@link IdgenHealthIndicator} for Boot 3.5. Its health types are in another package of a jar that
 * Boot 4 also has, so one build cannot compile against both, and this goes by reflection.
 */
public final class Boot3HealthIndicator implements FactoryBean<Object> {
  public static final String HEALTH = "org.springframework.boot.actuate.health.Health";
  public static final String INDICATOR = HEALTH + "Indicator";

  private final IdgenState state;

  public Boot3HealthIndicator(IdgenState state) {
    this.state = state;
  }

  @Override
  public Class<?> getObjectType() {
    return ClassUtils.resolveClassName(INDICATOR, getClass().getClassLoader());
  }

  @Override
  public Object getObject() {
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {getObjectType()},
        (proxy, method, arguments) -> {
          if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
          }
          return method.getName().equals("health")
              ? health(method.getReturnType())
              : method.invoke(this, arguments);
        });
  }

  private Object health(Class<?> health) throws ReflectiveOperationException {
    Object builder = health.getMethod(state.isAvailable() ? "up" : "down").invoke(null);
    builder.getClass().getMethod("withDetails", Map.class).invoke(builder, state.summary());
    return builder.getClass().getMethod("build").invoke(builder);
  }
}
