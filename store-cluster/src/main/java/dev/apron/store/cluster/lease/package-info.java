/** Which hubs are running, and which of them may write. */
@NullMarked
package dev.apron.store.cluster.lease;

import org.jspecify.annotations.NullMarked;
