/** A command's input, output and end. */
@NullMarked
package dev.apron.app.cli.terminal;

import org.jspecify.annotations.NullMarked;
