/** Files, located errors, limits and progress. Internal: only {@link io.github.navlab.io.InputException} is promised. */
@NullMarked
package io.github.navlab.io;

import org.jspecify.annotations.NullMarked;
