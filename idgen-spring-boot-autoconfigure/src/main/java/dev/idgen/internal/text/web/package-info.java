/** IDs in URLs and forms, in Spring MVC and WebFlux. Not API. */
@NullMarked
package dev.idgen.internal.text.web;

import org.jspecify.annotations.NullMarked;
