/** The command line. The commands are by subject, and {@code terminal} and {@code client} serve them all. */
@NullMarked
package dev.apron.app.cli;

import org.jspecify.annotations.NullMarked;
