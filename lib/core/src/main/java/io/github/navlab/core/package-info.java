/**
 * navlab's four ideas, each as its formula and the plainest code for it. They work on arrays and lists, in metres,
 * seconds and radians. The rest of navlab calls this code, or is tested to give the same results.
 *
 * <p>Read in this order:
 *
 * <ol>
 *   <li>{@link io.github.navlab.core.LaneRule}: projection onto a lane, and which lanes are eligible.
 *   <li>{@link io.github.navlab.core.StampPairing}, {@link io.github.navlab.core.UmeyamaSteps} and
 *       {@link io.github.navlab.core.TrajectoryError}: pair two trajectories, align them, and measure ATE and RPE.
 *   <li>{@link io.github.navlab.core.DecayLaw}, {@link io.github.navlab.core.Frustum} and
 *       {@link io.github.navlab.core.VoxelMemory}: how a costmap forgets an obstacle.
 * </ol>
 */
@NullMarked
package io.github.navlab.core;

import org.jspecify.annotations.NullMarked;
