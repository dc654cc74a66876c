/**
 * Nav2's costmap on a simulated clock: its layers, sensors to feed them, scenarios, and the studies of voxel decay.
 * Start from {@link io.github.navlab.costmap.CostmapSettings}.
 */
@NullMarked
package io.github.navlab.costmap;

import org.jspecify.annotations.NullMarked;
