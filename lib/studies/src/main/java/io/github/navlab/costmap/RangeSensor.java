package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;

/** A simulated sensor on a robot. */
public sealed interface RangeSensor permits DepthCamera, PlanarLidar, SpinningLidar {
    /** What it sends at {@code time} seconds from a robot at that pose. Equal arguments give equal noise. */
    SensorCloud sense(Scene scene, double time, PlanarPose robot);

    /** Messages a second. */
    double rate();
}
