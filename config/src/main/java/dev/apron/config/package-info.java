/** The words in which settings are declared, for any tree of records. The packages below read, merge, store and switch them. */
@NullMarked
package dev.apron.config;

import org.jspecify.annotations.NullMarked;
