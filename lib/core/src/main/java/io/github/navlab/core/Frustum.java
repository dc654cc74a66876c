package io.github.navlab.core;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import java.util.List;
import java.util.function.Predicate;

/**
 * The space in which a clearing sensor speeds up the {@link DecayLaw}. It is what STVL's parameters state, and ignores
 * what hides a voxel from the sensor. For a point (x, y, z) in the sensor's frame and half-angles h and v,
 *
 * <pre>
 *   camera, c = cos h·cos v    near·c ≤ z ≤ far·c,   |y| ≤ z·tan v,   |x| ≤ z·tan h / cos v
 *   lidar,  r = √(x² + y²)     near ≤ r ≤ far,   |z − r·tan offset| + padding ≤ r·tan v,   |atan2(y, x)| ≤ h
 * </pre>
 */
public final class Frustum {
    /** STVL takes a horizontal angle above this, in radians, as all the way round. */
    private static final double FULL_CIRCLE = 6.27;

    /**
     * What a sensor sees: STVL's {@code min_z} and {@code max_z} in metres, and its two full angles in radians.
     */
    public record Field(double near, double far, double horizontal, double vertical) {
        public Field {
            Arguments.finite(near, "near");
            Arguments.require(!Double.isNaN(far), "far", "a number", far);
            Arguments.finite(horizontal, "horizontal");
            Arguments.finite(vertical, "vertical");
        }
    }

    private final Pose toSensor;
    private final Predicate<Vector3> inside;
    private final double acceleration;

    private Frustum(Pose sensor, double acceleration, Predicate<Vector3> inside) {
        Arguments.finite(acceleration, "acceleration");
        this.toSensor = sensor.inverse();
        this.inside = inside;
        this.acceleration = acceleration;
    }

    /** A depth camera, which looks along the +z of its optical frame. */
    public static Frustum camera(Pose sensor, Field field, double acceleration) {
        double h = field.horizontal / 2;
        double v = field.vertical / 2;
        // The range is measured along the frustum's corner edges, not along its axis.
        double c = Math.cos(h) * Math.cos(v);
        double topSlope = Math.tan(v);
        double sideSlope = Math.tan(h) / Math.cos(v);
        return new Frustum(
                sensor,
                acceleration,
                p -> p.z() >= field.near * c
                        && p.z() <= field.far * c
                        && Math.abs(p.y()) <= p.z() * topSlope
                        && Math.abs(p.x()) <= p.z() * sideSlope);
    }

    /**
     * A 3-D lidar, which turns about its z.
     *
     * @param offset {@code vertical_fov_offset}: how far the middle of its view points upward, in radians
     * @param padding {@code vertical_fov_padding}: metres taken off the top and the bottom of its view
     */
    public static Frustum lidar(Pose sensor, Field field, double offset, double padding, double acceleration) {
        Arguments.finite(offset, "offset");
        Arguments.finite(padding, "padding");
        double topSlope = Math.tan(field.vertical / 2);
        double middleSlope = Math.tan(offset);
        return new Frustum(sensor, acceleration, p -> {
            double r = Math.sqrt(p.x() * p.x() + p.y() * p.y());
            return r >= field.near
                    && r <= field.far
                    && Math.abs(p.z() - r * middleSlope) + padding <= r * topSlope
                    && (field.horizontal > FULL_CIRCLE || Math.abs(Math.atan2(p.y(), p.x())) <= field.horizontal / 2);
        });
    }

    /** The acceleration of the first frustum that holds the point, or 0. */
    public static double accelerationAt(Vector3 point, List<Frustum> frusta) {
        for (Frustum frustum : frusta) {
            if (frustum.holds(point)) {
                return frustum.acceleration;
            }
        }
        return 0;
    }

    /** Whether a point of the world is inside. */
    public boolean holds(Vector3 point) {
        return inside.test(toSensor.apply(point));
    }

    /** STVL's {@code decay_acceleration}, in 1/s². */
    public double acceleration() {
        return acceleration;
    }
}
