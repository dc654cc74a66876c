package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A forward-facing pinhole depth camera. Each pixel returns the first surface on its ray, if that is within range; a
 * nearer one still hides what is behind it. Metres, seconds and radians. Immutable.
 */
public final class DepthCamera implements RangeSensor {
    /** Turns the optical frame (z forward, x right, y down) into the robot's (x forward, z up). */
    static final Rotation OPTICAL = Rotation.ofQuaternion(-0.5, 0.5, -0.5, 0.5);

    private static final double FLOOR_CUT = 0.02;

    private record Lens(double horizontal, double vertical, int columns, int rows) {}

    private record Aim(double pitch, double error) {}

    final Ranging ranging;
    private final Lens lens;
    private final Aim aim;
    private final double lowest;

    private DepthCamera(Ranging ranging, Lens lens, Aim aim, double lowest) {
        this.ranging = ranging;
        this.lens = lens;
        this.aim = aim;
        this.lowest = lowest;
    }

    /**
     * The camera of a small robot: level, 0.05 m ahead of its centre and 0.10 m up, 1.04 by 0.7 rad in 64 by 48 pixels,
     * from 0.25 to 1.2 m, five times a second. It has no noise, and drops points that seem less than 0.02 m high.
     */
    public static DepthCamera defaults() {
        Ranging ranging = new Ranging(new Vector3(0.05, 0, 0.1), 0.25, 1.2, 5, 0, 0);
        return new DepthCamera(ranging, new Lens(1.04, 0.7, 64, 48), new Aim(0, 0), FLOOR_CUT);
    }

    /** Places it {@code x} ahead of the robot's centre, {@code y} to its left and {@code z} above the floor. */
    public DepthCamera withMount(double x, double y, double z) {
        return with(ranging.withMount(new Vector3(x, y, z)));
    }

    /** Sets the nearest and farthest distance, along a pixel's ray, at which it gives a point. */
    public DepthCamera withRange(double min, double max) {
        return with(ranging.withRange(min, max));
    }

    public DepthCamera withRate(double hertz) {
        return with(ranging.withRate(hertz));
    }

    /** Adds Gaussian noise of standard deviation {@code sigma} to each distance. */
    public DepthCamera withNoise(double sigma, long seed) {
        return with(ranging.withNoise(sigma, seed));
    }

    /** Sets the true view, as two full angles below π. */
    public DepthCamera withFieldOfView(double horizontal, double vertical) {
        if (!(horizontal > 0 && horizontal < Math.PI && vertical > 0 && vertical < Math.PI)) {
            throw new InputException("A camera's view is two angles between 0 and π radians, not "
                    + Text.number(horizontal) + " and " + Text.number(vertical) + ". Convert degrees to radians.");
        }
        return new DepthCamera(ranging, new Lens(horizontal, vertical, lens.columns, lens.rows), aim, lowest);
    }

    public DepthCamera withPixels(int columns, int rows) {
        double pixels = Limits.positive(columns, "The image's width") * Limits.positive(rows, "The image's height");
        Limits.require(pixels, Limits.SENSOR_RAYS, "pixels", "Use a smaller image.");
        return new DepthCamera(ranging, new Lens(lens.horizontal, lens.vertical, columns, rows), aim, lowest);
    }

    /** Tips it down, or up if negative, by an angle that the robot knows of. */
    public DepthCamera withPitch(double radians) {
        return new DepthCamera(ranging, lens, new Aim(tilt(radians), aim.error), lowest);
    }

    /** Tips it down by a further angle that the robot does not know of, so that the floor ahead seems to rise. */
    public DepthCamera withPitchError(double radians) {
        return new DepthCamera(ranging, lens, new Aim(aim.pitch, tilt(radians)), lowest);
    }

    /** Keeps the points on the floor. */
    public DepthCamera withFloorPoints() {
        return new DepthCamera(ranging, lens, aim, Double.NEGATIVE_INFINITY);
    }

    /** Its place in the robot's frame. */
    public Vector3 mount() {
        return ranging.mount();
    }

    public double minRange() {
        return ranging.near();
    }

    public double maxRange() {
        return ranging.far();
    }

    public double horizontalFieldOfView() {
        return lens.horizontal;
    }

    public double verticalFieldOfView() {
        return lens.vertical;
    }

    /** The known downward tilt. */
    public double pitch() {
        return aim.pitch;
    }

    @Override
    public double rate() {
        return ranging.rate();
    }

    @Override
    public SensorCloud sense(Scene scene, double time, PlanarPose robot) {
        Pose believed = pose(robot, aim.pitch);
        Rotation truth = pose(robot, aim.pitch + aim.error).rotation();
        RayCaster caster = new RayCaster(scene, time, believed.position(), ranging.far());
        SplittableRandom random = ranging.random(time);
        double right = Math.tan(lens.horizontal / 2);
        double down = Math.tan(lens.vertical / 2);
        float[] xyz = new float[3 * lens.columns * lens.rows];
        int count = 0;
        for (int v = 0; v < lens.rows; v++) {
            for (int u = 0; u < lens.columns; u++) {
                Vector3 pixel = new Vector3(
                        right * ((2.0 * u + 1) / lens.columns - 1), down * ((2.0 * v + 1) / lens.rows - 1), 1);
                Vector3 ray = pixel.times(1 / pixel.length());
                double range = ranging.measured(caster.distance(truth.apply(ray)), random);
                if (range >= ranging.near() && range <= ranging.far()) {
                    Vector3 point = RayCaster.onFloor(believed.apply(ray.times(range)));
                    if (point.z() >= lowest) {
                        SensorCloud.put(xyz, count++, point);
                    }
                }
            }
        }
        return new SensorCloud(time, believed, Arrays.copyOf(xyz, 3 * count), count, false);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof DepthCamera that
                && ranging.equals(that.ranging)
                && lens.equals(that.lens)
                && aim.equals(that.aim)
                && lowest == that.lowest;
    }

    @Override
    public int hashCode() {
        return Objects.hash(ranging, lens, aim, lowest);
    }

    @Override
    public String toString() {
        return Text.format(
                "A depth camera %s. Its view is %.0f° by %.0f°, tipped %.0f° down, %s floor points.",
                ranging,
                Math.toDegrees(lens.horizontal),
                Math.toDegrees(lens.vertical),
                Math.toDegrees(aim.pitch),
                lowest > 0 ? "without" : "with");
    }

    int pixels() {
        return lens.columns * lens.rows;
    }

    private Pose pose(PlanarPose robot, double pitch) {
        return robot.toPose().times(new Pose(Rotation.aboutY(pitch).times(OPTICAL), ranging.mount()));
    }

    DepthCamera with(Ranging changed) {
        return new DepthCamera(changed, lens, aim, lowest);
    }

    private static double tilt(double radians) {
        if (!(Math.abs(radians) <= Math.PI / 2)) {
            throw new InputException("A camera's pitch is within ±π/2 radians, not " + Text.number(radians) + ".");
        }
        return radians;
    }
}
