package io.github.navlab.recording.writing;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * Records a world of boxes on a floor, for tests, samples and benchmarks. It shares no code with navlab's simulated
 * sensors. The frames are odom, base_link, and one for each sensor, named as its topic is.
 */
public final class Stage {
    public static final long START = 1_700_000_000_000_000_000L;

    private static final Rotation OPTICAL = Rotation.ofMatrix(0, 0, 1, -1, 0, 0, 0, -1, 0);

    /** An upright box between two corners. */
    public record Box(double left, double near, double bottom, double right, double far, double top) {
        public static Box at(double x, double y, double length, double width, double height) {
            return new Box(x - length / 2, y - width / 2, 0, x + length / 2, y + width / 2, height);
        }

        double entry(Vector3 from, Vector3 ray) {
            double x1 = (left - from.x()) / ray.x(), x2 = (right - from.x()) / ray.x();
            double y1 = (near - from.y()) / ray.y(), y2 = (far - from.y()) / ray.y();
            double z1 = (bottom - from.z()) / ray.z(), z2 = (top - from.z()) / ray.z();
            double enter = Math.max(Math.min(x1, x2), Math.max(Math.min(y1, y2), Math.min(z1, z2)));
            double leave = Math.min(Math.max(x1, x2), Math.min(Math.max(y1, y2), Math.max(z1, z2)));
            return enter <= leave && enter > 0 ? enter : Double.POSITIVE_INFINITY;
        }
    }

    /** A laser if it has one row, and otherwise a depth camera of 60° by 45°. Change its fields before recording. */
    public static final class Sensor {
        public double ahead;
        public double height;
        public int rate = 5;
        public int columns;
        public int rows;
        public double nearest = 0.12;
        public double farthest;
        public double noise = 0.005;
        public float miss = Float.POSITIVE_INFINITY;
        public boolean seesFloor = true;
        /** Whether a filter moves its clouds into base_link. */
        public boolean inBaseFrame;
        /** Its tilt downwards over time, and a further tilt that TF does not know of. */
        public DoubleUnaryOperator pitch = time -> 0;

        public double pitchError;
        public DoublePredicate sends = time -> true;
        private final String name;

        private Sensor(String name, double height, int columns, int rows, double farthest) {
            this.name = name;
            this.height = height;
            this.columns = columns;
            this.rows = rows;
            this.farthest = farthest;
        }

        private Pose mount(double tilt) {
            Rotation turn = Rotation.aboutY(tilt).times(rows == 1 ? Rotation.IDENTITY : OPTICAL);
            return new Pose(turn, new Vector3(ahead, 0, height));
        }

        private Vector3 ray(int index) {
            if (rows == 1) {
                double angle = -Math.PI + 2 * Math.PI * index / columns;
                return new Vector3(StrictMath.cos(angle), StrictMath.sin(angle), 0);
            }
            int row = index / columns;
            double pixel = 2 * StrictMath.tan(Math.PI / 6) / columns;
            Vector3 ray =
                    new Vector3((index % columns + 0.5 - columns / 2.0) * pixel, (row + 0.5 - rows / 2.0) * pixel, 1);
            return ray.times(1 / ray.length());
        }
    }

    public DoubleFunction<PlanarPose> robot = time -> PlanarPose.ORIGIN;
    public int tfRate = 10;
    public Container container = Container.MCAP;

    private final List<DoubleFunction<List<Box>>> things = new ArrayList<>();
    private final List<Sensor> sensors = new ArrayList<>();
    private final Random random = new Random(1);

    public Sensor laser(String name, double height) {
        return added(new Sensor(name, height, 360, 1, 8));
    }

    public Sensor camera(String name, double height) {
        return added(new Sensor(name, height, 64, 48, 5));
    }

    public Stage add(Box box) {
        return moving(time -> List.of(box));
    }

    /** A box that is there from one time until just before another. */
    public Stage add(Box box, double from, double until) {
        return moving(time -> time >= from && time < until ? List.of(box) : List.of());
    }

    public Stage moving(DoubleFunction<List<Box>> boxes) {
        things.add(boxes);
        return this;
    }

    /** Four walls, 2.5 m tall, round the origin. */
    public Stage room(double halfLength, double halfWidth) {
        for (int side : List.of(-1, 1)) {
            add(Box.at(side * (halfLength + 0.1), 0, 0.2, 2 * halfWidth + 0.4, 2.5));
            add(Box.at(0, side * (halfWidth + 0.1), 2 * halfLength + 0.4, 0.2, 2.5));
        }
        return this;
    }

    /** Writes from 0 to {@code seconds}. Rates must divide 30. */
    public Path record(Path folder, String name, double seconds) {
        try (Recorder out = container.open(folder, name, 768 << 10)) {
            List<Vector3[]> rays = new ArrayList<>();
            for (Sensor sensor : sensors) {
                rays.add(IntStream.range(0, sensor.columns * sensor.rows)
                        .mapToObj(sensor::ray)
                        .toArray(Vector3[]::new));
            }
            for (long tick = 0; tick <= Math.round(30 * seconds); tick++) {
                long stamp = START + tick * 100_000_000 / 3;
                double time = tick / 30.0;
                PlanarPose pose = robot.apply(time);
                if (tick % (30 / tfRate) == 0) {
                    out.transform("/tf", stamp, "odom", "base_link", fine(pose.x()), fine(pose.y()), fine(pose.yaw()));
                }
                for (int s = 0; s < sensors.size(); s++) {
                    Sensor sensor = sensors.get(s);
                    double pitch = sensor.pitch.applyAsDouble(time);
                    boolean tilts = sensor.pitch.applyAsDouble(0) != sensor.pitch.applyAsDouble(0.7);
                    if (tilts || tick == 0) {
                        out.transform(
                                tilts ? "/tf" : "/tf_static", stamp, "base_link", sensor.name, sensor.mount(pitch));
                    }
                    if (tick % (30 / sensor.rate) == 0 && sensor.sends.test(time)) {
                        Pose from = pose.toPose().times(sensor.mount(pitch + sensor.pitchError));
                        sense(out, sensor, rays.get(s), from, time, stamp);
                    }
                }
            }
            return out.file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void sense(Recorder out, Sensor sensor, Vector3[] rays, Pose from, double time, long stamp)
            throws IOException {
        Box[] boxes =
                things.stream().flatMap(thing -> thing.apply(time).stream()).toArray(Box[]::new);
        float[] values = new float[sensor.rows == 1 ? rays.length : 3 * rays.length];
        for (int i = 0; i < rays.length; i++) {
            Vector3 ray = from.rotation().apply(rays[i]);
            double floor = ray.z() < 0 ? -from.position().z() / ray.z() : Double.POSITIVE_INFINITY;
            double range = floor;
            for (Box box : boxes) {
                range = Math.min(range, box.entry(from.position(), ray));
            }
            boolean returns = range >= sensor.nearest && range < sensor.farthest && (sensor.seesFloor || range < floor);
            // Whole millimetres, as sensors give them, hide how machines differ in their last digits.
            range = returns ? Math.rint(1000 * (range + sensor.noise * random.nextGaussian())) / 1000 : Double.NaN;
            if (sensor.rows == 1) {
                values[i] = returns ? (float) range : sensor.miss;
            } else {
                values[3 * i] = (float) (range * rays[i].x());
                values[3 * i + 1] = (float) (range * rays[i].y());
                values[3 * i + 2] = (float) (range * rays[i].z());
                if (sensor.inBaseFrame && returns) {
                    Vector3 point =
                            sensor.mount(sensor.pitch.applyAsDouble(time)).apply(rays[i].times(range));
                    values[3 * i] = (float) point.x();
                    values[3 * i + 1] = (float) point.y();
                    values[3 * i + 2] = (float) point.z();
                }
            }
        }
        if (sensor.rows == 1) {
            float step = (float) (2 * Math.PI / sensor.columns);
            out.scan(
                    "/" + sensor.name,
                    stamp,
                    sensor.name,
                    (float) -Math.PI,
                    step,
                    (float) sensor.nearest,
                    (float) sensor.farthest,
                    values);
        } else {
            out.cloud(
                    "/" + sensor.name,
                    stamp,
                    sensor.inBaseFrame ? "base_link" : sensor.name,
                    sensor.columns,
                    sensor.rows,
                    values);
        }
    }

    private Sensor added(Sensor sensor) {
        sensors.add(sensor);
        return sensor;
    }

    private static double fine(double value) {
        return Math.rint(value * (1 << 20)) / (1 << 20);
    }
}
