package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * A lidar that scans one level plane, and so misses whatever is lower. A beam that meets nothing gives no point and
 * clears nothing, unless the source sets {@code inf_is_valid}. Metres, seconds and radians. Immutable.
 */
public final class PlanarLidar implements RangeSensor {
    private static final double SHORT_OF_MAXIMUM = 0.0001;

    final Ranging ranging;
    final Arc arc;
    private final boolean reportsMisses;

    private PlanarLidar(Ranging ranging, Arc arc, boolean reportsMisses) {
        this.reportsMisses = reportsMisses;
        this.ranging = ranging;
        this.arc = arc;
    }

    /** 360 beams all round, 0.2 m above the robot's centre, from 0.1 to 12 m, ten times a second, without noise. */
    public static PlanarLidar defaults() {
        return new PlanarLidar(
                new Ranging(new Vector3(0, 0, 0.2), 0.1, 12, 10, 0, 0), Arc.ahead(2 * Math.PI, 360), true);
    }

    /** Places it {@code x} ahead of the robot's centre, {@code y} to its left and {@code z} above the floor. */
    public PlanarLidar withMount(double x, double y, double z) {
        return with(ranging.withMount(new Vector3(x, y, z)));
    }

    public PlanarLidar withRange(double min, double max) {
        return with(ranging.withRange(min, max));
    }

    public PlanarLidar withRate(double hertz) {
        return with(ranging.withRate(hertz));
    }

    /** Adds Gaussian noise of standard deviation {@code sigma} to each range. */
    public PlanarLidar withNoise(double sigma, long seed) {
        return with(ranging.withNoise(sigma, seed));
    }

    /** Spreads {@code count} beams evenly over a full angle, up to 2π, that is centred straight ahead. */
    public PlanarLidar withBeams(int count, double fieldOfView) {
        return new PlanarLidar(ranging, Arc.ahead(fieldOfView, count), reportsMisses);
    }

    /** Spreads the same number of beams between two angles, anticlockwise from straight ahead. */
    public PlanarLidar withArc(double from, double to) {
        return new PlanarLidar(ranging, new Arc(from, to, arc.beams()), reportsMisses);
    }

    /** Reports a beam that meets nothing as 0 or NaN, as some drivers do, so that {@code inf_is_valid} has no effect. */
    public PlanarLidar withoutInfiniteRanges() {
        return new PlanarLidar(ranging, arc, false);
    }

    @Override
    public double rate() {
        return ranging.rate();
    }

    @Override
    public SensorCloud sense(Scene scene, double time, PlanarPose robot) {
        Pose pose = robot.toPose().times(new Pose(Rotation.IDENTITY, ranging.mount()));
        RayCaster caster = new RayCaster(scene, time, pose.position(), ranging.far());
        SplittableRandom random = ranging.random(time);
        float[] xyz = new float[3 * arc.beams()];
        List<Vector3> misses = new ArrayList<>();
        int hits = 0;
        for (int b = 0; b < arc.beams(); b++) {
            Vector3 beam = arc.beam(b);
            double range = ranging.measured(caster.distance(pose.rotation().apply(beam)), random);
            if (range > ranging.far() && reportsMisses) {
                misses.add(pose.apply(beam.times(ranging.far() - SHORT_OF_MAXIMUM)));
            } else if (range >= ranging.near() && range <= ranging.far()) {
                SensorCloud.put(xyz, hits++, pose.apply(beam.times(range)));
            }
        }
        for (int m = 0; m < misses.size(); m++) {
            SensorCloud.put(xyz, hits + m, misses.get(m));
        }
        return new SensorCloud(time, pose, Arrays.copyOf(xyz, 3 * (hits + misses.size())), hits, true);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlanarLidar that
                && ranging.equals(that.ranging)
                && arc.equals(that.arc)
                && reportsMisses == that.reportsMisses;
    }

    @Override
    public int hashCode() {
        return Objects.hash(ranging, arc, reportsMisses);
    }

    @Override
    public String toString() {
        return "A 2-D lidar " + ranging + ". It looks " + arc + ", with " + Text.count(arc.beams(), "beam") + ".";
    }

    int rays() {
        return arc.beams();
    }

    PlanarLidar with(Ranging changed) {
        return new PlanarLidar(changed, arc, reportsMisses);
    }
}
