package dev.idgen.internal.text.jackson2;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.type.ArrayType;
import com.fasterxml.jackson.databind.type.ReferenceType;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import dev.idgen.InvalidIdException;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.text.JsonLongs;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Rejects a floating-point number for an annotated ID, which Jackson 2 would truncate. A client
 * that sends one has already rounded the ID.
 */
final class Jackson2LongReader extends DelegatingDeserializer {
  private static final long serialVersionUID = 1;

  private final JavaType type;
  private final boolean ids;

  private Jackson2LongReader(JsonDeserializer<?> standard, JavaType type, boolean ids) {
    super(standard);
    this.type = type;
    this.ids = ids;
  }

  @Override
  protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
    return new Jackson2LongReader(standard, type, ids);
  }

  @Override
  public JsonDeserializer<?> createContextual(
      DeserializationContext context, @Nullable BeanProperty property) throws JsonMappingException {
    JsonDeserializer<?> standard =
        context.handleSecondaryContextualization(_delegatee, property, type);
    return property != null && JsonLongs.areIds(property::getAnnotation)
        ? new Jackson2LongReader(standard, type, true)
        : standard;
  }

  @Override
  public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
    return super.deserialize(ids ? strict(json, context) : json, context);
  }

  private JsonParser strict(JsonParser json, DeserializationContext context) throws IOException {
    check(json, context);
    return new JsonParserDelegate(json) {
      @Override
      public JsonToken nextToken() throws IOException {
        JsonToken token = super.nextToken();
        check(json, context);
        return token;
      }
    };
  }

  private void check(JsonParser json, DeserializationContext context) throws IOException {
    if (json.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
      throw Jackson2Wrappers.mismatch(IdText.notALong(json.getText()), context);
    }
  }

  /** Gives a number to the creator of a class whose {@code @JsonValue} is an annotated ID. */
  private static final class JsonValueReader extends DelegatingDeserializer {
    private static final long serialVersionUID = 1;

    JsonValueReader(JsonDeserializer<?> standard) {
      super(standard);
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> standard) {
      return new JsonValueReader(standard);
    }

    @Override
    public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
      try (TokenBuffer number = context.bufferForInputBuffering(json)) {
        number.writeNumber(IdText.parseLong(json.getText()));
        return super.deserialize(number.asParserOnFirstToken(), context);
      } catch (InvalidIdException e) {
        throw Jackson2Wrappers.mismatch(e, context);
      }
    }
  }

  /** Puts this class around the deserializers that read longs. */
  static final class Modifier extends BeanDeserializerModifier {
    private static final long serialVersionUID = 1;

    @Override
    public JsonDeserializer<?> modifyDeserializer(
        DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> standard) {
      if (Jackson2IdModule.membersOf(bean.getClassInfo()).stream()
          .anyMatch(member -> JsonLongs.isJsonValue(member::getAnnotation, member.getRawType()))) {
        return new JsonValueReader(standard);
      }
      return JsonLongs.holdsLongs(bean.getBeanClass())
          ? new Jackson2LongReader(standard, bean.getType(), false)
          : standard;
    }

    @Override
    public JsonDeserializer<?> modifyArrayDeserializer(
        DeserializationConfig config,
        ArrayType type,
        BeanDescription bean,
        JsonDeserializer<?> standard) {
      return modifyDeserializer(config, bean, standard);
    }

    @Override
    public JsonDeserializer<?> modifyReferenceDeserializer(
        DeserializationConfig config,
        ReferenceType type,
        BeanDescription bean,
        JsonDeserializer<?> standard) {
      return modifyDeserializer(config, bean, standard);
    }
  }
}
