package dev.idgen.decode;

import dev.idgen.ParsedId;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of decoding a string.
 *
 * @param id the text without what was pasted around it
 * @param scheme the name of the scheme that it was read as
 * @param timestamp when the ID was generated, or null if the scheme has no time
 * @param fields the scheme's other fields, as in {@link ParsedId}
 * @param alsoFits the other schemes under which the string has a plausible reading
 * @param doubt why this reading may be wrong, for people to read, or null if it is plausible
 */
public record DecodedId(
    String id,
    String scheme,
    @Nullable Instant timestamp,
    Map<String, Object> fields,
    List<String> alsoFits,
    @Nullable String doubt) {
  /** Copies the collections, keeping their order. */
  public DecodedId {
    fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
    alsoFits = List.copyOf(alsoFits);
  }
}
