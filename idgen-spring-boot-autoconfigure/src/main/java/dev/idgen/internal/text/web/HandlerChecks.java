package dev.idgen.internal.text.web;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.internal.text.IdFormat;
import dev.idgen.internal.text.IdFormats;
import java.lang.annotation.Annotation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.AnnotatedMethod;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.core.convert.TypeDescriptor;
import org.springframework.http.HttpEntity;
import org.springframework.validation.Errors;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestPart;
import org.springframework.web.bind.support.WebBindingInitializer;
import org.springframework.web.method.HandlerMethod;

/** Fails startup for a handler method whose IDs cannot be bound, or would be bound as raw IDs. */
public final class HandlerChecks {
  private static final String USE_A_RECORD =
      "Use a record and annotate its component, or use an @IdWrapper type.";

  private final IdFormats formats;

  public HandlerChecks(IdFormats formats) {
    this.formats = formats;
  }

  /** Checks the handler methods of one web stack, and the initializers of its handler adapters. */
  public void check(
      Stream<HandlerMethod> handlers, Stream<@Nullable WebBindingInitializer> bindings) {
    List<HandlerMethod> withIds = handlers.filter(this::check).toList();
    if (!withIds.isEmpty() && !bindings.allMatch(IdConversionService::isInstalledIn)) {
      throw new IdConfigurationException(
          withIds.get(0)
              + " binds an ID, but the application's WebBindingInitializer bypasses idgen's"
              + " conversion of IDs.",
          "Use a ConfigurableWebBindingInitializer with a FormattingConversionService, call its"
              + " initBinder if you override it, and register no property editor for Long.");
    }
  }

  /** Returns whether the data binder converts an ID for the handler. */
  boolean check(HandlerMethod handler) {
    checkReturnValue(handler, IdAsString.class);
    checkSignature(handler);
    boolean hasIds = false;
    for (MethodParameter parameter : handler.getMethodParameters()) {
      IdFormat format = formatOf(parameter);
      if (format != null) {
        format.checkConfiguration();
        hasIds |= !isBody(parameter);
      } else if (mayBeAForm(parameter)) {
        hasIds |=
            new PublicIdForms(handler, isFollowedByErrors(parameter), formats)
                .check(ResolvableType.forMethodParameter(parameter));
      }
    }
    return hasIds;
  }

  /** Rejects annotations that have no effect, on a controller or on an HTTP interface client. */
  static void checkSignature(AnnotatedMethod method) {
    checkReturnValue(method, PublicId.class);
    for (MethodParameter parameter : method.getMethodParameters()) {
      if (parameter.hasParameterAnnotation(PublicId.class) && isBody(parameter)) {
        throw new IdConfigurationException(
            "@PublicId is on the request body of " + method + ", where it has no effect.",
            USE_A_RECORD);
      }
      if (parameter.hasParameterAnnotation(PublicId.class)
          && IdFormats.isTypedId(contentOf(parameter))) {
        throw new IdConfigurationException(
            "@PublicId is on a parameter of " + method + " that is a typed ID.",
            "Put it on the value inside the @IdWrapper type.");
      }
    }
  }

  private static void checkReturnValue(AnnotatedMethod method, Class<? extends Annotation> type) {
    if (method.hasMethodAnnotation(type)) {
      throw new IdConfigurationException(
          "@%s is on the return value of %s, where it has no effect."
              .formatted(type.getSimpleName(), method),
          USE_A_RECORD);
    }
  }

  private @Nullable IdFormat formatOf(MethodParameter parameter) {
    IdFormat typed = formats.ofType(contentOf(parameter));
    return typed != null ? typed : formats.ofValue(new TypeDescriptor(parameter));
  }

  private static Class<?> contentOf(MethodParameter parameter) {
    return PublicIdForms.contentOf(ResolvableType.forMethodParameter(parameter)).toClass();
  }

  /** Spring binds as a form any parameter that no other argument resolver supports. */
  private static boolean mayBeAForm(MethodParameter parameter) {
    return parameter.hasParameterAnnotation(ModelAttribute.class)
        || (!isBody(parameter)
            && !parameter.getParameterType().isInterface()
            && MergedAnnotations.from(parameter.getParameterAnnotations()).stream()
                .map(annotation -> annotation.getType().getName())
                .noneMatch(name -> name.matches("org\\.springframework\\.(web|security)\\..*")));
  }

  private static boolean isBody(MethodParameter parameter) {
    return parameter.hasParameterAnnotation(RequestBody.class)
        || parameter.hasParameterAnnotation(RequestPart.class)
        || HttpEntity.class.isAssignableFrom(parameter.getParameterType());
  }

  private static boolean isFollowedByErrors(MethodParameter parameter) {
    Class<?>[] types = parameter.getExecutable().getParameterTypes();
    int next = parameter.getParameterIndex() + 1;
    return next < types.length && Errors.class.isAssignableFrom(types[next]);
  }
}
