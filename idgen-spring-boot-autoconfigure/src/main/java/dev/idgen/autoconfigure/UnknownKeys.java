package dev.idgen.autoconfigure;

import dev.idgen.IdConfigurationException;
import dev.idgen.autoconfigure.properties.SeriesSettings;
import dev.idgen.internal.Messages;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.DataObjectPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Fails startup on a misspelt {@code idgen.*} key, which would otherwise leave a default in force.
 * Boot's own check passes over environment variables and system properties, and suggests nothing.
 */
final class UnknownKeys {
  /** What Kubernetes sets in every pod for a Service whose name begins with "idgen". */
  private static final Pattern SERVICE_LINK =
      Pattern.compile(".*_(SERVICE_HOST|SERVICE_PORT(_.*)?|PORT|PORT_\\d+_.*)");

  private static final int MAX_TYPOS = 3;

  private UnknownKeys() {}

  static List<String> known() {
    List<String> keys = new ArrayList<>();
    for (RecordComponent group : IdgenProperties.class.getRecordComponents()) {
      keys.addAll(keysOf(DataObjectPropertyName.toDashedForm(group.getName()), group.getType()));
    }
    return keys;
  }

  private static List<String> keysOf(String group, Class<?> properties) {
    return Stream.of(properties.getRecordComponents())
        .map(key -> "idgen." + group + "." + DataObjectPropertyName.toDashedForm(key.getName()))
        .toList();
  }

  /** Adds those of each series that a key may name. In a variable, a name has no clear end. */
  private static List<String> candidatesFor(String key, boolean variable) {
    List<String> keys = known();
    List<String> words =
        List.of(key.toLowerCase(Locale.ROOT).split(variable ? "_" : "[.\\[\\]]+", -1));
    if (words.size() > 2 && distance(words.get(1), "series") <= 1) {
      for (int end = 3; end <= (variable ? words.size() : 3); end++) {
        keys.addAll(
            keysOf("series." + String.join("-", words.subList(2, end)), SeriesSettings.class));
      }
    }
    return keys;
  }

  static void check(ConfigurableEnvironment environment) {
    for (PropertySource<?> source : environment.getPropertySources()) {
      if (source instanceof EnumerablePropertySource<?> listed) {
        for (String name : listed.getPropertyNames()) {
          boolean variable =
              source instanceof SystemEnvironmentPropertySource
                  && name.regionMatches(true, 0, "idgen_", 0, 6);
          if (variable
              ? !SERVICE_LINK.matcher(name).matches()
              : name.regionMatches(true, 0, "idgen.", 0, 6)) {
            check(name, variable);
          }
        }
      }
    }
  }

  private static void check(String name, boolean variable) {
    String key = name.replaceFirst("(?i)(\\[\\d+]|[._]\\d+_?)([._](url|username|password))?$", "");
    String nearest =
        Collections.min(
            candidatesFor(key, variable),
            Comparator.comparingInt(known -> distance(letters(known), letters(key))));
    int typos = distance(letters(nearest), letters(key));
    // An application may have IDGEN_ variables of its own, so only a near miss counts there.
    if (variable
        ? typos > MAX_TYPOS || binds(key, nearest)
        : ConfigurationPropertyName.adapt(key, '.')
            .equals(ConfigurationPropertyName.adapt(nearest, '.'))) {
      return;
    }
    throw new IdConfigurationException(
        Messages.quote(name) + " is not a property of idgen.",
        "Did you mean "
            + (variable
                ? nearest.replace("-", "").replace('.', '_').toUpperCase(Locale.ROOT)
                : nearest)
            + "? Correct or remove it.");
  }

  private static boolean binds(String variable, String key) {
    return variable.equalsIgnoreCase(key.replace("-", "").replace('.', '_'))
        || variable.equalsIgnoreCase(key.replaceAll("[.-]", "_"));
  }

  private static String letters(String key) {
    return key.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "");
  }

  /** Levenshtein's distance. */
  private static int distance(String from, String to) {
    int[] row = IntStream.rangeClosed(0, to.length()).toArray();
    for (int i = 1; i <= from.length(); i++) {
      int diagonal = row[0]++;
      for (int j = 1; j <= to.length(); j++) {
        int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
      }
    }
    return row[to.length()];
  }
}
