/** Numbers that people read: invoice numbers, dated order numbers and short codes. */
@NullMarked
package dev.idgen.series;

import org.jspecify.annotations.NullMarked;
