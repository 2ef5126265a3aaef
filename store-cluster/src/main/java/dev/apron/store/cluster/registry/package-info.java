/** The registry in Cassandra, fenced by the lease. */
@NullMarked
package dev.apron.store.cluster.registry;

import org.jspecify.annotations.NullMarked;
