/** Fills ID annotations and converts typed IDs for MyBatis and MyBatis-Plus. Not API. */
@NullMarked
package dev.idgen.internal.persistence.mybatis;

import org.jspecify.annotations.NullMarked;
