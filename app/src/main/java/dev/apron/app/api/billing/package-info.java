/** Operations on usage and statements. */
@NullMarked
package dev.apron.app.api.billing;

import org.jspecify.annotations.NullMarked;
