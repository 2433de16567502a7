/** Parts that the schemes are built from. Not API: any release may change them. */
@NullMarked
package dev.idgen.internal;

import org.jspecify.annotations.NullMarked;
