package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.trajectory.Trajectory;
import java.util.ArrayList;
import java.util.List;

/** Where a robot or a person is at each time, in seconds from the start of a scenario. Any lambda will do. */
@FunctionalInterface
public interface PlanarMotion {
    PlanarPose poseAt(double time);

    static PlanarMotion still(PlanarPose pose) {
        return time -> pose;
    }

    /** Goes straight from point to point at {@code speed} m/s, facing forward and turning at once, and then stays. */
    static PlanarMotion along(double speed, Point... points) {
        Limits.positive(speed, "The speed");
        List<PlanarPose> starts = new ArrayList<>();
        List<Double> lengths = new ArrayList<>();
        for (int i = 1; i < points.length; i++) {
            Point leg = points[i].minus(points[i - 1]);
            if (leg.length() > 0) {
                starts.add(new PlanarPose(points[i - 1].x(), points[i - 1].y(), Math.atan2(leg.y(), leg.x())));
                lengths.add(leg.length());
            }
        }
        if (starts.isEmpty()) {
            throw new InputException("A path needs two different points. For one, use PlanarMotion.still.");
        }
        return time -> {
            double left = Math.max(0, speed * time);
            int leg = 0;
            while (leg < starts.size() - 1 && left > lengths.get(leg)) {
                left -= lengths.get(leg++);
            }
            return starts.get(leg).times(new PlanarPose(Math.min(left, lengths.get(leg)), 0, 0));
        };
    }

    /** Replays a timed trajectory from its first pose, seen from above, and stays at its last. */
    static PlanarMotion of(Trajectory trajectory) {
        double start = trajectory.time(0);
        double end = trajectory.time(trajectory.size() - 1);
        return time ->
                trajectory.poseAt(Math.min(end, start + Math.max(0, time))).toPlanar();
    }

    /** The same motion, begun {@code seconds} later. */
    default PlanarMotion delayed(double seconds) {
        return time -> poseAt(time - seconds);
    }
}
