package dev.idgen.internal.persistence.data;

import static java.util.Objects.requireNonNull;

import dev.idgen.internal.persistence.StoredIds;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.aopalliance.intercept.MethodInterceptor;
import org.aopalliance.intercept.MethodInvocation;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AbstractAdvisingBeanPostProcessor;
import org.springframework.aop.support.AopUtils;
import org.springframework.aop.support.DefaultPointcutAdvisor;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.annotation.RegisterReflection;
import org.springframework.data.convert.CustomConversions;
import org.springframework.util.ReflectionUtils;

/**
 * Gives each {@link CustomConversions} bean the methods of {@link ConversionsWithWrappers}. These
 * beans are immutable, do not expose their converters and must keep their class, so they are
 * proxied.
 */
@SuppressWarnings("serial")
@RegisterReflection(
    classes = ConversionsWithWrappers.class,
    memberCategories = MemberCategory.INVOKE_DECLARED_METHODS)
public final class WrapperConversions extends AbstractAdvisingBeanPostProcessor {
  private final StoredIds ids;
  private final Map<Object, ConversionsWithWrappers> extended = new ConcurrentHashMap<>();
  private final Map<Method, Optional<Method>> overrides = new ConcurrentHashMap<>();

  public WrapperConversions(StoredIds ids) {
    this.ids = ids;
    setProxyTargetClass(true);
    advisor = new DefaultPointcutAdvisor((MethodInterceptor) this::invoke);
  }

  @Override
  protected boolean isEligible(Class<?> type) {
    return CustomConversions.class.isAssignableFrom(type) && !Modifier.isFinal(type.getModifiers());
  }

  private @Nullable Object invoke(MethodInvocation call) throws Throwable {
    Optional<Method> override =
        overrides.computeIfAbsent(call.getMethod(), WrapperConversions::overrideOf);
    if (override.isEmpty()) {
      return call.proceed();
    }
    ConversionsWithWrappers target =
        extended.computeIfAbsent(
            requireNonNull(call.getThis()),
            own -> new ConversionsWithWrappers((CustomConversions) own, ids));
    return AopUtils.invokeJoinpointUsingReflection(target, override.get(), call.getArguments());
  }

  private static Optional<Method> overrideOf(Method method) {
    return Optional.ofNullable(
            ReflectionUtils.findMethod(
                ConversionsWithWrappers.class, method.getName(), method.getParameterTypes()))
        .filter(found -> found.getDeclaringClass() == ConversionsWithWrappers.class);
  }
}
