/** Commands that tell how a hub and its traffic are doing. */
@NullMarked
package dev.apron.app.cli.monitoring;

import org.jspecify.annotations.NullMarked;
