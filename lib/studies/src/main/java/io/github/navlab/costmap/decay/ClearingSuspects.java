package io.github.navlab.costmap.decay;

import static io.github.navlab.costmap.decay.Suspects.HIGHEST;
import static io.github.navlab.costmap.decay.Suspects.LOWEST;
import static io.github.navlab.costmap.decay.Suspects.SPARE;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.decay.Remedies.Suspect;
import io.github.navlab.io.Text;
import java.util.List;

/** The {@link Suspects} that matter only while sensors work: STVL's frusta, and the rays of the other layers. */
final class ClearingSuspects {
    /** The values that are tried: a frustum's acceleration and ranges. */
    private static final double ACCELERATION = 5, NEAR = 0.4, FAR = 5;

    /** A frustum's angle above this is not in radians. */
    private static final double FULL_TURN = 7;

    /** Radians that nearly every depth camera sees. */
    private static final double CAMERA_ANGLE = 0.7;

    /** Seconds. A shorter {@code observation_persistence} is usually meant: it bridges the sweeps of a slow sensor. */
    private static final double LONG_PERSISTENCE = 5;

    private final Suspects suspects;
    private final Block layer;

    ClearingSuspects(Suspects suspects) {
        this.suspects = suspects;
        layer = suspects.layer;
    }

    void addAll() {
        for (Block source : layer.sources("marking")) {
            suspects.add(
                    source.number("observation_persistence") > LONG_PERSISTENCE,
                    source.key("observation_persistence"),
                    0.0,
                    "each update marks the messages of that many seconds again",
                    " Skip this if the sensor needs that long to sweep its view.");
        }
        if (layer.kind() == LayerKind.STVL) {
            layer.sources("clearing").forEach(this::frustum);
        } else {
            rays();
        }
    }

    private void frustum(Block source) {
        if (source.takesScans()) {
            return;
        }
        boolean lidar = AssumedSensors.isLidar(source);
        suspects.add(
                lidar,
                source.key("model_type"),
                1,
                "the 3-D lidar has a camera's frustum, which points at the ceiling");
        if (!lidar && source.namesBodyFrame()) {
            String key = source.key("sensor_frame");
            String advice =
                    suspects.stated(key) + ", which is not an optical frame. STVL takes its z axis as forward, so the"
                            + " frustum points at the ceiling. Name the camera's optical frame, or remove the key to use the"
                            + " cloud's own frame.";
            suspects.add(key, new Suspect(advice, settings -> settings.withDefault(key)));
        }
        if (source.number("decay_acceleration") <= 0) {
            acceleration(source);
        }
        suspects.add(
                !source.flag("marking") && source.number("observation_persistence") > 0,
                source.key("observation_persistence"),
                0.0,
                "STVL drops the readings of this source, which only clears");
        if (source.number("min_z") >= source.number("max_z")) {
            suspects.add(source.number("min_z") > 2 * NEAR, source.key("min_z"), NEAR, "the frustum is empty");
            suspects.add(source.number("max_z") < FAR, source.key("max_z"), FAR, "the frustum is empty");
        }
        for (String angle : List.of("horizontal_fov_angle", "vertical_fov_angle")) {
            suspects.add(
                    source.number(angle) > FULL_TURN,
                    source.key(angle),
                    Math.floor(100 * Math.toRadians(source.number(angle))) / 100,
                    "it seems to be in degrees, not radians");
            suspects.add(
                    !lidar && source.number(angle) >= Math.PI,
                    source.key(angle),
                    CAMERA_ANGLE,
                    "the frustum is not a camera's view",
                    " That is an example: use your camera's own angle, in radians.");
        }
    }

    /** A frustum that starts at the sensor covers its blind zone, and would clear a low obstacle there. */
    private void acceleration(Block source) {
        String key = source.key("decay_acceleration");
        boolean fromSensor = source.number("min_z") <= 0 && source.number("max_z") > 2 * NEAR;
        String advice = suspects.stated(key) + ", so the frustum clears nothing. Set it to " + ACCELERATION
                + (fromSensor ? ", and min_z to " + NEAR + " to spare the sensor's blind zone" : "")
                + ". First check that the frustum is no larger than the sensor's true view.";
        suspects.add(
                key,
                new Suspect(
                        advice,
                        settings -> (fromSensor ? settings.with(source.key("min_z"), NEAR) : settings)
                                .with(key, ACCELERATION)));
    }

    private void rays() {
        MarkingZone marks = MarkingZone.hull(layer).orElse(new MarkingZone(0, 0, 0, 0));
        for (Block source : layer.sources()) {
            AssumedSensors.given(source, suspects.known)
                    .map(sensor -> Ranging.of(sensor).mount().z())
                    .ifPresent(height -> suspects.gridHeight(height, "and a sensor above it clears nothing"));
            suspects.add(source.flag("marking"), source.key("clearing"), true, "the source clears nothing");
            suspects.add(
                    source.takesScans(),
                    source.key("inf_is_valid"),
                    true,
                    "a beam that hits nothing clears nothing",
                    " This needs a lidar that reports such a beam as +inf, and reaches farther than "
                            + Text.number(source.number("obstacle_max_range")) + " m.");
            suspects.add(
                    source.number("raytrace_max_range") < marks.far(),
                    source.key("raytrace_max_range"),
                    marks.far() + SPARE,
                    "marks that are farther away are not cleared");
            suspects.add(
                    source.number("raytrace_min_range") > marks.near(),
                    source.key("raytrace_min_range"),
                    marks.near(),
                    "marks that are nearer are not cleared");
            suspects.add(
                    source.number("expected_update_rate") > 0 && suspects.known.containsKey(source.name()),
                    source.key("expected_update_rate"),
                    0.0,
                    "the slower sensor is overdue, which stops all clearing");
            if (!source.flag("marking") && !AssumedSensors.isSegmented(source)) {
                suspects.add(
                        !source.takesScans() && source.number(LOWEST) > 0,
                        source.key(LOWEST),
                        StudiedLayer.BELOW_FLOOR,
                        "points on the floor are dropped, and their rays with them");
                suspects.add(
                        source.number(HIGHEST) < StudiedLayer.ABOVE_WALLS,
                        source.key(HIGHEST),
                        StudiedLayer.ABOVE_WALLS,
                        "higher points are dropped, and their rays with them");
            }
        }
        layer.sources("marking").stream()
                .filter(source -> !source.takesScans())
                .filter(source -> AssumedSensors.sameTopic(source).stream()
                        .noneMatch(other -> other.flag("clearing") && !other.flag("marking")))
                .forEach(source ->
                        clearingTwin(source, Math.max(source.number("raytrace_max_range"), marks.far() + SPARE)));
    }

    private void clearingTwin(Block source, double range) {
        String advice = "The height limits of " + Text.quote(source.name())
                + " drop points for clearing as well as for marking."
                + " Add a second source on the same topic that only clears, with wider limits.";
        if (!StudiedLayer.hasClearingTwin(source)) {
            suspects.add(
                    source.key("twin"),
                    new Suspect(advice, settings -> StudiedLayer.withClearingTwin(settings, source, range)));
        }
    }
}
