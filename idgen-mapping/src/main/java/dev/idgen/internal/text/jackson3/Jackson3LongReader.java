package dev.idgen.internal.text.jackson3;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.text.IdText;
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
import tools.jackson.databind.util.TokenBuffer;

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
      throw Jackson3Wrappers.mismatch(IdText.notALong(json.getString()), context);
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

  /** Gives a number to the creator of a class whose {@code @JsonValue} is an annotated ID. */
  private static final class JsonValueReader extends DelegatingDeserializer {
    JsonValueReader(ValueDeserializer<?> standard) {
      super(standard);
    }

    @Override
    protected ValueDeserializer<?> newDelegatingInstance(ValueDeserializer<?> standard) {
      return new JsonValueReader(standard);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) {
      try (TokenBuffer number = context.bufferForInputBuffering(json)) {
        number.writeNumber(IdText.parseLong(json.getString()));
        return super.deserialize(number.asParserOnFirstToken(context), context);
      } catch (InvalidIdException e) {
        throw Jackson3Wrappers.mismatch(e, context);
      }
    }
  }

  /** Puts this class around the deserializers that read longs. */
  static final class Modifier extends ValueDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public ValueDeserializer<?> modifyDeserializer(
        DeserializationConfig config,
        BeanDescription.Supplier bean,
        ValueDeserializer<?> standard) {
      if (Jackson3IdModule.membersOf(bean.getClassInfo()).stream()
          .anyMatch(member -> JsonLongs.isJsonValue(member::getAnnotation, member.getRawType()))) {
        return new JsonValueReader(standard);
      }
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
