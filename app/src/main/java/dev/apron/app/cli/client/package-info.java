/** How a command finds and calls a running hub. */
@NullMarked
package dev.apron.app.cli.client;

import org.jspecify.annotations.NullMarked;
