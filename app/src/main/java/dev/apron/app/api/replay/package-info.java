/** Operations that replay traffic, and take over from another broker. */
@NullMarked
package dev.apron.app.api.replay;

import org.jspecify.annotations.NullMarked;
