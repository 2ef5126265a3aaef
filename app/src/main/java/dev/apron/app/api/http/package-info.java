/** The HTTP server: takes connections and requests within limits, knows the caller, and runs the operation. */
@NullMarked
package dev.apron.app.api.http;

import org.jspecify.annotations.NullMarked;
