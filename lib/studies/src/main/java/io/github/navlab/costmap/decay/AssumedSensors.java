package io.github.navlab.costmap.decay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.Playback;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.SpinningLidar;
import io.github.navlab.io.Limits;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The sensor behind a source, as far as a parameter file tells: its kind, but neither its place nor its view.
 *
 * @hidden
 */
public final class AssumedSensors {
    private static final Pattern LIDAR_NAME =
            Pattern.compile("(?i)lidar|velodyne|ouster|livox|hesai|pandar|mid_?360|vlp_?\\d|os_cloud|fast_?lio");
    private static final Pattern WITHOUT_FLOOR = Pattern.compile("(?i)obstacle|segment|non?_?ground");
    private static final Pattern ONLY_FLOOR = Pattern.compile("(?i)/(ground|floor)(_points|_cloud)?$");

    /** A lowest height below this is not meant to let the floor in: z = 0 is at the sensor, as after lidar odometry. */
    static final double FAR_BELOW_ZERO = -0.15;

    private static final double CAMERA_RANGE = 10;
    private static final double LIDAR_RANGE = 12;
    private static final double LONGEST_RANGE = 100;
    private static final double CAMERA_WIDTH = Math.toRadians(87);
    private static final double CAMERA_HEIGHT = Math.toRadians(58);
    private static final double RING_SPREAD = Math.toRadians(15);

    /** A bench's sensors spend their rays on the obstacle and on this many metres to each side of it. */
    private static final double AIMED_HALF_WIDTH = 0.25;

    /** Rays across each cell at the obstacle, within these counts for the whole view. */
    private static final double RAYS_PER_CELL = 2.5;

    private static final int FEWEST_COLUMNS = 24, MOST_COLUMNS = 64;
    private static final int AIMED_ROWS = 120;

    /** These rays put at least this many points into a voxel of the obstacle, and can be made this much denser. */
    private static final double POINTS_PER_VOXEL = 4, DENSEST = 5;

    /** An odd count, so that one ring is level. */
    private static final int AIMED_RINGS = 65;

    private AssumedSensors() {}

    /** A 2-D lidar for a LaserScan. A cloud is a camera's, unless {@code model_type} or a name in its source tells of a 3-D lidar. */
    public static RangeSensor of(Block source, BenchTarget target) {
        double ahead = target.sensorAhead();
        // A miss must lie beyond the marking range, as on a sound robot.
        double beyond = Math.min(LONGEST_RANGE, MarkingZone.of(source).far() + 1);
        if (source.takesScans()) {
            return PlanarLidar.defaults()
                    .withMount(ahead, 0, scanHeight(source, target))
                    .withRange(0, Math.max(LIDAR_RANGE, beyond));
        }
        return isLidar(source)
                ? SpinningLidar.defaults().withMount(ahead, 0, target.height()).withRange(0, LONGEST_RANGE)
                : DepthCamera.defaults()
                        .withMount(ahead, 0, target.height())
                        .withFieldOfView(CAMERA_WIDTH, CAMERA_HEIGHT)
                        .withRange(0, Math.max(CAMERA_RANGE, beyond));
    }

    /** The sensor that the user gave for this source, or for another on its topic. */
    public static Optional<RangeSensor> given(Block source, Map<String, RangeSensor> known) {
        return Stream.concat(Stream.of(source), sameTopic(source).stream())
                .flatMap(one -> Stream.ofNullable(known.get(one.name())))
                .findFirst();
    }

    /** The same sensor with dense rays in a narrow view of the target, and a message for each update. */
    static RangeSensor aimed(Block source, BenchTarget target) {
        double view = view(source.costmap(), target);
        double rate = Playback.frequency(source.costmap());
        int denser = denser(source);
        int columns = denser * columns(source);
        RangeSensor sensor = of(source, target);
        if (sensor instanceof DepthCamera camera) {
            return camera.withFieldOfView(view, CAMERA_HEIGHT / Math.max(1, target.range()))
                    .withPixels(columns, denser * AIMED_ROWS)
                    .withRate(rate)
                    .withFloorPoints();
        }
        return sensor instanceof SpinningLidar lidar
                ? lidar.withBeams(columns, view)
                        .withRings(AIMED_RINGS, -RING_SPREAD, RING_SPREAD)
                        .withRate(rate)
                : ((PlanarLidar) sensor).withBeams(2 * MOST_COLUMNS, view).withRate(rate);
    }

    /** Rays cost time only where they clear, which in STVL they do not. */
    private static int columns(Block source) {
        double cells = 2 * halfWidth(source.costmap()) / source.costmap().number("resolution");
        return source.kind() == LayerKind.STVL
                ? MOST_COLUMNS
                : (int) Math.max(FEWEST_COLUMNS, Math.min(MOST_COLUMNS, RAYS_PER_CELL * cells));
    }

    /** How many times more rays, each way, a voxel filter needs. A real camera has that many. */
    private static int denser(Block source) {
        int points = source.kind() == LayerKind.STVL ? source.integer("voxel_min_points") : 0;
        return (int) Math.min(DENSEST, Math.ceil(Math.sqrt(Math.max(1, points) / POINTS_PER_VOXEL)));
    }

    /** The trade-off's sensor. A camera is the default one, at the target's height if {@code raised}. */
    public static RangeSensor forManoeuvres(Block source, BenchTarget target, boolean raised) {
        RangeSensor sensor = of(source, target);
        if (sensor instanceof SpinningLidar lidar) {
            // A frustum that starts nearer than the usual blind zone tells of a lidar that sees that near.
            double near = sameTopic(source).stream()
                    .filter(other -> other.kind() == LayerKind.STVL && other.flag("clearing"))
                    .mapToDouble(other -> Math.max(0, other.number("min_z")))
                    .reduce(Ranging.of(SpinningLidar.defaults()).near(), Math::min);
            return lidar.withRange(near, LIDAR_RANGE);
        }
        DepthCamera camera = DepthCamera.defaults();
        if (sensor instanceof DepthCamera) {
            return raised ? camera.withMount(camera.mount().x(), 0, target.height()) : camera;
        }
        return sensor;
    }

    /** A sensor as a real driver gives it: a camera's cloud has the floor, and enough pixels for a small obstacle. */
    public static RangeSensor withFloor(RangeSensor sensor) {
        if (sensor instanceof DepthCamera camera) {
            boolean coarse = Ranging.rays(camera) < AIMED_ROWS * AIMED_ROWS;
            return (coarse ? camera.withPixels(AIMED_ROWS, AIMED_ROWS) : camera).withFloorPoints();
        }
        return sensor;
    }

    /** The full angle within which a sensor's rays matter to the target. */
    static double view(CostmapSettings settings, BenchTarget target) {
        return 2 * Math.atan2(halfWidth(settings), Math.max(AIMED_HALF_WIDTH, target.range()));
    }

    private static double halfWidth(CostmapSettings settings) {
        return AIMED_HALF_WIDTH + 2 * Limits.positive(settings.number("resolution"), "resolution");
    }

    /** "2-D lidar", "3-D lidar" or "depth camera". */
    public static String name(RangeSensor sensor) {
        return sensor instanceof DepthCamera
                ? "depth camera"
                : sensor instanceof PlanarLidar ? "2-D lidar" : "3-D lidar";
    }

    /** Whether a source's clouds come from a 3-D lidar. */
    public static boolean isLidar(Block source) {
        if (source.kind() == LayerKind.STVL) {
            List<Block> stated = sameTopic(source).stream()
                    .filter(other -> !other.costmap().isDefault(other.key("model_type")))
                    .toList();
            if (!stated.isEmpty()) {
                return stated.stream().anyMatch(other -> other.integer("model_type") == 1)
                        || (hasLidarName(source)
                                && stated.stream().anyMatch(other -> other.number("horizontal_fov_angle") >= Math.PI));
            }
        }
        return hasLidarName(source);
    }

    private static boolean hasLidarName(Block source) {
        String names = sameTopic(source).stream()
                .map(other -> other.name() + " " + other.text("sensor_frame"))
                .collect(Collectors.joining(" ", source.topic() + " ", ""));
        return LIDAR_NAME.matcher(names).find()
                && !source.topic().toLowerCase(Locale.ROOT).contains("depth");
    }

    /** Whether a source's topic or lowest height shows that its clouds hold no floor at z = 0. */
    static boolean hearsNoFloorAtZero(Block source, Map<String, RangeSensor> known) {
        if (source.takesScans() || (source.kind() == LayerKind.STVL && !MarkingZone.hasHeightFilter(source))) {
            return false;
        }
        return WITHOUT_FLOOR.matcher(source.topic()).find()
                || (!known.containsKey(source.name()) && source.number("min_obstacle_height") < FAR_BELOW_ZERO);
    }

    /** Whether a source's topic is one half of a ground segmentation, so that no height limit brings back the other. */
    static boolean isSegmented(Block source) {
        return Stream.of(WITHOUT_FLOOR, ONLY_FLOOR)
                .anyMatch(name -> name.matcher(source.topic()).find());
    }

    /** The layer's sources that hear the same sensor, this one included. */
    static List<Block> sameTopic(Block source) {
        return source.ofLayer().sources().stream()
                .filter(other -> other.topic().equals(source.topic()) && other.takesScans() == source.takesScans())
                .toList();
    }

    /** A 2-D lidar lies within the heights that its sources accept, even if the target does not. */
    private static double scanHeight(Block source, BenchTarget target) {
        Block leading = sameTopic(source).stream()
                .filter(other -> other.flag("marking"))
                .findFirst()
                .orElse(source);
        MarkingZone zone = MarkingZone.of(leading);
        boolean holdsTarget = target.height() >= zone.low() && target.height() <= zone.high();
        return zone.isEmpty() || holdsTarget ? target.height() : zone.heightNear(target.height(), BenchTarget.SIDE);
    }
}
