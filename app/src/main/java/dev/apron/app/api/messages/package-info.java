/** Operations that try, fetch and find messages, and hand out a mailbox's deliveries. */
@NullMarked
package dev.apron.app.api.messages;

import org.jspecify.annotations.NullMarked;
