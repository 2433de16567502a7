package dev.idgen.lease.internal;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a store keeps of one node ID, in format version 1.
 *
 * @param token fresh for each claim
 * @param sinceMillis where the holder's span begins, which tells an older claim from a newer one
 * @param untilMillis no tick that was or will be used under this record ends later
 */
record LeaseRecord(State state, String token, long sinceMillis, long untilMillis, String holder) {
  private static final Pattern FORM =
      Pattern.compile(
          "v=1 state=(leased|pinned|released) token=(\\w+) since=(\\d{1,17}) until=(\\d{1,17})"
              + " holder=(\\S*)");

  private static final Pattern NODE_ID = Pattern.compile("0|[1-9]\\d{0,9}");

  enum State {
    LEASED,
    PINNED,
    RELEASED
  }

  /** Returns null for no text, and for a text of another version, which must be left alone. */
  static @Nullable LeaseRecord parse(@Nullable String text) {
    Matcher match = FORM.matcher(requireNonNullElse(text, ""));
    if (!match.matches()) {
      return null;
    }
    return new LeaseRecord(
        State.valueOf(match.group(1).toUpperCase(Locale.ROOT)),
        match.group(2),
        Long.parseLong(match.group(3)),
        Long.parseLong(match.group(4)),
        match.group(5));
  }

  /** Returns the texts of a listing that are about node IDs. */
  static NavigableMap<Integer, String> byNodeId(Map<String, String> listing) {
    NavigableMap<Integer, String> records = new TreeMap<>();
    listing.forEach(
        (key, text) -> {
          if (NODE_ID.matcher(key).matches() && Long.parseLong(key) <= Integer.MAX_VALUE) {
            records.put(Integer.valueOf(key), text);
          }
        });
    return records;
  }

  String text() {
    return "v=1 state="
        + state.name().toLowerCase(Locale.ROOT)
        + " token="
        + token
        + " since="
        + sinceMillis
        + " until="
        + untilMillis
        + " holder="
        + holder;
  }

  LeaseRecord with(State state, long untilMillis) {
    return new LeaseRecord(state, token, sinceMillis, untilMillis, holder);
  }

  boolean isSameClaim(@Nullable LeaseRecord other) {
    return other != null && other.token.equals(token);
  }

  /** Returns whether a stored record is a later claim, or in a format that must be left alone. */
  boolean yieldsTo(@Nullable LeaseRecord found) {
    return found == null || (!isSameClaim(found) && found.sinceMillis >= sinceMillis);
  }

  /** Returns the holder and its span, for the log. */
  String describe() {
    return "as %s, from %s until %s"
        .formatted(
            holder,
            Instant.ofEpochMilli(sinceMillis),
            Instant.ofEpochMilli(Math.max(sinceMillis, untilMillis)));
  }
}
