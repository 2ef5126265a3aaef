/** Operations that tell how the hub and its traffic are doing. */
@NullMarked
package dev.apron.app.api.monitoring;

import org.jspecify.annotations.NullMarked;
