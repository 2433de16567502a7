/** IDs in springdoc's OpenAPI schemas. Not API. */
@NullMarked
package dev.idgen.internal.text.openapi;

import org.jspecify.annotations.NullMarked;
