/** IDs in JSON and in OpenAPI schemas. Not API. */
@NullMarked
package dev.idgen.internal.json;

import org.jspecify.annotations.NullMarked;
