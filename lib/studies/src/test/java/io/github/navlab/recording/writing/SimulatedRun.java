package io.github.navlab.recording.writing;

import io.github.navlab.geometry.PlanarPose;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;

/** Records a drive through a site with a laser and a localiser whose error is known. Set the fields, then write. */
public final class SimulatedRun {
    public static final PlanarPose MOUNT = new PlanarPose(0.2, 0, 0);
    /** Ranges are rounded to this, as a driver rounds them. It also packs well. */
    private static final double RANGE_STEP = 1.0 / 128;

    public double seconds = 10;
    public int hertz = 10;
    public int beams = 360;
    public double rangeMax = 12;
    public double noise = 0.02;
    /** The share of the returns that come from things that are not on the map, at each time. */
    public DoubleUnaryOperator clutter = time -> 1.0 / 3;
    /** What must be added to the reported pose to get the true one, at each time. */
    public DoubleFunction<PlanarPose> offset = time -> PlanarPose.ORIGIN;
    /** The true pose in the site's frame, at each time. */
    public DoubleFunction<PlanarPose> path = SimulatedRun::loop;
    /** The share of the beams that give a random range, which may lie behind a wall. */
    public double strays;
    /** The pose of odom in the map, while the localiser is right. */
    public PlanarPose odom = new PlanarPose(30, -20, 1);
    /** How long after it was taken a scan is stamped. */
    public double lateness;
    /** Goes before each topic and each frame but the map's. */
    public String prefix = "";

    private final SimulatedSite site;
    private final Random random = new Random(1);

    public SimulatedRun(SimulatedSite site) {
        this.site = site;
    }

    /** An ellipse, driven in a minute. */
    public static PlanarPose loop(double time) {
        double angle = 2 * Math.PI * time / 60;
        return new PlanarPose(
                5 * Math.cos(angle), 3 * Math.sin(angle), Math.atan2(3 * Math.cos(angle), -5 * Math.sin(angle)));
    }

    public Path write(Container container, Path folder, String name) throws IOException {
        try (Recorder out = container.open(folder, name, 768 << 10)) {
            write(out);
            return out.file;
        }
    }

    public void write(Recorder out) throws IOException {
        transform(out, "tf_static", 0, prefix + "base_link", prefix + "laser", MOUNT);
        for (int i = 0; i < seconds * hertz; i++) {
            long nanos = i * 1_000_000_000L / hertz;
            double time = (double) i / hertz;
            PlanarPose truth = site.place.times(path.apply(time));
            PlanarPose wheels = odom.inverse().times(truth);
            PlanarPose error = offset.apply(time);
            PlanarPose reported = new PlanarPose(
                    truth.x() - error.x(), truth.y() - error.y(), PlanarPose.wrap(truth.yaw() - error.yaw()));
            transform(out, "tf", nanos, prefix + "odom", prefix + "base_link", wheels);
            transform(out, "tf", nanos, "map", prefix + "odom", reported.times(wheels.inverse()));
            float[] ranges = scan(site.place.times(path.apply(time - lateness)).times(MOUNT), time);
            out.scan(
                    "/" + prefix + "scan",
                    nanos,
                    prefix + "laser",
                    -Math.PI,
                    2 * Math.PI / beams,
                    0.1,
                    rangeMax,
                    ranges);
        }
    }

    private void transform(Recorder out, String topic, long nanos, String parent, String child, PlanarPose pose)
            throws IOException {
        out.transform(
                "/" + prefix + topic, nanos, parent, child, rounded(pose.x()), rounded(pose.y()), rounded(pose.yaw()));
    }

    /** To about a micrometre, which hides how machines differ in their last digits. */
    private static double rounded(double value) {
        return Math.rint(value * (1 << 20)) / (1 << 20) + 0.0;
    }

    private float[] scan(PlanarPose laser, double time) {
        double[] exact = new double[beams];
        for (int i = 0; i < beams; i++) {
            exact[i] = site.range(laser.position(), laser.yaw() - Math.PI + 2 * Math.PI * i / beams);
        }
        addClutter(exact, clutter.applyAsDouble(time), new Random(31L * (long) time * 1_000_003));
        float[] ranges = new float[beams];
        for (int i = 0; i < beams; i++) {
            double range = Math.rint((exact[i] + noise * random.nextGaussian()) / RANGE_STEP) * RANGE_STEP;
            range = strays > 0 && random.nextDouble() < strays ? random.nextDouble(rangeMax) : range;
            ranges[i] = range < rangeMax ? (float) range : Float.POSITIVE_INFINITY;
        }
        return ranges;
    }

    /**
     * Hides sectors of up to 25° until the share is reached; they change once a second. Half of the things are round,
     * and half have a face parallel to the wall behind them, as a pallet has, which is what misleads a matcher.
     */
    private void addClutter(double[] ranges, double share, Random things) {
        boolean[] hidden = new boolean[beams];
        int left = (int) Math.ceil(
                share * Arrays.stream(ranges).filter(range -> range < rangeMax).count());
        while (left > 0) {
            int first = things.nextInt(beams);
            double nearness = 0.3 + 0.67 * things.nextDouble();
            double round = things.nextBoolean() ? Math.min(ranges[first], rangeMax) : Double.POSITIVE_INFINITY;
            for (int k = 1 + things.nextInt(beams * 25 / 360 + 1); k > 0 && left > 0; k--) {
                int i = (first + k - 1) % beams;
                if (!hidden[i] && ranges[i] < rangeMax) {
                    hidden[i] = true;
                    ranges[i] = nearness * Math.min(ranges[i], round);
                    left--;
                }
            }
        }
    }
}
