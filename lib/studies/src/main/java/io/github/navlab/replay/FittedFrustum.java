package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.DepthCamera;

/** An STVL frustum that fits the view that a recording shows of its sensor. Values that fit already are kept. */
final class FittedFrustum {
    /** An angle within this many radians of the wanted one is kept. */
    private static final double CLOSE = 0.03;

    /** STVL takes an angle above 6.27 as all round. */
    private static final double ALL_ROUND = 6.29, NEARLY_ALL_ROUND = 6.1;

    /** A tall object's top voxel lies on the edge of the view, and would keep its cell lethal. These radians take it in. */
    private static final double EDGE = 0.1;

    private static final double STEEPEST = Math.toRadians(80);

    record Sensor(MeasuredSensor measured, boolean isOnItsSide) {}

    private FittedFrustum() {}

    static Trial of(Sensor seen, Block source, Trial trial) {
        MeasuredSensor sensor = seen.measured;
        boolean isCamera = sensor.simulated() instanceof DepthCamera;
        // In open space only a lidar's lowest ring has returns, and most lidars look as far up as down.
        boolean looksUp = !isCamera && !source.takesScans() && sensor.pitch() < -EDGE;
        double upAndDown = sensor.verticalView() + EDGE + (isCamera || looksUp ? 0 : 2 * Math.abs(sensor.pitch()));
        // STVL shifts a lidar's frustum by slopes, not by angles.
        double lowest = Math.tan(-sensor.pitch() - upAndDown / 2);
        double highest = Math.tan(Math.min(STEEPEST, -sensor.pitch() + upAndDown / 2));
        upAndDown = looksUp ? 2 * Math.atan((highest - lowest) / 2) : upAndDown;
        double across = sensor.horizontalView();
        double horizontal = across > NEARLY_ALL_ROUND
                ? ALL_ROUND
                : angle(source, "horizontal_fov_angle", seen.isOnItsSide ? upAndDown : across);
        double vertical = source.takesScans()
                ? source.number("vertical_fov_angle")
                : angle(source, "vertical_fov_angle", seen.isOnItsSide ? across : upAndDown);
        // STVL shortens a camera's min_z and max_z by this factor.
        double shortened = isCamera ? Math.cos(horizontal / 2) * Math.cos(vertical / 2) : 1;
        // The nearest point of a cloud shows only that the blind zone ends before it.
        double blind = Math.min(sensor.minRange(), FieldOfView.LONGEST_BLIND_ZONE);
        double farthestMark = Math.min(sensor.maxRange(), source.number("obstacle_range"));
        Trial fitted = trial.with(source.key("model_type"), isCamera ? 0 : 1)
                .with(source.key("horizontal_fov_angle"), horizontal)
                .with(source.key("vertical_fov_angle"), vertical)
                .with(source.key("min_z"), Math.max(source.number("min_z"), Remedies.up(blind / shortened)))
                .with(source.key("max_z"), Math.max(source.number("max_z"), Remedies.up(farthestMark / shortened)));
        if (looksUp) {
            return fitted.with(
                    source.key("vertical_fov_offset"),
                    angle(source, "vertical_fov_offset", Math.atan((highest + lowest) / 2)));
        }
        return isCamera && source.namesBodyFrame() ? fitted.with(source.key("sensor_frame"), "") : fitted;
    }

    private static double angle(Block source, String key, double seen) {
        double stated = source.number(key);
        return Math.abs(stated - seen) <= CLOSE ? stated : Math.floor(100 * seen) / 100;
    }
}
