package dev.idgen.internal.text.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.scan.KotlinValueClasses;
import dev.idgen.internal.text.IdText;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.media.StringSchema;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.lang.annotation.Annotation;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.ParameterCustomizer;
import org.springdoc.core.customizers.PropertyCustomizer;
import org.springframework.core.MethodParameter;

/** Shows annotated IDs as strings in springdoc's schemas. */
public final class OpenApiIds implements PropertyCustomizer, ParameterCustomizer {

  @Override
  @SuppressWarnings("rawtypes") // As springdoc declares it.
  public @Nullable Schema customize(@Nullable Schema property, AnnotatedType type) {
    if (areIds(type.getCtxAnnotations())) {
      toStrings(property);
    }
    return property;
  }

  @Override
  public @Nullable Parameter customize(@Nullable Parameter parameter, MethodParameter method) {
    Class<?> erased = KotlinValueClasses.erasedFrom(method);
    if (parameter != null
        && (areIds(method.getParameterAnnotations())
            || (erased != null && IdText.isTypedId(erased)))) {
      if (erased != null && method.getParameterType() == String.class) {
        parameter.setSchema(new StringSchema()); // springdoc 2 leaves it without a type.
      }
      toStrings(parameter.getSchema());
      parameter.setExample(asText(parameter.getExample()));
    }
    return parameter;
  }

  static boolean areIds(Annotation @Nullable [] annotations) {
    return annotations != null
        && Arrays.stream(annotations)
            .anyMatch(a -> a instanceof SnowflakeId || a instanceof IdAsString);
  }

  /** swagger-core reads an example as JSON, so a browser would round one that is all digits. */
  private static @Nullable Object asText(@Nullable Object example) {
    if (example instanceof JsonNode node && (node.isIntegralNumber() || node.isArray())) {
      return asText(Json.mapper().convertValue(node, Object.class));
    }
    if (example instanceof List<?> examples) {
      return examples.stream().map(OpenApiIds::asText).toList();
    }
    return example instanceof Number ? example.toString() : example;
  }

  static void toStrings(@Nullable Schema<?> schema) {
    if (schema == null) {
      return;
    }
    if ("int64".equals(schema.getFormat())) {
      schema.setFormat(null);
      schema.setType("string");
      if (schema.getTypes() != null) {
        schema.setTypes(
            schema.getTypes().stream()
                .map(type -> type.equals("integer") ? "string" : type)
                .collect(Collectors.toCollection(LinkedHashSet::new)));
      }
    }
    if (schema.getExample() != null) {
      schema.setExample(asText(schema.getExample()));
    }
    toStrings(schema.getItems());
    if (schema.getAdditionalProperties() instanceof Schema<?> values) {
      toStrings(values);
    }
  }
}
