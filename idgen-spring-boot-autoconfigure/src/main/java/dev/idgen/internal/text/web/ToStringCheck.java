package dev.idgen.internal.text.web;

import dev.idgen.internal.text.IdText;
import dev.idgen.internal.wrapper.Members;
import dev.idgen.internal.wrapper.WrapperType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.UUID;
import org.apache.commons.logging.LogFactory;
import org.springframework.core.KotlinDetector;

/** Warns of a typed ID whose {@code toString()}, which templates and URIs show, is not its text. */
final class ToStringCheck {
  private ToStringCheck() {}

  static void check(WrapperType wrapper) {
    if (!showsItsText(wrapper)) {
      String line =
          KotlinDetector.isKotlinType(wrapper.type())
              ? "override fun toString() = %s.toString()"
              : "@Override public String toString() { return String.valueOf(%s); }";
      LogFactory.getLog(ToStringCheck.class)
          .warn(
              "The toString() of %s is not the ID's text, so templates and URI builders will make dead links. Add: %s"
                  .formatted(wrapper.type().getName(), line.replace("%s", wrapper.fieldName())));
    }
  }

  private static boolean showsItsText(WrapperType wrapper) {
    Class<?> type = wrapper.type();
    String prefix = wrapper.publicIdPrefix();
    String text = prefix == null ? "1" : prefix + "_" + "0".repeat(22);
    if (wrapper.valueType() == UUID.class) {
      text = "00000000-0000-7000-8000-000000000001";
    }
    try {
      Object sample = IdText.parse(type, text);
      return sample.toString().equals(IdText.print(sample));
    } catch (RuntimeException rejected) {
      // The method that the compiler writes for a record is final.
      return Members.methods(type)
          .filter(method -> method.getName().equals("toString"))
          .filter(method -> method.getDeclaringClass() != Record.class)
          .map(Method::getModifiers)
          .anyMatch(modifiers -> !type.isRecord() || !Modifier.isFinal(modifiers));
    }
  }
}
