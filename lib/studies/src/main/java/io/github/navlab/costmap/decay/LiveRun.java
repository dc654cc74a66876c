package io.github.navlab.costmap.decay;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.Clearing;
import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DecayOutcome;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.PlanarMotion;
import io.github.navlab.costmap.Playback;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.costmap.SpinningLidar;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One layer alone on a robot that stands still, with a working sensor for each of its sources. */
final class LiveRun {
    /** STVL draws a mark one update late, so the obstacle stays for this many messages and updates. */
    private static final int PRESENT_MESSAGES = 3;

    private static final double WALL_GAP = 0.5;
    private static final double WALL_SIZE = 20;

    /** A point this near to the obstacle is on it, and one this low is on the floor. */
    private static final double ON_OBSTACLE = 0.05, ON_FLOOR = 0.001;

    private static final String CLEARING_HALF = "/clearing";

    private final Block layer;
    private final BenchTarget target;
    private final Map<String, RangeSensor> sensors = new LinkedHashMap<>();
    private final double frequency;
    private final int presentMessages;

    LiveRun(Block studied, BenchTarget target, Map<String, RangeSensor> known) {
        layer = new Block(StudiedLayer.alone(studied.costmap(), studied.layer(), target.ahead() + 1), studied.layer());
        this.target = target;
        frequency = Playback.frequency(layer.costmap());
        // A ray layer draws at once, and an assumed sensor repeats itself at each update.
        presentMessages = layer.kind() != LayerKind.STVL && known.isEmpty() ? 1 : PRESENT_MESSAGES;
        for (Block source : layer.sources()) {
            sensors.put(
                    source.name(),
                    AssumedSensors.given(source, known).orElseGet(() -> AssumedSensors.aimed(source, target)));
        }
    }

    /** The sources that mark something on an empty floor: the floor itself, or the beams that meet nothing. */
    List<Block> markingNothing() {
        return layer.sources("marking").stream()
                .filter(source -> {
                    Costmap costmap = Costmap.of(layer.costmap());
                    SensorCloud empty = sensor(source).sense(Scene.of(), 0, PlanarPose.ORIGIN);
                    for (int k = 0; k < presentMessages; k++) {
                        Playback.send(costmap, source, sensor(source), empty, k / frequency);
                        costmap.update(k / frequency, PlanarPose.ORIGIN);
                    }
                    return costmap.costs().count(CostGrid.LETHAL) > 0;
                })
                .toList();
    }

    /** Shows the obstacle, takes it away, and watches its marks while the sensors go on sending. */
    Clearing play(SceneObject obstacle, boolean wallBehind) {
        Block halves = inHalves();
        Costmap costmap = Costmap.of(halves.costmap());
        double slowest =
                sensors.values().stream().mapToDouble(RangeSensor::rate).reduce(frequency, Math::min);
        double leaves = presentMessages / slowest;
        double resolution = layer.costmap().number("resolution");
        double back = obstacle.outline(0).stream().mapToDouble(Point::x).max().orElseThrow();
        Point wall = new Point(back + Math.max(WALL_GAP, 4 * resolution) + WALL_SIZE / 2, 0);
        Scene after = wallBehind ? Scene.of(SceneObject.box(wall, WALL_SIZE, WALL_SIZE, WALL_SIZE)) : Scene.of();
        Map<RangeSensor, List<SensorCloud>> sensed = new HashMap<>();
        for (RangeSensor sensor : sensors.values()) {
            sensed.computeIfAbsent(
                    sensor,
                    unused -> Stream.of(after.with(obstacle), after)
                            .map(scene -> sensor.sense(scene, 0, PlanarPose.ORIGIN))
                            .toList());
        }
        List<Playback.Feed> feeds = halves.sources().stream()
                .map(source ->
                        feed(costmap, source, obstacle, Objects.requireNonNull(sensed.get(sensor(source))), leaves))
                .toList();
        // A ray layer's marks go as soon as the buffers hold no more of the obstacle, or never.
        double watch = layer.kind() == LayerKind.STVL
                ? StudiedLayer.watchSeconds(layer)
                : StudiedLayer.persistence(layer) + leaves;
        double slack = back + resolution + (layer.kind() == LayerKind.STVL ? layer.number("voxel_size") : 0);
        var seen = new Object() {
            boolean marked;
            double time;
        };
        boolean toTheEnd = new Playback(feeds, PlanarMotion.still(PlanarPose.ORIGIN), leaves + watch)
                .play(costmap, time -> {
                    boolean lethal =
                            Playback.hasLethalCell(costmap, new Point(-slack, -slack), new Point(slack, slack));
                    seen.marked |= lethal;
                    seen.time = time;
                    return lethal || time <= leaves + DecayLaw.CLOCK_TICK;
                });
        if (!seen.marked || toTheEnd) {
            return new Clearing(
                    seen.marked ? DecayOutcome.NEVER_CLEARS : DecayOutcome.NEVER_MARKS, OptionalDouble.empty());
        }
        double nanoseconds = Math.rint((seen.time - leaves) * 1e9);
        return new Clearing(DecayOutcome.CLEARS, OptionalDouble.of(nanoseconds / 1e9));
    }

    /** Marking gets only the obstacle's points, so that no mark of the floor or the wall is taken for its ghost. */
    private Playback.Feed feed(
            Costmap costmap, Block source, SceneObject obstacle, List<SensorCloud> withAndWithout, double leaves) {
        RangeSensor sensor = sensor(source);
        boolean castsRays = layer.kind() != LayerKind.STVL && source.flag("clearing");
        List<SensorCloud> messages = withAndWithout.stream()
                .map(cloud -> castsRays
                        ? towardsTarget(cloud, sensor)
                        : keeping(cloud, p -> p.z() > ON_FLOOR && obstacle.distanceTo(p.xy(), 0) < ON_OBSTACLE))
                .toList();
        double rate = Math.min(frequency, sensor.rate());
        return new Playback.Feed(rate, Double.MAX_VALUE, n -> {
            SensorCloud message = messages.get(n / rate <= leaves + DecayLaw.CLOCK_TICK ? 0 : 1);
            Playback.send(costmap, source, sensor, message, n / rate);
        });
    }

    /** Most of a 3-D lidar's rays point elsewhere, and would only cost time. */
    private SensorCloud towardsTarget(SensorCloud cloud, RangeSensor sensor) {
        Point from = cloud.sensor().position().xy();
        double aside = Math.abs(Math.atan2(from.y(), target.range())) + AssumedSensors.view(layer.costmap(), target);
        return sensor instanceof SpinningLidar
                ? keeping(cloud, p -> Math.abs(Math.atan2(p.y() - from.y(), p.x() - from.x())) < aside)
                : cloud;
    }

    private static SensorCloud keeping(SensorCloud cloud, Predicate<Vector3> wanted) {
        return SensorCloud.of(
                cloud.time(),
                cloud.sensor(),
                cloud.points().stream().filter(wanted).toList());
    }

    /** A ray layer with each source that marks and clears as two. In a still scene, only the newest rays matter. */
    private Block inHalves() {
        CostmapSettings settings = layer.costmap();
        for (Block source : layer.kind() == LayerKind.STVL ? List.<Block>of() : layer.sources("clearing")) {
            String half = source.path() + CLEARING_HALF;
            settings = StudiedLayer.withSource(settings, layer.layer(), source.name() + CLEARING_HALF);
            for (String key : layer.kind().sourceDefaults().keySet()) {
                settings = settings.with(half + "." + key, settings.get(source.key(key)));
            }
            settings = settings.with(half + ".marking", false)
                    .with(half + ".observation_persistence", Math.min(0, source.number("observation_persistence")))
                    .with(source.key("clearing"), false);
        }
        return new Block(settings, layer.layer());
    }

    private RangeSensor sensor(Block source) {
        return Objects.requireNonNull(sensors.get(source.name().replace(CLEARING_HALF, "")));
    }
}
