/** What an operation of the HTTP API is made of. The server is in {@code http}, and the operations are by subject. */
@NullMarked
package dev.apron.app.api;

import org.jspecify.annotations.NullMarked;
