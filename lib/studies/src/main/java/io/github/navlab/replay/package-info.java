/**
 * Replays a recording through a costmap, finds the ghosts, names their causes and tries fixes.
 */
@NullMarked
package io.github.navlab.replay;

import org.jspecify.annotations.NullMarked;
