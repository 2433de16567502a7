package dev.idgen.internal.text.web;

import dev.idgen.internal.text.IdText;
import dev.idgen.internal.wrapper.WrapperType;
import org.apache.commons.logging.LogFactory;
import org.springframework.core.KotlinDetector;

/** Warns of a typed ID whose {@code toString()}, which templates and URIs show, is not its text. */
final class ToStringCheck {
  private ToStringCheck() {}

  static void check(WrapperType wrapper) {
    if (!IdText.showsItsText(wrapper)) {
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
}
