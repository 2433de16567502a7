/**
 * Real servers on loopback. A test whose server is not installed is skipped, with what to install.
 */
@NullMarked
package dev.idgen.servers;

import org.jspecify.annotations.NullMarked;
