/** The operator's operations on endpoints, deliveries and held messages. */
@NullMarked
package dev.apron.app.api.control;

import org.jspecify.annotations.NullMarked;
