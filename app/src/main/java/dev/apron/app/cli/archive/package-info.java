/** Commands for the archive as a whole: SQL, reports, retention, backup and rebuilding. */
@NullMarked
package dev.apron.app.cli.archive;

import org.jspecify.annotations.NullMarked;
