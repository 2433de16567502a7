/** IDs in Spring for GraphQL. Not API. */
@NullMarked
package dev.idgen.internal.text.graphql;

import org.jspecify.annotations.NullMarked;
