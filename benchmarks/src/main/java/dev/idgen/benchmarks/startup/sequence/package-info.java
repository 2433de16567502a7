/** An application whose keys come from a sequence. It has a package to itself, for its scans. */
@NullMarked
package dev.idgen.benchmarks.startup.sequence;

import org.jspecify.annotations.NullMarked;
