package dev.idgen.internal.text.graphql;

import dev.idgen.internal.text.IdText;
import graphql.Scalars;
import graphql.execution.DataFetcherResult;
import graphql.execution.instrumentation.Instrumentation;
import graphql.execution.instrumentation.InstrumentationState;
import graphql.execution.instrumentation.parameters.InstrumentationFieldFetchParameters;
import graphql.schema.DataFetcher;
import graphql.schema.DataFetcherFactories;
import graphql.schema.GraphQLType;
import graphql.schema.GraphQLTypeUtil;
import org.jspecify.annotations.Nullable;

/** Gives a field of type {@code ID} the text of a typed ID, and not its {@code toString()}. */
public final class IdFields implements Instrumentation {

  static boolean isId(GraphQLType type) {
    return GraphQLTypeUtil.unwrapAll(type).getName().equals(Scalars.GraphQLID.getName());
  }

  @Override
  public DataFetcher<?> instrumentDataFetcher(
      DataFetcher<?> fetcher,
      InstrumentationFieldFetchParameters field,
      @Nullable InstrumentationState state) {
    return isId(field.getField().getType())
        ? DataFetcherFactories.wrapDataFetcher(fetcher, (environment, value) -> withTexts(value))
        : fetcher;
  }

  private static @Nullable Object withTexts(@Nullable Object value) {
    return value instanceof DataFetcherResult<?> result
        ? result.map(IdText::printAll)
        : IdText.printAll(value);
  }
}
