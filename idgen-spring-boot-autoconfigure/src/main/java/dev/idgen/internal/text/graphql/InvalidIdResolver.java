package dev.idgen.internal.text.graphql;

import dev.idgen.InvalidIdException;
import dev.idgen.internal.Messages;
import graphql.GraphQLError;
import graphql.GraphqlErrorBuilder;
import graphql.schema.DataFetchingEnvironment;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLType;
import graphql.schema.GraphQLTypeUtil;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.graphql.execution.DataFetcherExceptionResolverAdapter;
import org.springframework.graphql.execution.ErrorType;
import org.springframework.validation.BindException;
import org.springframework.validation.FieldError;

/** Reports a malformed or forged ID as a {@code BAD_REQUEST}, and not as an internal error. */
public final class InvalidIdResolver extends DataFetcherExceptionResolverAdapter {

  @Override
  protected @Nullable GraphQLError resolveToSingleError(
      Throwable failure, DataFetchingEnvironment field) {
    return messageOf(failure, field)
        .<GraphQLError>map(
            message ->
                GraphqlErrorBuilder.newError(field)
                    .errorType(ErrorType.BAD_REQUEST)
                    .message("%s", message)
                    .build())
        .orElse(null);
  }

  private static Optional<String> messageOf(Throwable failure, DataFetchingEnvironment field) {
    if (failure instanceof InvalidIdException) {
      return Optional.ofNullable(failure.getMessage());
    }
    if (failure instanceof BindException binding) {
      return rejectedId(binding, field);
    }
    return Optional.ofNullable(failure.getCause()).flatMap(cause -> messageOf(cause, field));
  }

  /** Spring's argument binder drops the converter's exception, and keeps the rejected value. */
  private static Optional<String> rejectedId(BindException binding, DataFetchingEnvironment field) {
    List<Object> ids =
        field.getFieldDefinition().getArguments().stream()
            .flatMap(argument -> idsIn(argument.getType(), field.getArgument(argument.getName())))
            .toList();
    return binding.getFieldErrors().stream()
        .map(FieldError::getRejectedValue)
        .filter(rejected -> rejected != null && ids.contains(rejected))
        .findFirst()
        .map(rejected -> Messages.quote("" + rejected) + " is not an ID of the expected type.");
  }

  private static Stream<Object> idsIn(GraphQLType type, @Nullable Object value) {
    if (value instanceof Collection<?> elements) {
      return elements.stream().flatMap(element -> idsIn(type, element));
    }
    if (value instanceof Map<?, ?> values
        && GraphQLTypeUtil.unwrapAll(type) instanceof GraphQLInputObjectType input) {
      return input.getFields().stream()
          .flatMap(each -> idsIn(each.getType(), values.get(each.getName())));
    }
    return IdFields.isId(type) ? Stream.ofNullable(value) : Stream.empty();
  }
}
