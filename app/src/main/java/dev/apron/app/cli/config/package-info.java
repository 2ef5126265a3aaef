/** Commands for the configuration and its secrets. */
@NullMarked
package dev.apron.app.cli.config;

import org.jspecify.annotations.NullMarked;
