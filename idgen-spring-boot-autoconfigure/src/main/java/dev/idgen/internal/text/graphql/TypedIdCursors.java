package dev.idgen.internal.text.graphql;

import static java.util.Objects.requireNonNull;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.scan.AnnotatedTypes;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.wrapper.WrapperType;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.springframework.data.domain.KeysetScrollPosition;
import org.springframework.data.domain.ScrollPosition;
import org.springframework.graphql.data.pagination.CursorStrategy;
import org.springframework.graphql.data.pagination.EncodingCursorStrategy;

/**
 * Lets a keyset cursor hold typed IDs, which Spring's own strategy refuses to read back. The key
 * {@code id} travels as {@code id:com.example.OrderId}, with the ID's text as its value. A client
 * can name only the application's typed IDs there.
 */
public final class TypedIdCursors implements CursorStrategy<ScrollPosition> {
  private final CursorStrategy<ScrollPosition> standard;
  private final AnnotatedTypes types;

  private TypedIdCursors(CursorStrategy<ScrollPosition> standard, AnnotatedTypes types) {
    this.standard = standard;
    this.types = types;
  }

  /** Returns a strategy for other positions than Spring Data's as it is. */
  @SuppressWarnings("unchecked") // The strategy says what it supports.
  public static EncodingCursorStrategy<?> addTo(
      EncodingCursorStrategy<?> strategy, AnnotatedTypes types) {
    return strategy.supports(KeysetScrollPosition.class)
        ? CursorStrategy.withEncoder(
            new TypedIdCursors((CursorStrategy<ScrollPosition>) strategy.getDelegate(), types),
            strategy.getEncoder())
        : strategy;
  }

  @Override
  public boolean supports(Class<?> type) {
    return standard.supports(type);
  }

  @Override
  public String toCursor(ScrollPosition position) {
    return standard.toCursor(mapKeys(position, TypedIdCursors::print));
  }

  @Override
  public ScrollPosition fromCursor(String cursor) {
    return mapKeys(standard.fromCursor(cursor), this::parse);
  }

  private static Map.Entry<String, Object> print(Map.Entry<String, Object> key) {
    Class<?> type = key.getValue().getClass();
    return IdText.isTypedId(type)
        ? Map.entry(
            key.getKey() + ":" + type.getName(), requireNonNull(IdText.print(key.getValue())))
        : key;
  }

  private Map.Entry<String, Object> parse(Map.Entry<String, Object> key) {
    String[] nameAndType = key.getKey().split(":", 2);
    if (nameAndType.length == 1) {
      return key;
    }
    WrapperType wrapper =
        types.wrappers().stream()
            .filter(each -> each.type().getName().equals(nameAndType[1]))
            .findFirst()
            .orElseThrow(
                () -> new InvalidIdException("The cursor holds an ID of an unknown type."));
    return Map.entry(nameAndType[0], IdText.parse(wrapper.type(), key.getValue().toString()));
  }

  private static ScrollPosition mapKeys(
      ScrollPosition position, UnaryOperator<Map.Entry<String, Object>> change) {
    if (!(position instanceof KeysetScrollPosition keyset)) {
      return position;
    }
    Map<String, Object> keys = new LinkedHashMap<>();
    for (Map.Entry<String, Object> key : keyset.getKeys().entrySet()) {
      Map.Entry<String, Object> changed = key.getValue() == null ? key : change.apply(key);
      keys.put(changed.getKey(), changed.getValue());
    }
    return ScrollPosition.of(keys, keyset.getDirection());
  }
}
