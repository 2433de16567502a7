package dev.idgen.internal.text.jackson3;

import dev.idgen.internal.text.JsonLongs;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.util.JsonParserDelegate;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.deser.Deserializers;
import tools.jackson.databind.deser.ValueDeserializerModifier;
import tools.jackson.databind.deser.std.DelegatingDeserializer;
import tools.jackson.databind.ext.jdk8.OptionalLongDeserializer;
import tools.jackson.databind.module.SimpleDeserializers;
import tools.jackson.databind.type.ArrayType;
import tools.jackson.databind.type.TypeFactory;

/**
 * Rejects a floating-point number for an annotated ID, which Jackson 3 would truncate. A client
 * that sends one has already rounded the ID.
 */
final class Jackson3LongReader extends DelegatingDeserializer {
  private final JavaType type;
  private final boolean ids;

  private Jackson3LongReader(ValueDeserializer<?> standard, JavaType type, boolean ids) {
    super(standard);
    this.type = type;
    this.ids = ids;
  }

  @Override
  protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
    return new Jackson3LongReader(standard, type, ids);
  }

  @Override
  public ValueDeserializer<?> createContextual(
      DeserializationContext context, @Nullable BeanProperty property) {
    ValueDeserializer<?> standard =
        context.handleSecondaryContextualization(_delegatee, property, type);
    return property != null && JsonLongs.areIds(property::getAnnotation)
        ? new Jackson3LongReader(standard, type, true)
        : standard;
  }

  @Override
  public Object deserialize(JsonParser json, DeserializationContext context) {
    return super.deserialize(ids ? strict(json, context) : json, context);
  }

  private JsonParser strict(JsonParser json, DeserializationContext context) {
    check(json, context);
    return new JsonParserDelegate(json) {
      @Override
      public JsonToken nextToken() {
        JsonToken token = super.nextToken();
        check(json, context);
        return token;
      }
    };
  }

  private void check(JsonParser json, DeserializationContext context) {
    if (json.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
      context.reportInputMismatch(type, "%s", JsonLongs.rounded(json.getString()));
    }
  }

  /** Jackson applies no modifier to its own deserializer of {@code OptionalLong}. */
  static Deserializers forOptionalLong() {
    JavaType type = TypeFactory.createDefaultInstance().constructType(OptionalLong.class);
    return new SimpleDeserializers(
        Map.of(
            OptionalLong.class,
            new Jackson3LongReader(new OptionalLongDeserializer(), type, false)));
  }

  /** Puts this class around the deserializers that read longs. */
  static final class Modifier extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public ValueDeserializer<?> modifyDeserializer(
        DeserializationConfig config,
        BeanDescription.Supplier bean,
        ValueDeserializer<?> standard) {
      return JsonLongs.holdsLongs(bean.getBeanClass())
          ? new Jackson3LongReader(standard, bean.getType(), false)
          : standard;
    }

    @Override
    public ValueDeserializer<?> modifyArrayDeserializer(
        DeserializationConfig config,
        ArrayType type,
        BeanDescription.Supplier bean,
        ValueDeserializer<?> standard) {
      return modifyDeserializer(config, bean, standard);
    }
  }
}
