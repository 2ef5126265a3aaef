/** Commands that set up and run a hub or a cluster. */
@NullMarked
package dev.apron.app.cli.hub;

import org.jspecify.annotations.NullMarked;
