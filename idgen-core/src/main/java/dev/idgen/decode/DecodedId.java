package dev.idgen.decode;

import dev.idgen.ParsedId;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the decoder made of a text.
 *
 * @param id the text without what was pasted around it
 * @param scheme the name of the scheme that it was read as
 * @param timestamp when the ID was made, or null if the scheme has no time
 * @param fields the scheme's other fields, as in {@link ParsedId}
 * @param alsoFits the other schemes in whose form the text is
 */
public record DecodedId(
    String id,
    String scheme,
    @Nullable Instant timestamp,
    Map<String, Object> fields,
    List<String> alsoFits) {
  /** Copies the collections, keeping their order. */
  public DecodedId {
    fields = Collections.unmodifiableMap(new LinkedHashMap<>(fields));
    alsoFits = List.copyOf(alsoFits);
  }
}
