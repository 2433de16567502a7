package dev.idgen.lease.internal;

import dev.idgen.lease.internal.LeaseRecord.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** One list of a store, judged at one time. */
public final class Listing {
  /** A lease or a reservation that has not ended. */
  public record Live(
      int nodeId, String holder, boolean pinned, long sinceMillis, long untilMillis) {}

  private final NavigableMap<Integer, String> records;
  private final @Nullable String layout;
  private final long clockMillis;

  public Listing(Map<String, String> stored, long clockMillis) {
    this.records = LeaseRecord.byNodeId(stored);
    this.layout = stored.get(LayoutRecord.KEY);
    this.clockMillis = clockMillis;
  }

  /** Returns the stored layout if it is not the one with this fingerprint, or else null. */
  public @Nullable String layoutOtherThan(String fingerprint) {
    return LayoutRecord.text(fingerprint).equals(layout) ? null : layout;
  }

  /** Returns the live holders in the order of their node IDs. */
  public List<Live> holders() {
    List<Live> holders = new ArrayList<>();
    records.forEach(
        (nodeId, text) -> {
          LeaseRecord record = LeaseRecord.parse(text);
          if (record != null
              && record.state() != State.RELEASED
              && record.untilMillis() > clockMillis) {
            holders.add(
                new Live(
                    nodeId,
                    record.holder(),
                    record.state() == State.PINNED,
                    record.sinceMillis(),
                    record.untilMillis()));
          }
        });
    return holders;
  }

  /** Returns whether any record, live or not, is of a holder whose name begins so. */
  public boolean hasRecordOf(String holderPrefix) {
    String stored = LeaseTerms.asStored(holderPrefix);
    return records.values().stream()
        .map(LeaseRecord::parse)
        .anyMatch(record -> record != null && record.holder().startsWith(stored));
  }

  /** Returns whether the name of a live holder begins so. */
  public boolean hasHolder(String holderPrefix) {
    String stored = LeaseTerms.asStored(holderPrefix);
    return holders().stream().anyMatch(live -> live.holder().startsWith(stored));
  }

  /** Returns how many node IDs from {@code lowest} to {@code highest} a lease could take. */
  public int free(int lowest, int highest) {
    if (lowest > highest) {
      return 0;
    }
    long taken =
        records.subMap(lowest, true, highest, true).values().stream()
            .filter(text -> Availability.of(text, clockMillis) == Availability.TAKEN)
            .count();
    return (int) (highest - lowest + 1 - taken);
  }
}
