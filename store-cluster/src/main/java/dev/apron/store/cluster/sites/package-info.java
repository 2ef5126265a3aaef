/** Keeps other sites up to date, and moves the lease between them. */
@NullMarked
package dev.apron.store.cluster.sites;

import org.jspecify.annotations.NullMarked;
