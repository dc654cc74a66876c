/**
 * Nav2's costmap on a simulated clock: its layers, sensors to feed them, scenarios, and the studies of voxel decay. In
 * reading order:
 *
 * <ol>
 *   <li><b>Settings.</b> {@link io.github.navlab.costmap.CostmapSettings} holds one costmap's parameters, over the
 *       {@code Defaults} of each {@code LayerKind}. A {@code Block} is the part below one layer or source.
 *   <li><b>The engine.</b> {@link io.github.navlab.costmap.Costmap} runs one cycle of each {@code Layer}, and gives a
 *       {@code CostGrid}. A {@code SensorLayer} buffers each {@code SensorCloud} in a {@code Source}. {@code
 *       ObstacleLayer} and {@code VoxelLayer} clear along a {@code LineWalk}; {@code StvlLayer} clears by age, in {@code
 *       DecayingVoxels}. The static layer, inflation and the two filters need no sensor.
 *   <li><b>The world.</b> A {@link io.github.navlab.costmap.Scene} holds {@code SceneObject}s, which a {@code
 *       DepthCamera}, {@code PlanarLidar} or {@code SpinningLidar} sees through a {@code RayCaster}.
 *   <li><b>Scenarios.</b> A {@link io.github.navlab.costmap.Scenario} moves a robot through a scene on the clock of a
 *       {@code Playback}, and gives a {@code ScenarioRun}.
 *   <li><b>Studies.</b> {@link io.github.navlab.costmap.LiveBench} says what a layer does with its sensors working,
 *       {@link io.github.navlab.costmap.DecayBench} what it does when they fall silent, and {@link
 *       io.github.navlab.costmap.DecayTradeOff} which decays suit a robot. Their workings are in {@code costmap.decay}.
 * </ol>
 */
@NullMarked
package io.github.navlab.costmap;

import org.jspecify.annotations.NullMarked;
