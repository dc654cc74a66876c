package io.github.navlab.costmap.decay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.Clearing;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DecayOutcome;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one layer does with its sensors working.
 *
 * @param others further obstacles, each tried only where the settings suggest that it fares worse than the target
 * @param markingNothing the sources that mark something on an empty floor
 * @param trustedWithFloor the sources that would mark a floor at z = 0, but whose settings say that they hear none
 * @param blind the marking sources whose heights or ranges hold nothing
 * @hidden
 */
public record LiveScenes(
        BenchTarget target,
        Clearing openSpace,
        Clearing wallBehind,
        Map<String, Clearing> others,
        List<Block> markingNothing,
        List<Block> trustedWithFloor,
        List<Block> blind) {
    public static final String OPEN_SPACE = "an obstacle in open space", WALL_BEHIND = "an obstacle with a wall behind";

    private static final String PERSON_IN_OPEN_SPACE = "a person in open space";
    private static final String PERSON_BEFORE_WALL = "a person with a wall behind";
    private static final String OUTSIDE_FRUSTUM = "an obstacle outside the frustum";

    /** No obstacle is tried farther away than this, in metres. */
    private static final double FARTHEST = 30;

    /** What each fault counts for. A mark that clears counts for less than 1, by its time. */
    private static final double NO_MARK = 1000, BLIND_SOURCE = 100, FALSE_MARK = 20, GHOST = 4;

    public static LiveScenes of(CostmapSettings settings, String name, Map<String, RangeSensor> known) {
        Block layer = new Block(StudiedLayer.withRealSources(settings, name), name);
        BenchTarget target = BenchTarget.within(layer, known);
        LiveRun run = new LiveRun(layer, target, known);
        Clearing open = run.play(target.block(), false);
        // STVL casts no rays, so that what lies behind an obstacle is nothing to it.
        Clearing wall = layer.kind() == LayerKind.STVL ? open : run.play(target.block(), true);
        Map<String, Clearing> others = new LinkedHashMap<>();
        if (wall.outcome() == DecayOutcome.CLEARS && layer.kind() == LayerKind.STVL) {
            outsideFrustum(layer, target, known, others);
            others.values().removeIf(open::equals);
        } else if (wall.outcome() == DecayOutcome.CLEARS) {
            beyondRays(layer, target, known, others);
            if (open.outcome() == DecayOutcome.CLEARS) {
                eachLidarAlone(layer, target, known, others);
            }
            if (layer.kind() == LayerKind.VOXEL
                    && !layer.sources("marking").stream().allMatch(Block::takesScans)) {
                SceneObject person = SceneObject.person(new Point(target.ahead() + SceneObject.PERSON_RADIUS, 0));
                others.put(PERSON_IN_OPEN_SPACE, run.play(person, false));
                others.put(PERSON_BEFORE_WALL, run.play(person, true));
            }
            others.values().removeIf(other -> other.outcome() != DecayOutcome.NEVER_CLEARS);
        }
        List<Block> blind = layer.sources("marking").stream()
                .filter(source -> isBlind(source, known.get(source.name())))
                .toList();
        List<Block> markingNothing = new ArrayList<>(run.markingNothing());
        List<Block> trusted = markingNothing.stream()
                .filter(source -> AssumedSensors.hearsNoFloorAtZero(source, known))
                .toList();
        markingNothing.removeAll(trusted);
        return new LiveScenes(target, open, wall, others, markingNothing, trusted, blind);
    }

    /** What the layer does, in sentences that follow its name. */
    public String verdict() {
        if (openSpace.outcome() == DecayOutcome.NEVER_MARKS) {
            return "never marks an obstacle.";
        }
        List<String> sentences = new ArrayList<>();
        if (openSpace.outcome() == DecayOutcome.CLEARS) {
            sentences.add(clears(openSpace) + ".");
        } else if (wallBehind.outcome() == DecayOutcome.CLEARS) {
            sentences.add(clears(wallBehind) + ", but only if there is a wall behind it.");
        } else {
            sentences.add("never clears an obstacle, even with a wall behind it.");
        }
        List<String> ghosts = new ArrayList<>(lastingGhosts());
        boolean beforeWall = ghosts.remove(PERSON_BEFORE_WALL);
        if (ghosts.remove(PERSON_IN_OPEN_SPACE) || beforeWall) {
            sentences.add("A person is taller, and some of their marks stay"
                    + (beforeWall ? ", even with a wall behind." : " in open space."));
        }
        ghosts.forEach(ghost -> sentences.add("It never clears " + ghost + "."));
        for (Block source : markingNothing) {
            sentences.add("Its source " + Text.quote(source.name()) + " also marks "
                    + (source.takesScans() ? "the beams that hit nothing." : "a floor at z = 0."));
        }
        blind.forEach(source -> sentences.add("Its source " + Text.quote(source.name()) + " marks nothing."));
        return String.join(" ", sentences);
    }

    private static String clears(Clearing clearing) {
        return "clears an obstacle "
                + Text.measured(clearing.clearedAfterSeconds().orElseThrow()) + " s after it leaves";
    }

    /** What became of one of the other obstacles, which is only kept where it fared worse than the target. */
    public String outcome(String other) {
        if (others.containsKey(other)) {
            return others.get(other).toString();
        }
        boolean tried = wallBehind.outcome() == DecayOutcome.CLEARS;
        return other.equals(OUTSIDE_FRUSTUM) || !tried ? wallBehind.toString() : "no mark stays";
    }

    /** Those of the other obstacles that are never cleared. */
    public List<String> lastingGhosts() {
        return others.entrySet().stream()
                .filter(other -> other.getValue().outcome() == DecayOutcome.NEVER_CLEARS)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** How bad all this is, for comparing settings. */
    public double faults() {
        return faults(openSpace)
                + faults(wallBehind)
                + lastingGhosts().size()
                + FALSE_MARK * markingNothing.size()
                + BLIND_SOURCE * blind.size();
    }

    private static double faults(Clearing clearing) {
        double seconds = clearing.clearedAfterSeconds().orElse(0);
        return switch (clearing.outcome()) {
            case NEVER_MARKS -> NO_MARK;
            case NEVER_CLEARS -> GHOST;
            case CLEARS -> seconds / (1 + seconds);
        };
    }

    private static boolean isBlind(Block source, @Nullable RangeSensor sensor) {
        MarkingZone zone = MarkingZone.of(source);
        if (sensor instanceof PlanarLidar) {
            double height = Ranging.of(sensor).mount().z();
            return height < zone.low() || height > zone.high() || zone.far() <= zone.near();
        }
        return zone.isEmpty();
    }

    private static void outsideFrustum(
            Block layer, BenchTarget target, Map<String, RangeSensor> known, Map<String, Clearing> others) {
        CostmapSettings unseen = layer.costmap();
        for (Block source : layer.sources("clearing")) {
            unseen = unseen.with(source.key("clearing"), false);
        }
        if (!unseen.equals(layer.costmap())) {
            LiveRun run = new LiveRun(new Block(unseen, layer.layer()), target, known);
            others.put(OUTSIDE_FRUSTUM, run.play(target.block(), false));
        }
    }

    /** Two 2-D lidars look to different sides, so one does not clear for the other. */
    private static void eachLidarAlone(
            Block layer, BenchTarget target, Map<String, RangeSensor> known, Map<String, Clearing> others) {
        for (Block lidar :
                layer.sources("marking").stream().filter(Block::takesScans).toList()) {
            CostmapSettings alone = layer.costmap();
            for (Block other : layer.sources()) {
                if (other.takesScans() && !other.topic().equals(lidar.topic())) {
                    alone = alone.with(other.key("marking"), false).with(other.key("clearing"), false);
                }
            }
            if (!alone.equals(layer.costmap())) {
                others.put(
                        "an obstacle that only " + Text.quote(lidar.name()) + " sees",
                        new LiveRun(new Block(alone, layer.layer()), target, known).play(target.block(), false));
            }
        }
    }

    /** Tries the ranges at which the layer marks but no ray clears. */
    private static void beyondRays(
            Block layer, BenchTarget target, Map<String, RangeSensor> known, Map<String, Clearing> others) {
        MarkingZone marks = MarkingZone.hull(layer).orElse(MarkingZone.shared(layer));
        List<Block> clearing = layer.sources("clearing");
        double raysFrom = clearing.stream()
                .mapToDouble(s -> s.number("raytrace_min_range"))
                .min()
                .orElse(0);
        double raysTo = clearing.stream()
                .mapToDouble(s -> s.number("raytrace_max_range"))
                .max()
                .orElse(FARTHEST);
        double nearest = Math.max(marks.near(), BenchTarget.pastFootprint(layer.costmap()) - target.sensorAhead());
        // A window reaches farthest in its corners. The target stays straight ahead, in a window that is wide enough.
        double corner = Math.sqrt(2) * StudiedLayer.halfWindow(layer.costmap());
        Block wide = new Block(layer.costmap().with("rolling_window", false), layer.layer());
        double farthest = Math.min(marks.far(), corner - target.sensorAhead());
        double[][] gaps = {{nearest, raysFrom}, {raysTo, Math.min(FARTHEST, Math.min(farthest, raysTo + 1))}};
        for (double[] gap : gaps) {
            if (gap[1] - gap[0] > layer.costmap().number("resolution")) {
                BenchTarget there = target.atRange((gap[0] + gap[1]) / 2);
                others.put(
                        "an obstacle " + Text.measured(there.range()) + " m from the sensor",
                        new LiveRun(wide, there, known).play(there.block(), true));
            }
        }
    }
}
