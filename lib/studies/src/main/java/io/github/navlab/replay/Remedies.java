package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.decay.MarkingZone;
import io.github.navlab.costmap.decay.StudiedLayer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** The changes that may remove a cause, the smallest first. Only a replay shows whether one does. */
final class Remedies {
    /** New limits keep this far, in metres, from the ranges and heights that were seen. */
    private static final double MARGIN = 0.1;

    private static final double FLOOR_MARGIN = 0.03;
    /** A source with this persistence, in seconds, forgets its last message when it falls silent. */
    private static final double SHORT_PERSISTENCE = 0.3;

    private static final double USUAL_DECAY = 5;
    /** A shorter decay, in seconds, remembers next to nothing. */
    private static final double SHORTEST_DECAY = 1;

    private static final double USUAL_ACCELERATION = 10;

    private Remedies() {}

    static List<UnaryOperator<Trial>> of(Causes.Verdict verdict, Player player) {
        Block source = verdict.culprit();
        String key = verdict.key();
        UnaryOperator<Trial> clearing = trial -> trial.with(verdict.marker().key("clearing"), true);
        return switch (verdict.cause()) {
            case INF_DROPPED -> withLongerRays(source, trial -> keepingMisses(trial, source, verdict.least()));
            case ZERO_FOR_MISS, NAN_FOR_MISS, MAX_FOR_MISS ->
                withLongerRays(
                        source, trial -> keepingMisses(new Trial(trial.settings(), true), source, verdict.least()));
            case INF_MARKED -> List.of(trial -> keepingMisses(trial, source, verdict.least()));
            case NOT_CLEARING ->
                source.takesScans()
                        ? List.of(clearing, trial -> clearing.apply(trial).with(source.key("inf_is_valid"), true))
                        : List.of(clearing, trial -> clearingWithFloor(clearing.apply(trial), source, 0));
            case BEYOND_RAY_RANGE ->
                List.of(trial -> trial.with(key, key.endsWith("min_range") ? 0.0 : up(verdict.most() + 3 * MARGIN)));
            case OUTSIDE_HEIGHT_BAND ->
                List.of(
                        trial -> key.endsWith("min_obstacle_height")
                                ? clearingWithFloor(trial, source, verdict.least())
                                : clearingWithHighPoints(trial, source, verdict.most()),
                        trial -> withClearingTwin(trial, source));
            case RAYS_AT_OTHER_HEIGHT ->
                List.of(
                        clearing,
                        trial -> trial.with(key, 2 * source.ofLayer().number("z_resolution")),
                        trial -> trial.with(key, 4 * source.ofLayer().number("z_resolution")));
            case SOURCE_OVERDUE -> List.of(trial -> trial.with(key, 0.0));
            case STALE_BUFFER ->
                key.endsWith("clear_after_reading")
                        ? List.of(trial -> trial.with(key, true))
                        : List.of(trial -> trial.with(key, 0.0), trial -> trial.with(key, SHORT_PERSISTENCE));
            case DECAYING -> fasterDecay(source, player);
            case NEVER_DECAYS ->
                List.of(trial -> trial.with(source.ofLayer().key("mapping_mode"), false)
                        .with(source.ofLayer().key("decay_model"), 0)
                        .with(source.ofLayer().key("voxel_decay"), USUAL_DECAY));
            case SENSOR_OUTSIDE_GRID -> List.of(trial -> holdingTheSensor(trial, verdict));
            case NO_RETURN_BEHIND, BETWEEN_RAYS, OUT_OF_VIEW -> List.of();
        };
    }

    static List<UnaryOperator<Trial>> of(FalseMark mark, Block source) {
        boolean isStvl = source.kind() == LayerKind.STVL;
        if (mark.kind() == FalseMark.Kind.BODY) {
            double range = Math.ceil((mark.extent() + FLOOR_MARGIN) * 100) / 100;
            return isStvl ? List.of() : List.of(trial -> trial.with(source.key("obstacle_min_range"), range));
        }
        // The layer's own limit stops the floor from marking, and still lets it clear.
        double height = Math.ceil((mark.extent() + FLOOR_MARGIN) * 100) / 100;
        UnaryOperator<Trial> ofSource = trial -> trial.with(source.key("min_obstacle_height"), height);
        return isStvl
                ? List.of(ofSource, trial -> ofSource.apply(trial).with(source.key("filter"), "passthrough"))
                : List.of(trial -> trial.with(source.ofLayer().key("min_obstacle_height"), height), ofSource);
    }

    /** A miss must clear, and must not mark. Some releases round the marking range up to whole cells. */
    private static Trial keepingMisses(Trial trial, Block source, double missRange) {
        double safe =
                Math.floor((missRange - Math.max(MARGIN, 2 * source.costmap().number("resolution"))) * 10 + 0.01) / 10;
        Trial keeping = trial.with(source.key("inf_is_valid"), true);
        return source.number(source.markingRange()) > safe
                ? keeping.with(source.key(source.markingRange()), safe)
                : keeping;
    }

    private static List<UnaryOperator<Trial>> withLongerRays(Block source, UnaryOperator<Trial> change) {
        double enough =
                Math.max(source.number("raytrace_max_range"), up(source.number("obstacle_max_range") + 5 * MARGIN));
        return List.of(change, trial -> change.apply(trial).with(source.key("raytrace_max_range"), enough));
    }

    /** The source's band is widened so that its points clear, and the layer's band takes over for marking. */
    private static Trial clearingWithFloor(Trial trial, Block source, double lowest) {
        double marking =
                Math.max(source.number("min_obstacle_height"), source.ofLayer().number("min_obstacle_height"));
        // A band that already starts well below 0 shows that z = 0 is not the floor.
        double aboveFloor = marking < -MARGIN ? marking : Math.max(marking, MARGIN / 2);
        return trial.with(source.key("min_obstacle_height"), -up(MARGIN / 2 - lowest) + 0.0)
                .with(source.ofLayer().key("min_obstacle_height"), aboveFloor);
    }

    private static Trial clearingWithHighPoints(Trial trial, Block source, double highest) {
        Trial wider = trial.with(source.key("max_obstacle_height"), up(highest + MARGIN));
        double marking =
                Math.min(source.number("max_obstacle_height"), source.ofLayer().number("max_obstacle_height"));
        return source.flag("marking") ? wider.with(source.ofLayer().key("max_obstacle_height"), marking) : wider;
    }

    /** For a release whose VoxelLayer has no lower limit of its own, and so would mark the floor. */
    private static Trial withClearingTwin(Trial trial, Block source) {
        Block now = new Block(trial.settings(), source.layer(), source.path());
        return source.takesScans() || !source.flag("marking") || StudiedLayer.hasClearingTwin(now)
                ? trial
                : new Trial(
                        StudiedLayer.withClearingTwin(trial.settings(), now, source.number("raytrace_max_range")),
                        trial.missesAsInf());
    }

    /** A frustum removes only what the sensor should see, so it is tried before a shorter decay. */
    private static List<UnaryOperator<Trial>> fasterDecay(Block source, Player player) {
        Block clearer = clearerOf(source);
        List<Block> ofAllClouds = source.ofLayer().sources("marking").stream()
                .filter(other -> !other.takesScans())
                .map(Remedies::clearerOf)
                .distinct()
                .toList();
        List<UnaryOperator<Trial>> changes = new ArrayList<>();
        changes.add(trial -> withFittedFrusta(trial, List.of(clearer), player));
        changes.add(trial -> clearer.takesScans()
                ? clearing(trial, clearer).with(clearer.key("model_type"), 1)
                : clearing(trial, clearer));
        if (ofAllClouds.size() > 1) {
            changes.add(trial -> withFittedFrusta(trial, ofAllClouds, player));
        }
        for (int divisor : List.of(2, 5)) {
            double decay = up(source.ofLayer().number("voxel_decay") / divisor);
            if (decay >= SHORTEST_DECAY) {
                changes.add(trial -> trial.with(source.ofLayer().key("voxel_decay"), decay));
            }
        }
        return changes;
    }

    /** The source that clears with the same sensor, or else this one. */
    private static Block clearerOf(Block source) {
        return source.ofLayer().sources("clearing").stream()
                .filter(other -> other.topic().equals(source.topic()))
                .findFirst()
                .orElse(source);
    }

    private static Trial withFittedFrusta(Trial trial, List<Block> clearers, Player player) {
        Trial fitted = trial;
        for (Block clearer : clearers) {
            Optional<FittedFrustum.Sensor> sensor = player.measure(clearer);
            fitted = sensor.isEmpty() ? fitted : FittedFrustum.of(sensor.get(), clearer, clearing(fitted, clearer));
        }
        return fitted;
    }

    private static Trial clearing(Trial trial, Block source) {
        return trial.with(source.key("clearing"), true)
                .with(
                        source.key("decay_acceleration"),
                        Math.max(USUAL_ACCELERATION, source.number("decay_acceleration")));
    }

    private static Trial holdingTheSensor(Trial trial, Causes.Verdict verdict) {
        Block source = verdict.culprit();
        if (verdict.key().equals("rolling_window")) {
            return trial.with("rolling_window", true);
        }
        if (verdict.key().endsWith("origin_z")) {
            return trial.with(verdict.key(), -up(MARGIN - verdict.least()) + 0.0);
        }
        double floor = source.ofLayer().number("origin_z");
        double stretch = (verdict.most() + MARGIN - floor) / (MarkingZone.gridTop(source.ofLayer()) - floor);
        double height = Math.ceil(stretch * source.ofLayer().number("z_resolution") * 100) / 100;
        return Double.isFinite(height) ? trial.with(verdict.key(), height) : trial;
    }

    /** Rounded up to a tenth. */
    static double up(double value) {
        return Math.ceil(value * 10 - Run.TICK) / 10;
    }
}
