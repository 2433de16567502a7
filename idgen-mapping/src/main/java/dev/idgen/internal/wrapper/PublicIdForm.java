package dev.idgen.internal.wrapper;

import dev.idgen.IdConfigurationException;
import dev.idgen.InvalidIdException;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.Messages;
import dev.idgen.publicid.PublicIds;
import java.lang.reflect.Type;
import java.util.List;
import java.util.OptionalLong;

/** The checks of a {@link PublicId} that need no key. */
public final class PublicIdForm {
  private static final int LENGTH = 22;

  private PublicIdForm() {}

  /**
   * Returns a text that has the prefix and the form of a public ID.
   *
   * @throws InvalidIdException for any other text. Its message leaves out digits, which may be a
   *     column's number on its way into a response.
   */
  public static String check(String prefix, String text) {
    if (hasForm(prefix, text)) {
      return text;
    }
    String expected = "expected " + prefix + "_ and then " + LENGTH + " digits and letters";
    throw text.matches("\\s*-?\\d+\\s*")
        ? new InvalidIdException("A bare number is not a public ID: " + expected + ".")
        : Messages.invalid(text, "a public ID with the prefix " + Messages.quote(prefix), expected);
  }

  private static boolean hasForm(String prefix, String text) {
    int start = prefix.length() + 1;
    if (text.length() != start + LENGTH || !text.startsWith(prefix)) {
      return false;
    }
    // Branches on random characters would be mispredicted.
    int wrong = text.charAt(start - 1) ^ '_';
    for (int i = start; i < text.length(); i++) {
      int digit = text.charAt(i) - '0';
      int letter = (text.charAt(i) | 0x20) - 'a';
      wrong |= ((digit | (9 - digit)) & (letter | (25 - letter))) >>> 31;
    }
    return wrong == 0;
  }

  /** Returns a valid prefix, or throws {@link IdConfigurationException}. */
  public static String checkPrefix(String prefix, String where) {
    try {
      PublicIds.SCHEME.parse(prefix + "_" + "0".repeat(LENGTH));
      return prefix;
    } catch (InvalidIdException e) {
      throw new IdConfigurationException(
          "The @PublicId prefix %s is not valid, on %s.".formatted(Messages.quote(prefix), where),
          "Use 1 to 63 of a-z, digits and _, from a letter to a letter or digit.");
    }
  }

  /** Throws {@link IdConfigurationException} unless a type is a string, or holds strings. */
  public static void requireText(Type declared, String where) {
    List<Class<?>> classes = Members.classesIn(declared, Object.class).toList();
    Class<?> value = classes.get(classes.size() - 1);
    if (value == String.class) {
      return;
    }
    boolean number = value == long.class || value == Long.class || value == OptionalLong.class;
    throw new IdConfigurationException(
        "@PublicId goes on a String, but %s is of type %s."
            .formatted(where, declared.getTypeName()),
        number
            ? "Change the long to a String, which holds the public ID's text. The column and the"
                + " published IDs stay as they are. In SQL of your own, convert with the PublicIds"
                + " bean."
            : "Move it to a String, or to the String value of an @IdWrapper type.");
  }
}
