/** Nav2's own files: parameters and their lint, behaviour trees, and logs. */
@NullMarked
package io.github.navlab.nav2;

import org.jspecify.annotations.NullMarked;
