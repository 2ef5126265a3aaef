/** The derived tables and the ledger's blocks in Cassandra. */
@NullMarked
package dev.apron.store.cluster.tables;

import org.jspecify.annotations.NullMarked;
