package io.github.navlab.replay;

import io.github.navlab.costmap.CostmapProbe;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;

/**
 * One scan or cloud, placed in the global frame. It has two uses. The costmap gets its points, as Nav2 would. And it is
 * evidence, whatever the parameters say, of whether something that was marked earlier is still there.
 */
abstract class Reading {
    /** A return this near to a marked point's range, in metres, may be the same object: sensors and poses are noisy. */
    static final double DEPTH_MARGIN = 0.15;
    /** All beams that pass this near to a marked point must be clear of it, so a wall's edge never counts as gone. */
    static final double SIDE_MARGIN = 0.075;

    /** What a reading shows of a marked point. */
    enum Sight {
        GONE,
        THERE,
        /** The point is out of view or hidden. */
        NOTHING
    }

    /** What a beam reported. */
    enum Echo {
        RETURN,
        INF,
        ZERO,
        NAN,
        /** {@code range_max} or more. */
        MAXIMUM,
        TOO_CLOSE
    }

    /** A beam. Without a return, it ends at the sensor's greatest range. */
    record Beam(Echo echo, Vector3 end) {}

    /** The same topic may feed costmaps that start at other times, or name another sensor frame. */
    private record Use(double time, Pose origin, boolean missesAsInf, CostmapProbe.Message message) {}

    final SensorTopic topic;
    final long stamp;
    /** Where the beams start. */
    final Pose sensor;

    private final List<Use> uses = new ArrayList<>(1);

    Reading(SensorTopic topic, long stamp, Pose sensor) {
        this.topic = topic;
        this.stamp = stamp;
        this.sensor = sensor;
    }

    /** The message for a costmap whose clock gives it this time, and whose rays start at this origin. */
    final CostmapProbe.Message message(double time, Pose origin, boolean missesAsInf) {
        for (Use use : uses) {
            if (use.time == time && use.missesAsInf == missesAsInf && use.origin.equals(origin)) {
                return use.message;
            }
        }
        CostmapProbe.Message message = newMessage(time, origin, missesAsInf);
        uses.add(new Use(time, origin, missesAsInf, message));
        return message;
    }

    abstract CostmapProbe.Message newMessage(double time, Pose origin, boolean missesAsInf);

    /** The number of beams; of a cloud, only those with a point. */
    abstract int size();

    abstract Beam beam(int index);

    /** Judges a marked point in 3-D. {@code previous} is the reading before this one on the topic, or this one. */
    abstract Sight look(Mark mark, Reading previous);

    /** The beams that point at a place, seen from above. One that points at its very height comes first. */
    abstract List<Beam> beamsTowards(Vector3 point);

    /** Whether one of its beams points at a place in 3-D. */
    abstract boolean aimsAt(Vector3 point);

    /** The floor, as this reading sees it. */
    FloorPlane floor() {
        return FloorPlane.LEVEL;
    }

    /** The range at which {@code inf_is_valid} puts a miss; NaN for a cloud. */
    double missRange() {
        return Double.NaN;
    }

    /** The arc tangent to within 0.00002 rad, several times faster than Java's. */
    static double angle(double y, double x) {
        double across = Math.abs(x);
        double up = Math.abs(y);
        double t = up > across ? across / up : across == 0 ? 0 : up / across;
        double s = t * t;
        // Abramowitz and Stegun, 4.4.47.
        double angle = t * (0.9998660 + s * (-0.3302995 + s * (0.1801410 + s * (-0.0851330 + s * 0.0208351))));
        angle = up > across ? Math.PI / 2 - angle : angle;
        return Math.copySign(x < 0 ? Math.PI - angle : angle, y);
    }
}
