package dev.idgen.series.internal;

import dev.idgen.IdConfigurationException;
import dev.idgen.IdUnavailableException;
import dev.idgen.internal.Messages;
import dev.idgen.series.SeriesDefinition;
import dev.idgen.series.internal.SeriesStore.Revision;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A series and its record in a store.
 *
 * <p>No number is taken under a numbering until the store has it as a revision. A revision is
 * appended only by a process that has compared it with all earlier ones, so any two that have ever
 * run, also side by side, cannot repeat each other's numbers. Each carries the first one's key.
 */
public final class StoredSeries {
  private static final int MAX_ATTEMPTS = 10;

  final SeriesDefinition definition;
  final Numbering numbering;
  final SeriesStore store;
  final Transactions transactions;
  private volatile @Nullable String key;

  /** Checks the definition, and does not use the store yet. */
  public StoredSeries(SeriesDefinition definition, SeriesStore store, Transactions transactions) {
    this.numbering = SeriesChecks.numberingOf(definition);
    this.definition = definition.withReset(numbering.reset);
    this.store = store;
    this.transactions = transactions;
  }

  /** Records the numbering if that is still to do, and returns the key for codes. */
  byte[] open() {
    String known = key;
    if (known == null) {
      known = record();
      key = known;
    }
    return HexFormat.of().parseHex(known);
  }

  private String record() {
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      List<Revision> earlier = store.revisions(definition.name());
      Revision own =
          new Revision(
              numbering.pattern,
              numbering.reset,
              numbering.fiscalYearStart,
              earlier.isEmpty() ? newKey() : earlier.get(0).key());
      if (earlier.contains(own)) {
        return own.key();
      }
      earlier.forEach(this::refuseRepeats);
      store.append(definition.name(), earlier.size() + 1, own);
    }
    throw new IdUnavailableException(
        "The series '%s' was not in idgen_series after %d attempts to record it."
            .formatted(definition.name(), MAX_ATTEMPTS),
        "Check that its revisions there are numbered from 1, and that reads go to the primary.");
  }

  private void refuseRepeats(Revision revision) {
    Numbering earlier =
        new Numbering(
            definition.name(), revision.pattern(), revision.reset(), revision.fiscalYearStart());
    if (Repeats.arePossible(earlier, numbering)) {
      throw new IdConfigurationException(
          "The series '%s' has run with %s. With %s it could repeat those numbers."
              .formatted(definition.name(), describe(earlier), describe(numbering)),
          "Restore the earlier settings, or give the new pattern literal text that sets it apart,"
              + " such as another prefix. If none of its numbers matters, stop the application"
              + " everywhere and delete the series' rows from idgen_series.");
    }
  }

  private static String describe(Numbering numbering) {
    return "the pattern %s and the reset '%s'%s"
        .formatted(
            Messages.quote(numbering.pattern),
            numbering.reset.name().toLowerCase(Locale.ROOT),
            numbering.fiscalYearStart == null
                ? ""
                : ", in a fiscal year from " + numbering.fiscalYearStart.toString().substring(2));
  }

  private static String newKey() {
    byte[] key = new byte[16];
    new SecureRandom().nextBytes(key);
    return HexFormat.of().formatHex(key);
  }
}
