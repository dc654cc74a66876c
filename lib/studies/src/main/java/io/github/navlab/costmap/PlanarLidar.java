package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * A lidar that scans one level plane, and so misses whatever is lower. A beam that meets nothing gives no point and
 * clears nothing, unless the source sets {@code inf_is_valid}. Metres, seconds and radians. Immutable.
 */
public final class PlanarLidar implements RangeSensor {
    private static final double SHORT_OF_MAXIMUM = 0.0001;

    private final Ranging ranging;
    private final double view;
    private final Vector3[] beams;

    private PlanarLidar(Ranging ranging, double view, int count) {
        this.ranging = ranging;
        this.view = view;
        beams = new Vector3[count];
        for (int b = 0; b < count; b++) {
            double angle = view * ((b + 0.5) / count - 0.5);
            beams[b] = new Vector3(Math.cos(angle), Math.sin(angle), 0);
        }
    }

    /** 360 beams all round, 0.2 m above the robot's centre, from 0.1 to 12 m, ten times a second, without noise. */
    public static PlanarLidar defaults() {
        return new PlanarLidar(new Ranging(new Vector3(0, 0, 0.2), 0.1, 12, 10, 0, 0), 2 * Math.PI, 360);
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
        Limits.require(Limits.positive(count, "The number of beams"), Limits.SENSOR_RAYS, "beams", "Use fewer.");
        if (!(fieldOfView > 0 && fieldOfView < 7)) {
            throw new InputException("A lidar's view is from 0 to 2π radians, not " + Text.number(fieldOfView) + ".");
        }
        return new PlanarLidar(ranging, fieldOfView, count);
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
        float[] xyz = new float[3 * beams.length];
        List<Vector3> misses = new ArrayList<>();
        int hits = 0;
        for (Vector3 beam : beams) {
            double range = ranging.measured(caster.distance(pose.rotation().apply(beam)), random);
            if (range > ranging.far()) {
                misses.add(pose.apply(beam.times(ranging.far() - SHORT_OF_MAXIMUM)));
            } else if (range >= ranging.near()) {
                SensorCloud.put(xyz, hits++, pose.apply(beam.times(range)));
            }
        }
        for (int m = 0; m < misses.size(); m++) {
            SensorCloud.put(xyz, hits + m, misses.get(m));
        }
        return new SensorCloud(time, pose, Arrays.copyOf(xyz, 3 * (hits + misses.size())), hits, true);
    }

    @Override
    public String toString() {
        return "A lidar of " + Text.count(beams.length, "beam") + " " + ranging + ".";
    }

    private PlanarLidar with(Ranging changed) {
        return new PlanarLidar(changed, view, beams.length);
    }
}
