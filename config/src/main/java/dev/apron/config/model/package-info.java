/** Derives the shape of settings from their records, and by it reads, edits and writes them as YAML or JSON. */
@NullMarked
package dev.apron.config.model;

import org.jspecify.annotations.NullMarked;
