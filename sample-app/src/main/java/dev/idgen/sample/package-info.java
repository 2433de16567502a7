/** Orders with Snowflake keys, and customers with UUIDv7 keys. */
@NullMarked
package dev.idgen.sample;

import org.jspecify.annotations.NullMarked;
