package dev.idgen.store.jdbc.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.internal.Messages;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a user says about a SQL database.
 *
 * @param schema the schema of idgen's tables as it is written in SQL, or null for the connection's
 * @param durable whether the database is promised never to lose a commit
 */
public record SqlOptions(@Nullable String schema, boolean durable) {
  private static final Pattern IDENTIFIER =
      Pattern.compile("[\\p{L}_][\\p{L}\\d_$]{0,127}|([\"`])[\\p{L}\\d_$ .@-]{1,128}\\1");

  public static final SqlOptions DEFAULT = new SqlOptions(null, false);

  /** The schema becomes part of statements, so it must be one identifier. A blank one is none. */
  public SqlOptions {
    schema = schema == null || schema.isBlank() ? null : schema.strip();
    if (schema != null && !IDENTIFIER.matcher(schema).matches()) {
      throw new IdConfigurationException(
          "The schema (idgen.jdbc.schema) is "
              + Messages.quote(schema)
              + ", but must be one SQL identifier of up to 128 characters.",
          "Write it as in SQL: public, or in the database's quotes, as in \"order-service\".");
    }
  }
}
