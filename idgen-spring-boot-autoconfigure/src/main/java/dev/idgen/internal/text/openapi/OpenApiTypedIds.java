package dev.idgen.internal.text.openapi;

import dev.idgen.internal.scan.KotlinValueClasses;
import dev.idgen.internal.text.IdText;
import dev.idgen.internal.text.JsonLongs;
import dev.idgen.internal.wrapper.WrapperType;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.converter.ModelConverter;
import io.swagger.v3.core.converter.ModelConverterContext;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.core.util.RefUtils;
import io.swagger.v3.oas.models.media.Schema;
import java.util.Iterator;
import java.util.UUID;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.utils.SpringDocUtils;

/** Gives an ID the schema of a string, wherever springdoc resolves its type. */
public final class OpenApiTypedIds implements ModelConverter {

  public OpenApiTypedIds() {
    // Keeps springdoc from flattening a typed ID into the parameter "id.value".
    SpringDocUtils.getConfig().addSimpleTypePredicateForParameterObject(IdText::isTypedId);
  }

  @Override
  public @Nullable Schema<?> resolve(
      AnnotatedType type, ModelConverterContext context, Iterator<ModelConverter> chain) {
    Class<?> declared =
        type.getType() == null
            ? Object.class
            : Json.mapper().constructType(type.getType()).getRawClass();
    boolean typed = IdText.isTypedId(declared);
    boolean annotated =
        (declared == long.class || declared == Long.class)
            && OpenApiIds.areIds(type.getCtxAnnotations());
    boolean id = typed || annotated || hasIdAsJsonValue(declared);
    if (id) {
      type =
          new AnnotatedType(
                  typed && WrapperType.of(declared).valueType() == UUID.class
                      ? UUID.class
                      : String.class)
              .ctxAnnotations(type.getCtxAnnotations())
              .jsonViewAnnotation(type.getJsonViewAnnotation())
              .schemaProperty(type.isSchemaProperty())
              .propertyName(type.getPropertyName())
              .parent(type.getParent());
    }
    Schema<?> schema = chain.hasNext() ? chain.next().resolve(type, context, chain) : null;
    if (id) {
      OpenApiIds.toStrings(schema);
    } else if (schema != null) {
      fixValueClasses(declared, schema, context);
    }
    return schema;
  }

  private static boolean hasIdAsJsonValue(Class<?> type) {
    var description = Json.mapper().getSerializationConfig().introspectClassAnnotations(type);
    return Stream.of(
            description.getClassInfo().memberMethods(), description.getClassInfo().fields())
        .flatMap(members -> StreamSupport.stream(members.spliterator(), false))
        .anyMatch(member -> JsonLongs.isJsonValue(member::getAnnotation, member.getRawType()));
  }

  /** On the JVM, a property of a Kotlin value class has the underlying type. */
  private static void fixValueClasses(
      Class<?> owner, Schema<?> schema, ModelConverterContext context) {
    Schema<?> model =
        schema.get$ref() == null
            ? schema
            : context
                .getDefinedModels()
                .get(RefUtils.extractSimpleName(schema.get$ref()).getLeft().toString());
    if (model != null && model.getProperties() != null) {
      KotlinValueClasses.propertiesOf(owner)
          .forEach(
              (name, type) -> {
                if (IdText.isTypedId(type)) {
                  OpenApiIds.toStrings(model.getProperties().get(name));
                }
              });
    }
  }
}
