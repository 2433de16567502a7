package dev.idgen.lease.internal;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.LeaseRecord.State;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Instant;
import java.util.HexFormat;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The lease protocol. A lease grants a span of timestamps on a node ID, not the node ID itself.
 *
 * <p><b>Why spans never overlap.</b> A record changes only by compare-and-set. A claim's span
 * begins at the {@code until} that it replaced. The window is opened or extended only to an {@code
 * until} that the store is known to hold under this claim's token. And {@code until} is lowered
 * only by a release, after the seal, to no less than what was used or replaced. So every tick ever
 * used on a node ID ends by its record's {@code until}, and the next claim starts there. No clock
 * needs to be right: clocks only decide when a node ID is worth taking.
 *
 * <p><b>A store that can lose writes</b> breaks the first step. There each round reads the record
 * and writes it back if it is missing or older, and a claim is used only after a probation of three
 * rounds, by when a holder whose record was lost has seen the claim and left. A record that was
 * written back serves the same probation before it extends the window, since the lost write may
 * have been a successor's claim. So does a record that had expired, even if it looks intact: a
 * restore may have put it back over its successor's. For a holder that cannot reach the store in
 * that time, two more layers remain: {@link FreeIdFinder} makes it unlikely that a newcomer picks
 * its node ID, and each claim salts its sequence. On any other store the record is checked every
 * five seconds, without a probation.
 *
 * <p><b>A pinned node ID</b> follows the same rules with a short window, but keeps generating IDs
 * while the store is unreachable, on the operator's promise that it has one holder.
 *
 * <p>This class has no thread and is given its time and randomness, so that a simulation runs the
 * production code. One thread at a time may call it.
 */
public final class Lease {
  public static final long HEARTBEAT_MILLIS = 500;
  static final long PROBATION_MILLIS = 3 * HEARTBEAT_MILLIS;
  static final String LAYOUT_KEY = "layout";

  private static final Logger LOG = System.getLogger("dev.idgen.lease");

  private static final long YOUNG_WINDOW_MILLIS = 60_000;
  private static final long PINNED_WINDOW_MILLIS = 8_000;
  private static final long PINNED_RENEWAL_MILLIS = 900;
  private static final long CHECK_EVERY_MILLIS = 5_000;
  private static final int HISTORY_ATTEMPTS = 3;

  private static final class Claim {
    final int nodeId;
    final long floorMillis;

    /** The record that this claim replaced, if any. */
    final @Nullable LeaseRecord replaced;

    int historyAttemptsLeft = HISTORY_ATTEMPTS;

    /** What the store last acknowledged; before the first acknowledgement, what was sent. */
    LeaseRecord record;

    /** Since when the store has shown the claim with no break, or null if it has not. */
    @Nullable Long confirmedSinceMillis;

    long renewedAtMillis;
    long checkedAtMillis;
    boolean lost;
    boolean onProbation = true;
    boolean open;

    Claim(Vacancy vacancy, long floorMillis, LeaseRecord record) {
      this.nodeId = vacancy.nodeId();
      this.floorMillis = floorMillis;
      this.replaced = LeaseRecord.parse(vacancy.text());
      this.record = record;
    }

    String key() {
      return Integer.toString(nodeId);
    }
  }

  private final LeaseStore store;
  private final LeaseTerms terms;
  private final Window window;
  private final TimeSource time;
  private final RandomGenerator random;

  private final long bornNanos;
  private @Nullable Claim claim;
  private Vacancy.Finder finder;
  private boolean lastRoundFailed;
  private boolean roundDelayed;

  /** Failures and delays since the last round that had neither. */
  private int setbacks;

  public Lease(
      LeaseStore store, LeaseTerms terms, Window window, TimeSource time, RandomGenerator random) {
    this.store = store;
    this.terms = terms;
    this.window = window;
    this.time = time;
    this.random = random;
    this.finder = newFinder();
    this.bornNanos = time.monotonicNanos();
  }

  /**
   * Does what is due: claims, confirms or renews. Call it once a heartbeat.
   *
   * @return null if all went well. A problem with no cause is the store's answer, not its failure.
   */
  public @Nullable IdUnavailableException round() {
    IdUnavailableException problem = null;
    roundDelayed = false;
    try {
      if (claim == null) {
        claim();
      } else if (claim.open) {
        renew(claim);
      } else {
        confirm(claim);
        if (claim == null && lastRoundFailed) {
          claim(); // A successful read must not hide that writes fail.
        }
      }
    } catch (IdUnavailableException e) {
      problem = e;
    } catch (Exception e) {
      problem = storeFailure(e);
    }
    lastRoundFailed = problem != null;
    if (problem == null) {
      setbacks = roundDelayed ? setbacks : 0;
      window.report(null);
      addToHistory();
      return null;
    }
    if (claim != null) {
      claim.confirmedSinceMillis = null;
    }
    return reportSetback(problem);
  }

  /** Reports, from within a round, that a call to the store is still waiting for its response. */
  public IdUnavailableException reportDelay(Exception delay) {
    roundDelayed = true;
    return reportSetback(storeFailure(delay));
  }

  private IdUnavailableException reportSetback(IdUnavailableException problem) {
    // One setback proves little: a timeout also fires when this process has been paused.
    if (++setbacks > 1 && terms.pinned() && isOpen()) {
      window.extend(wantedUntilMillis());
    }
    window.report(problem);
    return problem;
  }

  private IdUnavailableException storeFailure(Exception cause) {
    return new IdUnavailableException(
        "The " + store.name() + " lease store failed: " + Messages.rootCause(cause) + ".",
        "Bring the store back online, or correct its settings or permissions. A running process"
            + " then recovers automatically.",
        cause);
  }

  /** Returns whether the store has acknowledged a claim, which may still be on probation. */
  public boolean isClaimed() {
    return claim != null && (claim.open || claim.confirmedSinceMillis != null);
  }

  /** Returns whether the generator has a window. */
  public boolean isOpen() {
    return claim != null && claim.open;
  }

  /** Returns how much of the probation is left, or 0 if no claim is confirmed. */
  long probationLeftMillis() {
    return claim == null || claim.confirmedSinceMillis == null
        ? 0
        : Math.max(0, claim.confirmedSinceMillis + probationMillis() - uptimeMillis());
  }

  private Vacancy.Finder newFinder() {
    return terms.pinned()
        ? new PinnedIdFinder(terms.lowest(), time)
        : new FreeIdFinder(terms, random);
  }

  private void claim() throws Exception {
    checkLayout();
    Vacancy vacancy = finder.find(store, window.clockMillis());
    if (vacancy == null) {
      return;
    }
    long floor = vacancy.floorMillis();
    long since = Math.max(floor, window.timeMillis());
    String token = HexFormat.of().toHexDigits(random.nextLong());
    State state = terms.pinned() ? State.PINNED : State.LEASED;
    LeaseRecord record =
        new LeaseRecord(
            state, token, since, since + probationMillis() + windowMillis(), terms.holder());
    Claim sent = new Claim(vacancy, floor, record);
    claim = sent;
    if (store.compareAndSet(sent.key(), vacancy.text(), record.text())) {
      openAfterProbation(sent, uptimeMillis());
    } else {
      confirm(sent); // A client that sends a request twice gets the second response.
    }
  }

  private void confirm(Claim sent) throws Exception {
    long askedAt = uptimeMillis();
    if (sent.record.isSameClaim(LeaseRecord.parse(store.read(sent.key())))) {
      openAfterProbation(sent, askedAt);
    } else {
      claim = null;
    }
  }

  private void openAfterProbation(Claim sent, long askedAtMillis) {
    if (hasPassedProbation(sent, askedAtMillis)) {
      sent.open = true;
      sent.checkedAtMillis = askedAtMillis;
      finder = newFinder();
      // A pinned node ID has no salt, so that its IDs are repeatable on a fixed clock.
      long salt = terms.pinned() ? 0 : HexFormat.fromHexDigitsToLong(sent.record.token());
      window.open(sent.nodeId, sent.record.sinceMillis(), sent.record.untilMillis(), salt);
      LOG.log(Level.INFO, () -> "Holding " + describe(sent.nodeId, sent.record));
    }
  }

  /** Records that the store showed the claim, and returns whether it is past its probation. */
  private boolean hasPassedProbation(Claim shown, long askedAtMillis) {
    if (shown.confirmedSinceMillis == null) {
      shown.confirmedSinceMillis = uptimeMillis();
    }
    shown.onProbation &=
        store.canForget() && askedAtMillis - shown.confirmedSinceMillis < probationMillis();
    return !shown.onProbation;
  }

  /** Runs after a round that went well, so any claim is confirmed. A failure costs no lease. */
  private void addToHistory() {
    Claim held = claim;
    if (held == null || held.replaced == null || held.historyAttemptsLeft == 0) {
      return;
    }
    held.historyAttemptsLeft--;
    try {
      if (LeaseHistory.add(store, held.nodeId, held.replaced)) {
        held.historyAttemptsLeft = 0;
      }
    } catch (Exception e) {
      LOG.log(Level.DEBUG, "Could not record the previous holder of machine ID " + held.nodeId, e);
    }
  }

  private void renew(Claim held) throws Exception {
    long askedAt = uptimeMillis();
    boolean due = isRenewalDue(held);
    if (!due && !store.canForget() && askedAt - held.checkedAtMillis < CHECK_EVERY_MILLIS) {
      return;
    }
    String text = store.read(held.key());
    held.checkedAtMillis = askedAt;
    LeaseRecord found = LeaseRecord.parse(text);
    boolean ours = held.record.isSameClaim(found);
    if (text != null
        && !ours
        && (found == null || found.sinceMillis() >= held.record.sinceMillis())) {
      if (found != null && found.sinceMillis() < held.record.untilMillis()) {
        noteLoss(held); // No claim that had seen our record would begin inside our span.
      }
      leave(held, "another process has claimed it");
      return;
    }
    long stored = ours && found != null ? found.untilMillis() : 0;
    boolean forgotten = stored < held.record.untilMillis();
    if (forgotten) {
      noteLoss(held);
      restoreLayout(held);
    }
    boolean expired = window.timeMillis() >= held.record.untilMillis();
    if (forgotten || expired) {
      held.onProbation = true;
      held.confirmedSinceMillis = null;
    }
    if (forgotten || due) {
      // The extra millisecond keeps a pinned record changing while the generator's time stands
      // still.
      long until = Math.max(wantedUntilMillis(), Math.max(stored, held.record.untilMillis()) + 1);
      LeaseRecord renewed = held.record.with(held.record.state(), until);
      if (!store.compareAndSet(held.key(), text, renewed.text())) {
        return;
      }
      held.record = renewed;
      held.renewedAtMillis = askedAt;
    }
    if (held.lost) {
      held.lost = false;
      LOG.log(
          Level.WARNING,
          "Wrote back the record of machine ID " + held.nodeId + ", which the store had lost");
    }
    if (hasPassedProbation(held, askedAt)) {
      window.extend(held.record.untilMillis());
    }
  }

  /** After a failure a renewal is always due, so that only a successful write clears the error. */
  private boolean isRenewalDue(Claim held) {
    return lastRoundFailed
        || (terms.pinned()
            ? uptimeMillis() - held.renewedAtMillis >= PINNED_RENEWAL_MILLIS
            : wantedUntilMillis() - held.record.untilMillis() > windowMillis() / 6);
  }

  private long wantedUntilMillis() {
    return window.timeMillis() + windowMillis();
  }

  private void noteLoss(Claim held) {
    if (!held.lost) {
      held.lost = true;
      window.countLostRecord();
    }
  }

  private void restoreLayout(Claim held) throws Exception {
    try {
      checkLayout();
    } catch (IdUnavailableException e) {
      if (e.getCause() == null) {
        leave(held, "the store lost the layout, and now holds another");
      }
      throw e;
    }
  }

  private void leave(Claim held, String reason) {
    window.seal();
    claim = null;
    LOG.log(
        Level.WARNING,
        () ->
            "Leaving machine ID "
                + held.nodeId
                + ": "
                + reason
                + ". This process had "
                + describe(held.nodeId, held.record));
  }

  private String describe(int nodeId, LeaseRecord record) {
    return "machine ID %s in the %s store as %s, from %s until %s"
        .formatted(
            nodeId,
            store.name(),
            record.holder(),
            Instant.ofEpochMilli(record.sinceMillis()),
            Instant.ofEpochMilli(Math.max(record.sinceMillis(), record.untilMillis())));
  }

  static String layoutText(String fingerprint) {
    return "v=1 " + fingerprint;
  }

  private void checkLayout() throws Exception {
    String ours = layoutText(terms.layout());
    String theirs = store.read(LAYOUT_KEY);
    if (theirs == null && !store.compareAndSet(LAYOUT_KEY, null, ours)) {
      theirs = requireNonNull(store.read(LAYOUT_KEY), "the layout was written and is gone again");
    }
    if (theirs != null && !theirs.equals(ours)) {
      throw new IdUnavailableException(
          "This namespace of the "
              + store.name()
              + " store has the layout "
              + Messages.quote(theirs)
              + ", but this process has "
              + Messages.quote(ours)
              + ". The IDs of two layouts can collide.",
          "Use the stored layout; or, if the IDs never meet, another idgen.lease.namespace; or"
              + " follow 'Changing the layout' in the manual.");
    }
  }

  /**
   * Stops the generator, and then releases the node ID. If the store is unreachable, the lease
   * expires.
   */
  public void release() {
    Claim held = claim;
    if (held == null) {
      return;
    }
    claim = null;
    long used = window.seal();
    LeaseRecord released = held.record.with(State.RELEASED, Math.max(used, held.floorMillis));
    try {
      // A renewal that timed out may land between the read and the write.
      for (int attempt = 0; attempt < 3; attempt++) {
        String text = store.read(held.key());
        boolean ours = text == null ? held.open : held.record.isSameClaim(LeaseRecord.parse(text));
        if (!ours) {
          return;
        }
        if (store.compareAndSet(held.key(), text, released.text())) {
          LOG.log(Level.INFO, () -> "Released " + describe(held.nodeId, released));
          return;
        }
      }
    } catch (Exception e) {
      LOG.log(
          Level.WARNING,
          "Could not release machine ID " + held.nodeId + ": " + Messages.rootCause(e));
    }
  }

  /** A young process takes a short window, so that a crash loop cannot use up the node IDs. */
  private long windowMillis() {
    return terms.pinned()
        ? PINNED_WINDOW_MILLIS
        : Math.min(terms.durationMillis(), Math.max(YOUNG_WINDOW_MILLIS, 10 * uptimeMillis()));
  }

  /**
   * A holder whose record was lost may have used its current tick and the next, which matters if
   * they are long.
   */
  private long probationMillis() {
    return store.canForget()
        ? PROBATION_MILLIS + Math.max(0, 2 * terms.tickMillis() - HEARTBEAT_MILLIS)
        : 0;
  }

  private long uptimeMillis() {
    return NANOSECONDS.toMillis(time.monotonicNanos() - bornNanos);
  }
}
