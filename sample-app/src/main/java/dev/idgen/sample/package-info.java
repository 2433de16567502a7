/** Orders with Snowflake keys, customers with UUIDv7 keys, and invoices with typed, public IDs. */
@NullMarked
package dev.idgen.sample;

import org.jspecify.annotations.NullMarked;
