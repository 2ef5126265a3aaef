/** Operations on the archive as a whole: SQL, reports, retention, backup and rebuilding. */
@NullMarked
package dev.apron.app.api.archive;

import org.jspecify.annotations.NullMarked;
