package dev.idgen.internal.actuate;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.Map;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.util.ClassUtils;

/**
 * {@link IdgenHealthIndicator} for Boot 3.5. Its health types are in another package of a jar that
 * Boot 4 also has, so one build cannot compile against both, and this goes by reflection.
 */
public final class Boot3HealthIndicator implements FactoryBean<Object> {
  public static final String HEALTH = "org.springframework.boot.actuate.health.Health";
  public static final String INDICATOR = HEALTH + "Indicator";

  private final ObjectProvider<IdgenState> states;

  /** Any lookup by type may create a factory bean, so creating it must not create other beans. */
  public Boot3HealthIndicator(ObjectProvider<IdgenState> states) {
    this.states = states;
  }

  @Override
  public Class<?> getObjectType() {
    return ClassUtils.resolveClassName(INDICATOR, getClass().getClassLoader());
  }

  @Override
  public Object getObject() {
    IdgenState state = states.getObject();
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        new Class<?>[] {getObjectType()},
        (proxy, method, arguments) -> {
          if (method.isDefault()) {
            return InvocationHandler.invokeDefault(proxy, method, arguments);
          }
          return method.getName().equals("health")
              ? health(state, method.getReturnType())
              : method.invoke(this, arguments);
        });
  }

  private static Object health(IdgenState state, Class<?> health)
      throws ReflectiveOperationException {
    Object builder = health.getMethod(state.isAvailable() ? "up" : "down").invoke(null);
    builder.getClass().getMethod("withDetails", Map.class).invoke(builder, state.summary());
    return builder.getClass().getMethod("build").invoke(builder);
  }
}
