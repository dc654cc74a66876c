package io.github.navlab.costmap;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.SplittableRandom;

/**
 * What a camera and a lidar have alike: a place on the robot, a range, a rate and noise along each ray.
 *
 * @hidden
 */
public record Ranging(Vector3 mount, double near, double far, double rate, double noise, long seed) {
    public Ranging {
        Limits.nonNegative(mount.length(), "A sensor's distance from the robot's centre");
        Limits.positive(mount.z(), "A sensor's height");
        Limits.nonNegative(near, "A sensor's minimum range");
        Limits.positive(far, "A sensor's maximum range");
        Limits.positive(rate, "A sensor's rate");
        Limits.nonNegative(noise, "A sensor's noise");
        if (near >= far) {
            throw new InputException("A sensor's minimum range, " + Text.number(near)
                    + " m, must be below its maximum, " + Text.number(far) + " m.");
        }
    }

    public static Ranging of(RangeSensor sensor) {
        if (sensor instanceof DepthCamera camera) {
            return camera.ranging;
        }
        return sensor instanceof PlanarLidar lidar ? lidar.ranging : ((SpinningLidar) sensor).ranging;
    }

    /** A sensor of the same kind and view, with this place, range and rate. */
    public RangeSensor appliedTo(RangeSensor sensor) {
        if (sensor instanceof DepthCamera camera) {
            return camera.with(this);
        }
        return sensor instanceof PlanarLidar lidar ? lidar.with(this) : ((SpinningLidar) sensor).with(this);
    }

    /** The rays of one message. */
    public static int rays(RangeSensor sensor) {
        if (sensor instanceof DepthCamera camera) {
            return camera.pixels();
        }
        return sensor instanceof PlanarLidar lidar ? lidar.rays() : ((SpinningLidar) sensor).rays();
    }

    /** The full horizontal angle of a sensor's view, in radians. */
    public static double width(RangeSensor sensor) {
        if (sensor instanceof DepthCamera camera) {
            return camera.horizontalFieldOfView();
        }
        return arc(sensor).to() - arc(sensor).from();
    }

    /** Whether a sensor sees the robot's left as it sees its right. */
    public static boolean isSymmetric(RangeSensor sensor) {
        return of(sensor).mount.y() == 0
                && (sensor instanceof DepthCamera
                        || arc(sensor).from() == -arc(sensor).to());
    }

    private static Arc arc(RangeSensor lidar) {
        return lidar instanceof PlanarLidar planar ? planar.arc : ((SpinningLidar) lidar).arc;
    }

    /** How far below level a sensor sees, in radians. */
    public static double lookingDown(RangeSensor sensor) {
        if (sensor instanceof DepthCamera camera) {
            return Math.min(Math.PI / 2, camera.verticalFieldOfView() / 2 + camera.pitch());
        }
        return sensor instanceof SpinningLidar lidar ? -lidar.lowestRing() : 0;
    }

    /** How far above level it sees. */
    public static double lookingUp(RangeSensor sensor) {
        if (sensor instanceof DepthCamera camera) {
            return Math.min(Math.PI / 2, camera.verticalFieldOfView() / 2 - camera.pitch());
        }
        return sensor instanceof SpinningLidar lidar ? lidar.highestRing() : 0;
    }

    public Ranging withMount(Vector3 position) {
        return new Ranging(position, near, far, rate, noise, seed);
    }

    public Ranging withRange(double min, double max) {
        return new Ranging(mount, min, max, rate, noise, seed);
    }

    public Ranging withRate(double hertz) {
        return new Ranging(mount, near, far, hertz, noise, seed);
    }

    Ranging withNoise(double sigma, long newSeed) {
        return new Ranging(mount, near, far, rate, sigma, newSeed);
    }

    SplittableRandom random(double time) {
        return new SplittableRandom(31 * seed + Double.doubleToLongBits(time));
    }

    double measured(double distance, SplittableRandom random) {
        return noise == 0 ? distance : distance + noise * random.nextGaussian();
    }

    @Override
    public String toString() {
        return Text.format(
                "at (%s, %s, %s) m on the robot, with a range of %s to %s m, at %s Hz",
                Text.coordinate(mount.x()),
                Text.coordinate(mount.y()),
                Text.coordinate(mount.z()),
                Text.measured(near),
                Text.measured(far),
                Text.measured(rate));
    }
}
