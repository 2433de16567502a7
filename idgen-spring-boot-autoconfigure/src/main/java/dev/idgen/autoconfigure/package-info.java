/** The wiring for Spring Boot. */
@NullMarked
package dev.idgen.autoconfigure;

import org.jspecify.annotations.NullMarked;
