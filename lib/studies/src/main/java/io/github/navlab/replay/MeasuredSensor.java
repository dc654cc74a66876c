package io.github.navlab.replay;

import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.geometry.Vector3;

/**
 * What a recording shows of the sensor behind one source. Metres, seconds and radians.
 *
 * @param mount ahead of the robot's centre, to its left, and above z = 0 of the costmap's frame
 * @param yaw the middle of its view, anticlockwise from straight ahead; 0 if it looks all round
 * @param pitch how far the middle of its view is below level
 * @param horizontalView the full angle; for a cloud, the angle in which points were seen
 * @param minRange a scan's {@code range_min}, or a cloud's nearest point
 * @param maxRange a scan's {@code range_max}, or a cloud's farthest point
 * @param simulated the same sensor for a simulation, turned to look straight ahead
 */
public record MeasuredSensor(
        String source,
        String topic,
        long messages,
        Vector3 mount,
        double yaw,
        double pitch,
        double horizontalView,
        double verticalView,
        double minRange,
        double maxRange,
        double rate,
        RangeSensor simulated) {
    /** "2-D lidar", "3-D lidar" or "depth camera". */
    public String kind() {
        return AssumedSensors.name(simulated);
    }
}
