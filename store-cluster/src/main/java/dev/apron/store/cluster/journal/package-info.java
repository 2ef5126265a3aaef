/** The journal in Cassandra, as a line of epochs. */
@NullMarked
package dev.apron.store.cluster.journal;

import org.jspecify.annotations.NullMarked;
