package dev.idgen.internal.scan;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kotlin.jvm.JvmClassMappingKt;
import kotlin.reflect.KFunction;
import kotlin.reflect.KParameter;
import kotlin.reflect.KType;
import kotlin.reflect.full.KCallables;
import kotlin.reflect.full.KClasses;
import kotlin.reflect.jvm.KTypesJvm;
import kotlin.reflect.jvm.ReflectJvmMapping;
import org.jspecify.annotations.Nullable;
import org.springframework.core.KotlinDetector;
import org.springframework.core.MethodParameter;

/** Finds the value classes that Kotlin compiles to their underlying type. */
public final class KotlinValueClasses {
  private KotlinValueClasses() {}

  public static boolean isOne(Class<?> type) {
    return KotlinDetector.isInlineClass(type);
  }

  /**
   * Returns the value class of a method parameter whose JVM type is the underlying one, or null.
   */
  public static @Nullable Class<?> erasedFrom(MethodParameter parameter) {
    Method method = parameter.getMethod();
    // Kotlin appends a hyphen and a hash to the name of a method that takes a value class.
    if (method == null
        || parameter.getParameterIndex() < 0
        || !method.getName().contains("-")
        || !KotlinDetector.isKotlinReflectPresent()) {
      return null;
    }
    Class<?> declared = Reflection.declaredType(method, parameter.getParameterIndex());
    return declared == parameter.getParameterType() ? null : declared;
  }

  /** Returns the declared types of a Kotlin class's properties, and nothing for another class. */
  public static Map<String, Class<?>> propertiesOf(Class<?> type) {
    return KotlinDetector.isKotlinReflectPresent() && KotlinDetector.isKotlinType(type)
        ? Reflection.propertiesOf(type)
        : Map.of();
  }

  /** Is loaded only if Kotlin's reflection library is present. */
  private static final class Reflection {
    static @Nullable Class<?> declaredType(Method method, int index) {
      KFunction<?> function = ReflectJvmMapping.getKotlinFunction(method);
      List<KParameter> parameters =
          function == null ? List.of() : KCallables.getValueParameters(function);
      return index < parameters.size() ? classOf(parameters.get(index).getType()) : null;
    }

    static Map<String, Class<?>> propertiesOf(Class<?> type) {
      Map<String, Class<?>> types = new HashMap<>();
      KClasses.getMemberProperties(JvmClassMappingKt.getKotlinClass(type))
          .forEach(property -> types.put(property.getName(), classOf(property.getReturnType())));
      return types;
    }

    private static Class<?> classOf(KType type) {
      return JvmClassMappingKt.getJavaClass(KTypesJvm.getJvmErasure(type));
    }
  }
}
