package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One message from a sensor: points in the costmap's frame, in metres and single precision as in ROS, with the time and
 * the pose from which they were seen. A camera's pose is its optical frame, which looks along +z. Immutable.
 */
public final class SensorCloud {
    private final double time;
    private final Pose sensor;
    private final int hits;
    private final boolean scan;

    /** x, y, z of each return, then the far end of each beam of a scan that met nothing. */
    final float[] xyz;

    SensorCloud(double time, Pose sensor, float[] xyz, int hits, boolean scan) {
        this.time = time;
        this.sensor = sensor;
        this.xyz = xyz;
        this.hits = hits;
        this.scan = scan;
        requireFinite(time + sensor.position().length());
    }

    /** A point cloud, which may be empty, stamped {@code time} seconds. */
    public static SensorCloud of(double time, Pose sensor, List<Vector3> points) {
        float[] xyz = new float[3 * points.size()];
        int p = 0;
        for (Vector3 point : points) {
            put(xyz, p++, point);
            requireFinite((float) point.x() + (double) (float) point.y() + (float) point.z());
        }
        return new SensorCloud(time, sensor, xyz, points.size(), false);
    }

    /** The stamp, in seconds. */
    public double time() {
        return time;
    }

    public Pose sensor() {
        return sensor;
    }

    /** The returns. A beam that met nothing has none. */
    public List<Vector3> points() {
        return IntStream.range(0, hits).mapToObj(this::point).toList();
    }

    /** Where this cloud lands when the robot that saw it from {@code truth} takes itself to be at {@code believed}. */
    public SensorCloud misplaced(PlanarPose truth, PlanarPose believed) {
        Pose error = believed.times(truth.inverse()).toPose();
        float[] moved = new float[xyz.length];
        for (int p = 0; p < xyz.length / 3; p++) {
            put(moved, p, error.apply(point(p)));
        }
        return new SensorCloud(time, error.times(sensor), moved, hits, scan);
    }

    @Override
    public String toString() {
        return (scan ? "A scan of " : "A cloud of ") + Text.count(hits, "point") + " at " + Text.number(time) + " s.";
    }

    /** The largest magnitude of one coordinate: 0 is x, 1 is y and 2 is z. */
    float reach(int axis) {
        float reach = 0;
        for (int p = axis; p < xyz.length; p += 3) {
            reach = Math.max(reach, Math.abs(xyz[p]));
        }
        return reach;
    }

    boolean isScan() {
        return scan;
    }

    /** The same message without the beams that met nothing. */
    SensorCloud returnsOnly() {
        return 3 * hits == xyz.length ? this : withPoints(Arrays.copyOf(xyz, 3 * hits));
    }

    SensorCloud withTime(double newTime) {
        return new SensorCloud(newTime, sensor, xyz, hits, scan);
    }

    SensorCloud withPoints(float[] points) {
        return new SensorCloud(time, sensor, points, points.length / 3, scan);
    }

    static void put(float[] xyz, int index, Vector3 point) {
        xyz[3 * index] = (float) point.x();
        xyz[3 * index + 1] = (float) point.y();
        xyz[3 * index + 2] = (float) point.z();
    }

    private static void requireFinite(double sum) {
        if (!Double.isFinite(sum)) {
            throw new InputException("A cloud needs a finite time, pose and points. Leave out the invalid returns.");
        }
    }

    private Vector3 point(int index) {
        return new Vector3(xyz[3 * index], xyz[3 * index + 1], xyz[3 * index + 2]);
    }
}
