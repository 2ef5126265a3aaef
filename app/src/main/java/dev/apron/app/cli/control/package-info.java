/** The operator's commands for endpoints, deliveries and held messages. */
@NullMarked
package dev.apron.app.cli.control;

import org.jspecify.annotations.NullMarked;
