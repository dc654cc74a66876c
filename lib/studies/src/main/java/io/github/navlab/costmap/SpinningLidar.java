package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A level 3-D lidar: rings of beams at evenly spaced elevations. It sends a point cloud that includes the floor, in a
 * frame with z up. A beam that meets nothing gives no point. Metres, seconds and radians. Immutable.
 */
public final class SpinningLidar implements RangeSensor {
    private record Rings(int count, double lowest, double highest) {
        double elevation(int ring) {
            return lowest + (highest - lowest) * ring / (count - 1);
        }
    }

    final Ranging ranging;
    final Arc arc;
    private final Rings rings;

    private SpinningLidar(Ranging ranging, Arc arc, Rings rings) {
        Limits.require((double) arc.beams() * rings.count, Limits.SENSOR_RAYS, "beams", "Use fewer beams or rings.");
        this.ranging = ranging;
        this.arc = arc;
        this.rings = rings;
    }

    /**
     * 16 rings from 15° below level to 15° above, each of 360 beams all round. The lidar is 0.4 m above the robot's
     * centre, and sees from 0.5 to 50 m, ten times a second, without noise.
     */
    public static SpinningLidar defaults() {
        Ranging ranging = new Ranging(new Vector3(0, 0, 0.4), 0.5, 50, 10, 0, 0);
        return new SpinningLidar(
                ranging, Arc.ahead(2 * Math.PI, 360), new Rings(16, Math.toRadians(-15), Math.toRadians(15)));
    }

    /** Places it {@code x} ahead of the robot's centre, {@code y} to its left and {@code z} above the floor. */
    public SpinningLidar withMount(double x, double y, double z) {
        return with(ranging.withMount(new Vector3(x, y, z)));
    }

    public SpinningLidar withRange(double min, double max) {
        return with(ranging.withRange(min, max));
    }

    public SpinningLidar withRate(double hertz) {
        return with(ranging.withRate(hertz));
    }

    /** Adds Gaussian noise of standard deviation {@code sigma} to each range. */
    public SpinningLidar withNoise(double sigma, long seed) {
        return with(ranging.withNoise(sigma, seed));
    }

    /** Spreads {@code count} beams of each ring over a full angle, up to 2π, that is centred straight ahead. */
    public SpinningLidar withBeams(int count, double fieldOfView) {
        return new SpinningLidar(ranging, Arc.ahead(fieldOfView, count), rings);
    }

    /** Spreads the same number of beams between two angles, anticlockwise from straight ahead. */
    public SpinningLidar withArc(double from, double to) {
        return new SpinningLidar(ranging, new Arc(from, to, arc.beams()), rings);
    }

    /** Sets the number of rings, and the elevations of the lowest and the highest. Below level is negative. */
    public SpinningLidar withRings(int count, double lowest, double highest) {
        if (count < 2) {
            throw new InputException(
                    "The count of rings must be 2 or more, not " + count + ". For one, use PlanarLidar.");
        }
        if (!(lowest >= -Math.PI / 2 && lowest < highest && highest <= Math.PI / 2)) {
            throw new InputException("The lowest ring must be below the highest, and both within ±π/2 radians, not at "
                    + Text.number(lowest) + " and " + Text.number(highest) + ".");
        }
        return new SpinningLidar(ranging, arc, new Rings(count, lowest, highest));
    }

    public int rings() {
        return rings.count;
    }

    /** The elevation of the lowest ring. */
    public double lowestRing() {
        return rings.lowest;
    }

    /** The elevation of the highest ring. */
    public double highestRing() {
        return rings.highest;
    }

    @Override
    public double rate() {
        return ranging.rate();
    }

    @Override
    public SensorCloud sense(Scene scene, double time, PlanarPose robot) {
        return sense(scene, time, robot, false);
    }

    /**
     * The same without the beams that can only meet the floor, which are most of them.
     *
     * @hidden
     */
    public SensorCloud senseObjects(Scene scene, double time, PlanarPose robot) {
        return sense(scene, time, robot, true);
    }

    private SensorCloud sense(Scene scene, double time, PlanarPose robot, boolean onlyObjects) {
        Pose pose = robot.toPose().times(new Pose(Rotation.IDENTITY, ranging.mount()));
        RayCaster caster = new RayCaster(scene, time, pose.position(), ranging.far());
        SplittableRandom random = ranging.random(time);
        double[] sines = IntStream.range(0, rings.count)
                .mapToDouble(ring -> Math.sin(rings.elevation(ring)))
                .toArray();
        List<Vector3> points = new ArrayList<>();
        for (int b = 0; b < arc.beams(); b++) {
            Vector3 ahead = pose.rotation().apply(arc.beam(b));
            if (onlyObjects && !caster.mayHitObject(ahead)) {
                continue;
            }
            for (double sine : sines) {
                Vector3 ray = ahead.times(Math.sqrt(1 - sine * sine)).plus(new Vector3(0, 0, sine));
                double range = ranging.measured(caster.distance(ray), random);
                if (range >= ranging.near() && range <= ranging.far()) {
                    points.add(RayCaster.onFloor(pose.position().plus(ray.times(range))));
                }
            }
        }
        return SensorCloud.of(time, pose, points);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SpinningLidar that
                && ranging.equals(that.ranging)
                && arc.equals(that.arc)
                && rings.equals(that.rings);
    }

    @Override
    public int hashCode() {
        return Objects.hash(ranging, arc, rings);
    }

    @Override
    public String toString() {
        return Text.format(
                "A 3-D lidar %s. It looks %s, with %d rings from %.0f° to %.0f° up.",
                ranging, arc, rings.count, Math.toDegrees(rings.lowest), Math.toDegrees(rings.highest));
    }

    SpinningLidar with(Ranging changed) {
        return new SpinningLidar(changed, arc, rings);
    }

    int rays() {
        return arc.beams() * rings.count;
    }
}
