/** Commands for users, tokens and the audit log. */
@NullMarked
package dev.apron.app.cli.access;

import org.jspecify.annotations.NullMarked;
