package dev.idgen.internal.text.web;

import dev.idgen.IdConfigurationException;
import dev.idgen.annotation.IdAsString;
import dev.idgen.annotation.PublicId;
import dev.idgen.publicid.PublicIds;
import java.util.Collection;
import java.util.function.Supplier;
import org.springframework.core.MethodParameter;
import org.springframework.core.ResolvableType;
import org.springframework.core.annotation.MergedAnnotations;
import org.springframework.http.HttpEntity;
import org.springframework.validation.Errors;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestPart;
import org.springframework.web.method.HandlerMethod;

/**
 * Fails startup for a handler method whose {@link PublicId} cannot work or would expose the raw ID.
 */
public final class PublicIdHandlers {
  private static final String USE_A_RECORD =
      "Use a record for it, and annotate the record's component.";

  private PublicIdHandlers() {}

  public static void check(Collection<HandlerMethod> handlers, Supplier<PublicIds> publicIds) {
    for (HandlerMethod handler : handlers) {
      if (handler.hasMethodAnnotation(PublicId.class)
          || handler.hasMethodAnnotation(IdAsString.class)) {
        throw new IdConfigurationException(
            "@PublicId or @IdAsString is on the return value of "
                + handler
                + ", where it has no effect.",
            USE_A_RECORD);
      }
      for (MethodParameter parameter : handler.getMethodParameters()) {
        check(handler, parameter, publicIds);
      }
    }
  }

  private static void check(
      HandlerMethod handler, MethodParameter parameter, Supplier<PublicIds> publicIds) {
    PublicId publicId = parameter.getParameterAnnotation(PublicId.class);
    if (publicId != null && isBody(parameter)) {
      throw new IdConfigurationException(
          "@PublicId is on the request body of " + handler + ", where it has no effect.",
          USE_A_RECORD);
    }
    if (publicId != null) {
      publicIds
          .get()
          .encode(publicId.value(), 0); // A bad prefix, or no key, is not the client's fault.
    }
    if (mayBeAForm(parameter)) {
      new PublicIdForms(handler, isFollowedByErrors(parameter))
          .check(ResolvableType.forMethodParameter(parameter));
    }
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
