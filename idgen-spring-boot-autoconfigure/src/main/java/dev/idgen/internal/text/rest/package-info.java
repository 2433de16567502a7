/** IDs in the URLs and schemas of Spring Data REST. Not API. */
@NullMarked
package dev.idgen.internal.text.rest;

import org.jspecify.annotations.NullMarked;
