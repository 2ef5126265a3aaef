/** Commands that record and replay traffic, and take over from another broker. */
@NullMarked
package dev.apron.app.cli.replay;

import org.jspecify.annotations.NullMarked;
