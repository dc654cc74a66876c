package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.List;

/** A box or a person standing on the floor, which may appear, move and leave. Metres and seconds. Immutable. */
public final class SceneObject {
    /** The radius of a person, in metres. */
    public static final double PERSON_RADIUS = 0.2;

    private static final double PERSON_HEIGHT = 1.7;
    private static final int ROUND_CORNERS = 24;

    /** Half the extent along the object's own x and y, its height, and the gap below it. A round one is an upright cylinder. */
    record Solid(double halfLength, double halfWidth, double height, double gap, boolean round) {}

    final Solid solid;
    private final PlanarMotion motion;
    private final double from;
    private final double to;

    private SceneObject(Solid solid, PlanarMotion motion, double from, double to) {
        this.solid = solid;
        this.motion = motion;
        this.from = from;
        this.to = to;
    }

    /** A box that is always there, {@code length} along x and {@code width} along y. */
    public static SceneObject box(Point centre, double length, double width, double height) {
        Limits.positive(length, "A box's length");
        Limits.positive(width, "A box's width");
        return standing(new Solid(length / 2, width / 2, Limits.positive(height, "A box's height"), 0, false), centre);
    }

    /** A person who is always there: a cylinder 0.4 m across and 1.7 m tall. */
    public static SceneObject person(Point centre) {
        return standing(new Solid(PERSON_RADIUS, PERSON_RADIUS, PERSON_HEIGHT, 0, true), centre);
    }

    /** A person who follows a motion. */
    public static SceneObject person(PlanarMotion motion) {
        return person(motion.poseAt(0).position()).moving(motion);
    }

    /** The same object without its lowest {@code metres}, like a table top or the forks of a truck. */
    public SceneObject withGapBelow(double metres) {
        if (Limits.nonNegative(metres, "The gap below an object") >= solid.height) {
            throw new InputException(
                    "The gap below an object must be less than its height, " + Text.given(solid.height) + " m.");
        }
        return new SceneObject(
                new Solid(solid.halfLength, solid.halfWidth, solid.height, metres, solid.round), motion, from, to);
    }

    /** The same object with its centre and heading following a motion. */
    public SceneObject moving(PlanarMotion newMotion) {
        return new SceneObject(solid, newMotion, from, to);
    }

    /** The same object, there only between two times, both included. Either may be infinite. */
    public SceneObject during(double start, double end) {
        if (!(start <= end)) {
            throw new InputException("An object cannot leave at " + Text.number(end) + " s, before it appears at "
                    + Text.number(start) + " s.");
        }
        return new SceneObject(solid, motion, start, end);
    }

    public boolean isPresent(double time) {
        return time >= from - Costmap.CLOCK_TICK && time <= to + Costmap.CLOCK_TICK;
    }

    public PlanarPose poseAt(double time) {
        return motion.poseAt(time);
    }

    public double height() {
        return solid.height;
    }

    /** The metres from a point to the object's side, seen from above; zero inside it. It need not be present. */
    public double distanceTo(Point point, double time) {
        Point local = poseAt(time).inverse().apply(point);
        return solid.round
                ? Math.max(0, local.length() - solid.halfLength)
                : Math.hypot(
                        Math.max(0, Math.abs(local.x()) - solid.halfLength),
                        Math.max(0, Math.abs(local.y()) - solid.halfWidth));
    }

    /** Its corners, seen from above. */
    public List<Point> outline(double time) {
        List<Point> corners = new ArrayList<>();
        int count = solid.round ? ROUND_CORNERS : 4;
        double stretch = solid.round ? 1 : Math.sqrt(2);
        for (int i = 0; i < count; i++) {
            double angle = (i + 0.5) * 2 * Math.PI / count;
            Point corner = new Point(solid.halfLength * Math.cos(angle), solid.halfWidth * Math.sin(angle));
            corners.add(poseAt(time).apply(corner.times(stretch)));
        }
        return corners;
    }

    @Override
    public String toString() {
        return (solid.round ? "A person" : "A box") + " that starts at "
                + poseAt(Math.max(0, from)).position() + ".";
    }

    private static SceneObject standing(Solid solid, Point centre) {
        PlanarMotion still = PlanarMotion.still(new PlanarPose(centre.x(), centre.y(), 0));
        return new SceneObject(solid, still, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
    }
}
