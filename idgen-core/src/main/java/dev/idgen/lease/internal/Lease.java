package dev.idgen.lease.internal;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.idgen.IdUnavailableException;
import dev.idgen.TimeSource;
import dev.idgen.internal.Messages;
import dev.idgen.lease.LeaseStore;
import dev.idgen.lease.internal.LeaseRecord.State;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * The lease protocol. A lease grants a span of timestamps on a node ID, not the node ID itself.
 *
 * <pre>
 * from          when                                     to        the window is
 * no claim      claim(): a claim is sent                 CLAIMING
 * CLAIMING      confirm(): the store does not show it    no claim
 * CLAIMING      claim(), confirm(): it passes probation  HELD      opened
 * HELD          renew(): the record is intact            HELD      extended
 * HELD, DOUBTED renew(): it is lost, older or expired    DOUBTED   left as it is
 * DOUBTED       renew(): it has passed probation again   HELD      extended
 * HELD, DOUBTED renew(): a later claim has replaced it   no claim  sealed
 * HELD, DOUBTED renew(): the store has another layout    no claim  sealed
 * any           release()                                no claim  sealed
 * </pre>
 *
 * <p><b>Why spans never overlap.</b> A record changes only by compare-and-set. A claim's span
 * begins at the {@code until} that it replaced. The window is opened or extended only to an {@code
 * until} that the store is known to hold under this claim's token. And {@code until} is lowered
 * only by a release, after the seal, to no less than what was used or replaced. So every tick ever
 * used on a node ID ends by its record's {@code until}, and the next claim starts there. No clock
 * needs to be right: clocks only decide when a node ID is worth taking.
 *
 * <p><b>A store that can lose writes</b> breaks the first step. There each round reads the record
 * and writes it back if it is missing or older. A claim passes probation when the store has shown
 * it for three rounds without a break, by when a holder whose record was lost has seen it and left.
 * A record that was written back is in doubt, since the lost write may have been a successor's
 * claim. So is one that had expired, even if it looks intact: a restore may have put it back over
 * its successor's. For a holder that cannot reach the store in that time, two more layers remain:
 * {@link FreeIdFinder} makes it unlikely that a newcomer picks its node ID, and each claim salts
 * its sequence. On any other store, probation takes no time.
 *
 * <p>The one exception is a pinned node ID during an outage: see {@link LeasePolicy}.
 *
 * <p>This class has no thread and is given its time and randomness, so that a simulation runs the
 * production code. One thread at a time may call it.
 */
public final class Lease {
  public static final long HEARTBEAT_MILLIS = 500;

  private static final Logger LOG = System.getLogger("dev.idgen.lease");

  /**
   * A write that timed out, or was sent twice, can get in the way of the next, but not for long.
   */
  private static final int WRITE_ATTEMPTS = 3;

  private enum Phase {
    CLAIMING,
    HELD,
    DOUBTED
  }

  private static final class Claim {
    final Vacancy vacancy;
    final LeaseHistory history;
    Phase phase = Phase.CLAIMING;

    /** What the store last acknowledged; before the first acknowledgement, what was sent. */
    LeaseRecord record;

    /** Since when the store has shown the claim with no break, or null if it has not. */
    @Nullable Long shownSinceMillis;

    long renewedAtMillis;
    long checkedAtMillis;

    /** Whether a loss of the record has been counted, and is not yet repaired. */
    boolean lost;

    Claim(Vacancy vacancy, LeaseRecord record) {
      this.vacancy = vacancy;
      this.history = new LeaseHistory(vacancy);
      this.record = record;
    }

    String key() {
      return Integer.toString(vacancy.nodeId());
    }
  }

  private final LeaseStore store;
  private final LeaseTerms terms;
  private final LeasePolicy policy;
  private final Window window;
  private final TimeSource time;
  private final RandomGenerator random;
  private final long bornNanos;
  private final long bornMillis;

  private @Nullable Claim claim;
  private Vacancy.Finder finder;
  private boolean lastRoundFailed;
  private boolean roundDelayed;

  /** Failures and delays since the last round that had neither. */
  private int setbacks;

  /** Writes in a row that the store rejected with no rival in sight. */
  private int rejections;

  /** Creates the lease of a generator. */
  public Lease(
      LeaseStore store, LeaseTerms terms, Window window, TimeSource time, RandomGenerator random) {
    this(store, terms, LeasePolicy.forGenerator(terms, time, random), window, time, random);
  }

  Lease(
      LeaseStore store,
      LeaseTerms terms,
      LeasePolicy policy,
      Window window,
      TimeSource time,
      RandomGenerator random) {
    this.store = store;
    this.terms = terms;
    this.policy = policy;
    this.window = window;
    this.time = time;
    this.random = random;
    this.finder = policy.finders().get();
    this.bornNanos = time.monotonicNanos();
    this.bornMillis = window.timeMillis();
  }

  /**
   * Does what is due: claims, confirms or renews. Call it once a heartbeat.
   *
   * @return null if all went well. A problem with no cause is the store's answer, not its failure.
   */
  public @Nullable IdUnavailableException round() {
    roundDelayed = false;
    try {
      if (claim == null) {
        claim();
      } else if (claim.phase != Phase.CLAIMING) {
        renew(claim);
      } else {
        confirm(claim);
        if (claim == null && lastRoundFailed) {
          claim(); // A successful read must not hide that writes fail.
        }
      }
    } catch (Exception e) {
      lastRoundFailed = true;
      if (claim != null) {
        claim.shownSinceMillis = null;
      }
      return reportSetback(e);
    }
    lastRoundFailed = false;
    setbacks = roundDelayed ? setbacks : 0;
    window.report(null);
    if (claim != null) {
      claim.history.addReplacedHolder(store); // The round went well, so the claim is confirmed.
    }
    return null;
  }

  private void claim() throws Exception {
    LayoutRecord.check(store, terms.layout());
    Vacancy vacancy = finder.find(store, window.clockMillis());
    if (vacancy == null) {
      return;
    }
    long from = Math.max(vacancy.floorMillis(), window.timeMillis());
    LeaseRecord record =
        new LeaseRecord(
            policy.state(),
            HexFormat.of().toHexDigits(random.nextLong()),
            policy.ownsThePast() ? 0 : from,
            from + policy.probationMillis(store) + windowMillis(),
            terms.holder());
    Claim sent = new Claim(vacancy, record);
    claim = sent;
    if (store.compareAndSet(sent.key(), vacancy.text(), record.text())) {
      openAfterProbation(sent, uptimeMillis());
    } else if (Objects.equals(confirm(sent), vacancy.text())) {
      countRejection(sent);
    }
  }

  /**
   * Returns what the store shows. That can be the claim even after a response of false, since a
   * client that sends a request twice gets the second response.
   */
  private @Nullable String confirm(Claim sent) throws Exception {
    long askedAt = uptimeMillis();
    String text = store.read(sent.key());
    if (sent.record.isSameClaim(LeaseRecord.parse(text))) {
      openAfterProbation(sent, askedAt);
    } else {
      claim = null;
    }
    return text;
  }

  private void openAfterProbation(Claim sent, long askedAtMillis) {
    rejections = 0;
    if (passesProbation(sent, askedAtMillis)) {
      sent.phase = Phase.HELD;
      sent.checkedAtMillis = askedAtMillis;
      finder = policy.finders().get();
      LeaseRecord record = sent.record;
      long salt = policy.salted() ? HexFormat.fromHexDigitsToLong(record.token()) : 0;
      window.open(sent.vacancy.nodeId(), record.sinceMillis(), record.untilMillis(), salt);
      LOG.log(Level.INFO, () -> "Holding " + describe(sent, record));
    }
  }

  /** Notes that the store has shown the claim, and returns whether it has for long enough. */
  private boolean passesProbation(Claim shown, long askedAtMillis) {
    if (shown.shownSinceMillis == null) {
      shown.shownSinceMillis = uptimeMillis();
    }
    return Math.max(0, askedAtMillis - shown.shownSinceMillis) >= policy.probationMillis(store);
  }

  private void renew(Claim held) throws Exception {
    long askedAt = uptimeMillis();
    boolean due = isRenewalDue(held);
    if (!due && askedAt - held.checkedAtMillis < policy.checkEveryMillis(store)) {
      return;
    }
    String text = store.read(held.key());
    held.checkedAtMillis = askedAt;
    LeaseRecord found = LeaseRecord.parse(text);
    if (text != null && held.record.yieldsTo(found)) {
      if (found != null && found.sinceMillis() < held.record.untilMillis()) {
        countLoss(held); // No claim that had seen our record would begin inside our span.
      }
      leave(held, "another process has claimed it");
      return;
    }
    long stored = found != null && held.record.isSameClaim(found) ? found.untilMillis() : 0;
    boolean forgotten = stored < held.record.untilMillis();
    if (forgotten) {
      countLoss(held);
      restoreLayout(held);
    }
    boolean expired = window.timeMillis() >= held.record.untilMillis();
    if (forgotten || expired) {
      held.phase = Phase.DOUBTED;
      held.shownSinceMillis = null;
    }
    if (forgotten || due) {
      // The extra millisecond keeps a pinned record changing while the generator's time stands
      // still.
      long until = Math.max(wantedUntilMillis(), Math.max(stored, held.record.untilMillis()) + 1);
      LeaseRecord renewed = held.record.with(policy.state(), until);
      if (!store.compareAndSet(held.key(), text, renewed.text())) {
        countRejection(held);
        return;
      }
      rejections = 0;
      held.record = renewed;
      held.renewedAtMillis = askedAt;
    }
    if (held.lost) {
      held.lost = false;
      LOG.log(
          Level.WARNING,
          "Wrote back the record of machine ID " + held.key() + ", which the store had lost");
    }
    if (held.phase == Phase.HELD || passesProbation(held, askedAt)) {
      held.phase = Phase.HELD;
      window.extend(held.record.untilMillis());
    }
  }

  /** After a failure a renewal is always due, so that only a successful write clears the error. */
  private boolean isRenewalDue(Claim held) {
    return lastRoundFailed
        || uptimeMillis() - held.renewedAtMillis >= policy.renewEveryMillis()
        || wantedUntilMillis() - held.record.untilMillis() > windowMillis() / 6;
  }

  private void restoreLayout(Claim held) throws Exception {
    try {
      LayoutRecord.check(store, terms.layout());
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
        "Leaving machine ID %s: %s. This process had %s"
            .formatted(held.key(), reason, describe(held, held.record)));
  }

  /**
   * Stops the generator, and then releases the node ID. If the store is unreachable, the lease
   * expires.
   */
  public void release() {
    release(LOG::log);
  }

  void release(BiConsumer<Level, String> log) {
    Claim held = claim;
    if (held == null) {
      return;
    }
    claim = null;
    long used = window.seal();
    LeaseRecord released =
        held.record.with(State.RELEASED, Math.max(used, held.vacancy.floorMillis()));
    try {
      for (int attempt = 0; attempt < WRITE_ATTEMPTS; attempt++) {
        String text = store.read(held.key());
        boolean lost = text == null && held.phase != Phase.CLAIMING;
        if (!lost && !held.record.isSameClaim(LeaseRecord.parse(text))) {
          return;
        }
        if (released.text().equals(text)
            || store.compareAndSet(held.key(), text, released.text())) {
          log.accept(Level.INFO, "Released " + describe(held, released));
          return;
        }
      }
      throw new RejectedWriteException(held.key());
    } catch (Exception e) {
      log.accept(
          Level.WARNING,
          "Could not release machine ID " + held.key() + ": " + Messages.rootCause(e));
    }
  }

  /** Reports, from within a round, that a call to the store is still waiting for its response. */
  public IdUnavailableException reportDelay(Exception delay) {
    roundDelayed = true;
    return reportSetback(delay);
  }

  private IdUnavailableException reportSetback(Exception cause) {
    // One setback proves little: a timeout also fires when this process has been paused.
    if (++setbacks > 1 && policy.outlastsOutages() && isOpen()) {
      window.extend(wantedUntilMillis());
    }
    IdUnavailableException problem =
        cause instanceof IdUnavailableException explained
            ? explained
            : new IdUnavailableException(
                "The " + store.name() + " lease store failed: " + Messages.rootCause(cause) + ".",
                "Bring the store back online, or correct its settings or permissions. A running"
                    + " process then recovers automatically.",
                cause);
    window.report(problem);
    return problem;
  }

  private void countRejection(Claim rejected) throws RejectedWriteException {
    if (++rejections >= WRITE_ATTEMPTS) {
      throw new RejectedWriteException(rejected.key());
    }
  }

  private void countLoss(Claim held) {
    if (!held.lost) {
      held.lost = true;
      window.countLostRecord();
    }
  }

  /** Returns whether the store has acknowledged a claim, which may still be on probation. */
  public boolean isClaimed() {
    return claim != null && (isOpen() || claim.shownSinceMillis != null);
  }

  /** Returns whether the generator has a window. */
  public boolean isOpen() {
    return claim != null && claim.phase != Phase.CLAIMING;
  }

  /** Returns how much of the probation is left, or 0 if no claim is serving one. */
  long probationLeftMillis() {
    return claim == null || claim.shownSinceMillis == null
        ? 0
        : Math.max(0, claim.shownSinceMillis + policy.probationMillis(store) - uptimeMillis());
  }

  String storeName() {
    return store.name();
  }

  private String describe(Claim held, LeaseRecord record) {
    return "machine ID " + held.key() + " in the " + store.name() + " store " + record.describe();
  }

  private long wantedUntilMillis() {
    return window.timeMillis() + windowMillis();
  }

  /** A process also ages while its host is suspended, which monotonic time leaves out. */
  private long windowMillis() {
    return policy.windowMillis(Math.max(uptimeMillis(), window.timeMillis() - bornMillis));
  }

  private long uptimeMillis() {
    return NANOSECONDS.toMillis(time.monotonicNanos() - bornNanos);
  }
}
