package dev.idgen.internal.persistence.mybatis;

import org.apache.ibatis.executor.Executor;
import org.jspecify.annotations.Nullable;
import org.springframework.aot.hint.ExecutableMode;
import org.springframework.aot.hint.MemberCategory;
import org.springframework.aot.hint.RuntimeHints;
import org.springframework.aot.hint.RuntimeHintsRegistrar;

/** Names the proxy that MyBatis creates for an interceptor, and what is called by reflection. */
public final class MyBatisRuntimeHints implements RuntimeHintsRegistrar {

  @Override
  public void registerHints(RuntimeHints hints, @Nullable ClassLoader loader) {
    hints.proxies().registerJdkProxy(Executor.class);
    hints.reflection().registerType(Executor.class, MemberCategory.INVOKE_PUBLIC_METHODS);
    hints.reflection().registerMethod(WrapperTypeHandler.GET_TYPE_HANDLER, ExecutableMode.INVOKE);
  }
}
