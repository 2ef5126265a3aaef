/** Commands for usage and statements. */
@NullMarked
package dev.apron.app.cli.billing;

import org.jspecify.annotations.NullMarked;
