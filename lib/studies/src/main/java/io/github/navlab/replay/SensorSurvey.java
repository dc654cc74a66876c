package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.SpinningLidar;
import io.github.navlab.costmap.decay.AssumedSensors;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import io.github.navlab.recording.CloudMessage;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.ScanMessage;
import io.github.navlab.recording.TfChain;
import io.github.navlab.recording.TfTree;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.BitSet;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers one source's messages into a {@link MeasuredSensor}. */
final class SensorSurvey {
    /** The points of the first so many clouds are read, and then those of every so-manyth. */
    private static final int CLOUD_STRIDE = 20;

    private static final int POINT_BLOCK = 4096;

    /** A driver writes a missing return as a point at the sensor itself. */
    private static final double AT_SENSOR = 0.01;

    /** A point up to this height, in metres, may be the floor. */
    private static final double ON_FLOOR = 0.02;

    /** A cloud with a wider view than this is no camera's. */
    private static final double WIDEST_CAMERA = Math.toRadians(110);

    /** A view this wide counts as all round, and a yaw or tilt this small as none. */
    private static final double ALL_ROUND = Math.toRadians(350), SLIGHT = Math.toRadians(3);

    private static final int DEGREES = 360;
    private static final int RINGS = 32;
    private static final double FINEST_BEAMS = Math.toRadians(0.1);
    private static final double BEAM_GAP = 0.04;
    private static final int MOST_BEAMS = 2000;
    private static final double LONGEST_RANGE = 1000;
    private static final Vector3 X = new Vector3(1, 0, 0), Y = new Vector3(0, 1, 0), Z = new Vector3(0, 0, 1);

    private final Block source;
    private final String topic;
    private final Recording recording;
    private final TfTree tf;
    private final Consumer<String> warnings;
    private final Map<List<String>, TfChain> chains = new HashMap<>();
    private final LongArrayList stamps = new LongArrayList();
    private final BitSet bearings = new BitSet(DEGREES);

    /** The sensor on the robot, at its first message with TF. */
    private @Nullable Pose mount;

    private @Nullable ScanMessage scan;
    private String frame = "";
    private double height;
    private double moved;
    private boolean organised;
    private boolean infiniteMisses;
    private boolean otherMisses;
    private final DoubleSummaryStatistics ranges = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics slopes = new DoubleSummaryStatistics();
    private double lowestPoint = Double.POSITIVE_INFINITY;
    private double sideways;
    private double upward;

    SensorSurvey(Block source, String topic, Recording recording, TfTree tf, Consumer<String> warnings) {
        this.warnings = warnings;
        this.source = source;
        this.topic = topic;
        this.recording = recording;
        this.tf = tf;
    }

    void add(ScanMessage message) {
        if (place(message.stamp, message.frame) != null && message.ranges.length > 0) {
            scan = message;
        }
        for (float range : message.ranges) {
            infiniteMisses |= range == Float.POSITIVE_INFINITY;
            otherMisses |= range == 0 || !(range < message.rangeMax);
        }
    }

    void add(CloudMessage cloud) {
        Pose sensor = place(cloud.stamp, cloud.frame);
        Pose toRobot = lookUp(base(), cloud.frame, cloud.stamp);
        boolean skipped = stamps.size() > CLOUD_STRIDE && stamps.size() % CLOUD_STRIDE != 0 && ranges.getCount() > 0;
        if (sensor == null || toRobot == null || skipped) {
            return;
        }
        organised |= cloud.height > 1;
        Vector3 forward = forward(sensor);
        Vector3 side = Math.abs(forward.z()) < Math.cos(SLIGHT)
                ? Z.cross(forward)
                : sensor.rotation().apply(X);
        Vector3 left = side.times(1 / side.length());
        Vector3 up = forward.cross(left);
        float[] xyz = new float[3 * POINT_BLOCK];
        for (int from = 0; from < cloud.size(); from += POINT_BLOCK) {
            int count = Math.min(POINT_BLOCK, cloud.size() - from);
            cloud.points(from, count, xyz);
            for (int p = 0; p < 3 * count; p += 3) {
                Vector3 ray = toRobot.apply(new Vector3(xyz[p], xyz[p + 1], xyz[p + 2]))
                        .minus(sensor.position());
                if (ray.length() > AT_SENSOR && ray.length() < LONGEST_RANGE) {
                    ranges.accept(ray.length());
                    lowestPoint = Math.min(lowestPoint, height + ray.z());
                    slopes.accept(ray.z() / ray.length());
                    bearings.set(Math.floorMod(
                            (int) Math.floor(Math.toDegrees(Math.atan2(ray.y(), ray.x()))), DEGREES));
                    sideways = Math.max(sideways, Math.abs(ray.dot(left) / ray.dot(forward)));
                    upward = Math.max(upward, Math.abs(ray.dot(up) / ray.dot(forward)));
                }
            }
        }
    }

    /** The sensor, or else nothing and a warning. What cannot be measured is taken from {@code assumed}. */
    Optional<MeasuredSensor> measured(RangeSensor assumed) {
        if (mount == null || (scan == null && ranges.getCount() == 0)) {
            warnings.accept(
                    mount == null
                            ? "TF does not lead from " + Text.quote(base()) + " to " + Text.quote(frame)
                                    + " at any message of " + topic + ", so its sensor is not measured. "
                                    + Text.choices(frame, tf.frames(), "frames")
                            : "No message of " + topic + " has a point, so its sensor is not measured.");
            return Optional.empty();
        }
        if (moved > SLIGHT) {
            warnings.accept("The sensor of " + topic + " turns on the robot by up to "
                    + Text.measured(Math.toDegrees(moved)) + "°. It is simulated as fixed.");
        }
        if (scan != null) {
            return Optional.of(planarLidar(scan, mount, assumed));
        }
        if (lowestPoint > ON_FLOOR && source.kind() != LayerKind.STVL) {
            warnings.accept(
                    "The clouds of " + topic + " have no point on the floor, but the simulated clouds do. So this"
                            + " robot may not clear in open space, whatever the simulation says. Check that with a replay.");
        }
        int[] gap = widestGap();
        double view = Math.toRadians(DEGREES - gap[1]);
        boolean camera = Math.max(sideways, upward) < Math.tan(WIDEST_CAMERA / 2) || isOptical(mount);
        if (camera && (isOptical(mount) || organised || !AssumedSensors.isLidar(source))) {
            return Optional.of(camera(mount, assumed));
        }
        double lowest = Math.asin(slopes.getMin());
        double highest = Math.min(Math.PI / 2, Math.max(lowest + SLIGHT, Math.asin(slopes.getMax())));
        SpinningLidar lidar = SpinningLidar.defaults()
                .withRings(RINGS, Math.min(lowest, highest - SLIGHT), highest)
                .withBeams((int) Math.ceil(view / beamSpacing()), view);
        double yaw = Math.toRadians(gap[0] + gap[1] + (DEGREES - gap[1]) / 2.0);
        return Optional.of(sensor(
                lidar,
                assumed,
                new View(yaw, -(lowest + highest) / 2, view, highest - lowest, ranges.getMin(), ranges.getMax())));
    }

    /** Whether it is a camera whose image rows run up and down. */
    boolean isOnItsSide() {
        return mount != null
                && Block.isOptical(frame)
                && Math.abs(mount.rotation().apply(X).z())
                        > Math.abs(mount.rotation().apply(Y).z());
    }

    /** Dense enough to find a small obstacle at the nearest range that was seen. */
    private double beamSpacing() {
        return Math.max(FINEST_BEAMS, Math.min(Math.toRadians(1), BEAM_GAP / ranges.getMin()));
    }

    private record View(double yaw, double pitch, double horizontal, double vertical, double near, double far) {}

    private MeasuredSensor planarLidar(ScanMessage last, Pose pose, RangeSensor assumed) {
        double view = Math.min(2 * Math.PI, Math.abs(last.angleIncrement) * (double) last.ranges.length);
        if (!(view > 0 && last.rangeMin >= 0 && last.rangeMax > last.rangeMin && Float.isFinite(last.angleMin))) {
            throw recording.refusal("The scans of " + topic + " have no usable angles or range. Check the driver's"
                    + " angle_increment, range_min and range_max.");
        }
        double middle = last.angleMin + last.angleIncrement * (last.ranges.length - 1) / 2.0;
        Vector3 beam = pose.rotation().apply(new Vector3(Math.cos(middle), Math.sin(middle), 0));
        if (Math.abs(pose.rotation().apply(Z).z()) < Math.cos(SLIGHT)) {
            warnings.accept("The lidar of " + topic + " is tilted. It is simulated as level.");
        }
        PlanarLidar lidar = PlanarLidar.defaults().withBeams(Math.min(MOST_BEAMS, last.ranges.length), view);
        if (otherMisses && !infiniteMisses) {
            warnings.accept("The lidar of " + topic + " reports a miss as 0, NaN or range_max, and never as +inf. So"
                    + " inf_is_valid has no effect on it.");
            lidar = lidar.withoutInfiniteRanges();
        }
        return sensor(
                lidar,
                assumed,
                new View(
                        Math.atan2(beam.y(), beam.x()),
                        -Math.asin(beam.z()),
                        view,
                        0,
                        last.rangeMin,
                        Math.min(LONGEST_RANGE, last.rangeMax)));
    }

    private MeasuredSensor camera(Pose pose, RangeSensor assumed) {
        Vector3 forward = forward(pose);
        double pitch = -Math.atan2(forward.z(), forward.xy().length());
        double horizontal = Math.min(Math.PI - SLIGHT, Math.max(SLIGHT, 2 * Math.atan(sideways)));
        double vertical = Math.min(Math.PI - SLIGHT, Math.max(SLIGHT, 2 * Math.atan(upward)));
        DepthCamera camera =
                DepthCamera.defaults().withFieldOfView(horizontal, vertical).withPitch(pitch);
        return sensor(
                camera,
                assumed,
                new View(
                        Math.atan2(forward.y(), forward.x()),
                        pitch,
                        horizontal,
                        vertical,
                        ranges.getMin(),
                        ranges.getMax()));
    }

    private MeasuredSensor sensor(RangeSensor kind, RangeSensor assumed, View view) {
        Point place = Objects.requireNonNull(mount).position().xy();
        double yaw = view.horizontal > ALL_ROUND ? 0 : Math.IEEEremainder(view.yaw, 2 * Math.PI);
        Point turned = new PlanarPose(0, 0, Math.abs(yaw) < SLIGHT ? 0 : -yaw).apply(place);
        double above = height;
        if (above < AT_SENSOR) {
            above = Ranging.of(assumed).mount().z();
            warnings.accept("TF puts the sensor of " + topic + " at z = " + Text.coordinate(height)
                    + " m, so z = 0 is not the floor. It is simulated " + Text.measured(above) + " m above the floor.");
        }
        double rate = rate();
        double far = Math.max(view.far, view.near + AT_SENSOR);
        Ranging ranging = new Ranging(
                new Vector3(turned.x(), turned.y(), above),
                view.near,
                far,
                Double.isNaN(rate) ? assumed.rate() : rate,
                0,
                0);
        return new MeasuredSensor(
                source.name(),
                topic,
                stamps.size(),
                new Vector3(place.x(), place.y(), height),
                yaw,
                view.pitch,
                view.horizontal,
                view.vertical,
                view.near,
                view.far,
                rate,
                ranging.appliedTo(kind));
    }

    /** From the median time between stamps, which a pause in the recording does not change; NaN without two stamps. */
    private double rate() {
        long[] sorted = stamps.longStream().sorted().toArray();
        long[] gaps = IntStream.range(1, sorted.length)
                .mapToLong(i -> sorted[i] - sorted[i - 1])
                .filter(gap -> gap > 0)
                .sorted()
                .toArray();
        return gaps.length == 0 ? Double.NaN : 1 / Recording.seconds(gaps[gaps.length / 2]);
    }

    /** The first degree and the width of the widest arc without a point. */
    private int[] widestGap() {
        int[] widest = {0, 0};
        for (int seen = bearings.nextSetBit(0); seen >= 0; seen = bearings.nextSetBit(seen + 1)) {
            int next = bearings.nextSetBit(seen + 1);
            int width = (next < 0 ? bearings.nextSetBit(0) + DEGREES : next) - seen - 1;
            widest = width > widest[1] ? new int[] {seen + 1, width} : widest;
        }
        return widest;
    }

    /** An optical frame is named so, or has its y axis nearer to vertical than its z axis. */
    private boolean isOptical(Pose sensor) {
        return Block.isOptical(frame)
                || Math.abs(sensor.rotation().apply(Y).z())
                        > Math.abs(sensor.rotation().apply(X).z()) + Math.sin(SLIGHT);
    }

    private Vector3 forward(Pose sensor) {
        return sensor.rotation().apply(isOptical(sensor) ? Z : X);
    }

    /** Notes a message, and gives its sensor's pose on the robot; null without TF. */
    private @Nullable Pose place(long stamp, String messageFrame) {
        stamps.add(stamp);
        // An optical frame is the camera's own, whatever the parameters name.
        boolean isOwn = source.text("sensor_frame").isEmpty() || Block.isOptical(messageFrame);
        frame = TfTree.frame(isOwn ? messageFrame : source.text("sensor_frame"));
        Pose pose = lookUp(base(), frame, stamp);
        if (pose != null && mount == null) {
            mount = pose;
            // The layer's height limits are in the costmap's frame, whose z = 0 may lie below the robot's base frame.
            Pose inCostmap = lookUp(source.costmap().text("global_frame"), base(), stamp);
            height = pose.position().z()
                    + (inCostmap == null ? 0 : inCostmap.position().z());
        }
        if (pose != null && mount != null) {
            moved = Math.max(
                    moved, mount.rotation().inverse().times(pose.rotation()).angle());
        }
        return pose;
    }

    private @Nullable Pose lookUp(String parent, String child, long stamp) {
        List<String> link = List.of(TfTree.frame(parent), child);
        if (!chains.containsKey(link) && tf.joins(link.get(0), child)) {
            chains.put(link, tf.chain(link.get(0), child));
        }
        TfChain chain = chains.get(link);
        return chain == null ? null : chain.at(stamp);
    }

    private String base() {
        return TfTree.frame(source.costmap().text("robot_base_frame"));
    }
}
