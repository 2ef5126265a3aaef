/** Commands that read, convert, send and find messages. */
@NullMarked
package dev.apron.app.cli.messages;

import org.jspecify.annotations.NullMarked;
