/** The connection to Cassandra, its keyspaces and their schema. */
@NullMarked
package dev.apron.store.cluster.cassandra;

import org.jspecify.annotations.NullMarked;
