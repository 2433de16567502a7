package dev.idgen.internal.text.openapi;

import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.annotation.SnowflakeId;
import dev.idgen.internal.text.IdFormats;
import io.swagger.v3.core.converter.AnnotatedType;
import io.swagger.v3.oas.models.media.Schema;
import io.swagger.v3.oas.models.parameters.Parameter;
import java.lang.annotation.Annotation;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springdoc.core.customizers.ParameterCustomizer;
import org.springdoc.core.customizers.PropertyCustomizer;
import org.springframework.core.MethodParameter;
import org.springframework.core.convert.TypeDescriptor;

/** Shows annotated IDs as strings in springdoc's schemas. */
public final class OpenApiIds implements PropertyCustomizer, ParameterCustomizer {
  private final IdFormats formats;

  public OpenApiIds(IdFormats formats) {
    this.formats = formats;
  }

  @Override
  @SuppressWarnings("rawtypes") // As springdoc declares it.
  public @Nullable Schema customize(@Nullable Schema property, AnnotatedType type) {
    apply(property, type.getCtxAnnotations());
    return property;
  }

  @Override
  public @Nullable Parameter customize(@Nullable Parameter parameter, MethodParameter method) {
    if (parameter != null) {
      apply(parameter.getSchema(), method.getParameterAnnotations());
      if (formats.ofValue(new TypeDescriptor(method)) != null) {
        toStrings(parameter.getSchema());
      }
    }
    return parameter;
  }

  private static void apply(@Nullable Schema<?> schema, Annotation @Nullable [] annotations) {
    if (annotations != null
        && Arrays.stream(annotations)
            .anyMatch(
                a ->
                    a instanceof SnowflakeId || a instanceof IdAsString || a instanceof PublicId)) {
      toStrings(schema);
    }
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
    toStrings(schema.getItems());
    if (schema.getAdditionalProperties() instanceof Schema<?> values) {
      toStrings(values);
    }
  }
}
