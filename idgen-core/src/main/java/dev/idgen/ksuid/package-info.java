/** KSUIDs. */
@NullMarked
package dev.idgen.ksuid;

import org.jspecify.annotations.NullMarked;
