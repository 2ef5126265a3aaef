/** Operations on the configuration, its drafts and its secrets. */
@NullMarked
package dev.apron.app.api.config;

import org.jspecify.annotations.NullMarked;
