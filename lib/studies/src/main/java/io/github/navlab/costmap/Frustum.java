package io.github.navlab.costmap;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;

/** The space in which a clearing source of STVL hurries decay. It is what the parameters state, and ignores occlusion. */
final class Frustum {
    private static final double FULL_CIRCLE = 6.27;

    final double acceleration;
    private final Pose toSensor;
    private final boolean lidar;
    private final double near;
    private final double far;
    private final double halfWidth;
    private final double sideSlope;
    private final double topSlope;
    private final double padding;

    Frustum(Block source, Pose sensor) {
        toSensor = sensor.inverse();
        acceleration = source.number("decay_acceleration");
        lidar = source.integer("model_type") == 1;
        padding = source.number("vertical_fov_padding");
        halfWidth = source.number("horizontal_fov_angle") / 2;
        double halfHeight = source.number("vertical_fov_angle") / 2;
        // A camera's range is measured along the frustum's corner edges, not along its axis.
        double foreshortening = lidar ? 1 : Math.cos(halfWidth) * Math.cos(halfHeight);
        near = source.number("min_z") * foreshortening;
        far = source.number("max_z") * foreshortening;
        sideSlope = Math.tan(halfWidth) / Math.cos(halfHeight);
        topSlope = Math.tan(halfHeight);
    }

    boolean holds(Vector3 point) {
        Vector3 p = toSensor.apply(point);
        if (!lidar) {
            return p.z() >= near
                    && p.z() <= far
                    && Math.abs(p.y()) <= p.z() * topSlope
                    && Math.abs(p.x()) <= p.z() * sideSlope;
        }
        double range = Math.sqrt(p.x() * p.x() + p.y() * p.y());
        return range >= near
                && range <= far
                && Math.abs(p.z()) + padding <= range * topSlope
                && (2 * halfWidth > FULL_CIRCLE || Math.abs(Math.atan2(p.y(), p.x())) <= halfWidth);
    }
}
