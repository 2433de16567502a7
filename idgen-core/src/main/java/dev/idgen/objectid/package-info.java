/** MongoDB's ObjectIds. */
@NullMarked
package dev.idgen.objectid;

import org.jspecify.annotations.NullMarked;
