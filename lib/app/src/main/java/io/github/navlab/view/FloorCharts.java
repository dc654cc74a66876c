package io.github.navlab.view;

import static io.github.navlab.view.FloorPlan.around;
import static io.github.navlab.view.FloorPlan.bounds;
import static io.github.navlab.view.FloorPlan.ground;
import static io.github.navlab.view.FloorPlan.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.CaptureZones;
import io.github.navlab.lanes.FrameFit;
import io.github.navlab.lanes.GraphAudit;
import io.github.navlab.lanes.GraphFinding;
import io.github.navlab.lanes.Hotspot;
import io.github.navlab.lanes.LaneProjection;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.OffGraphStretch;
import io.github.navlab.lanes.PoseCause;
import io.github.navlab.lanes.PoseDiagnosis;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Views from above of a navigation graph, its capture zones and poses. {@code plot} shows one level; these, the others. */
public final class FloorCharts {

    private static final int MOST_LEVELS = 12;
    private static final int INCIDENTS_MARKED = 5;

    private FloorCharts() {}

    /** The floor chart of each level of the log but the one that {@code plot} shows, up to twelve. */
    public static List<Figure> ofOtherLevels(LogDiagnosis log) {
        return log.frames().stream()
                .map(FrameFit::level)
                .filter(level -> !level.name().equals(mainLevel(log).name()))
                .limit(MOST_LEVELS)
                .map(level -> poses(log, level))
                .toList();
    }

    /** The chart of each level of the graph but the one that {@code plot} shows, up to twelve. */
    public static List<Figure> ofOtherLevels(GraphAudit audit) {
        return audit.graph().levels().stream()
                .filter(level -> !level.name().equals(mainLevel(audit).name()))
                .limit(MOST_LEVELS)
                .map(level -> findings(audit, level))
                .toList();
    }

    static NavLevel mainLevel(LogDiagnosis log) {
        return Stream.of(
                        log.incidents().stream()
                                .filter(one -> one.distance().isPresent())
                                .map(one -> log.graph().level(one.level().orElseThrow())),
                        log.frames().stream().filter(FrameFit::isMismatch).map(FrameFit::level),
                        log.hotspots().stream().map(spot -> log.graph().level(spot.level())),
                        log.frames().stream().map(FrameFit::level),
                        log.graph().levels().stream())
                .flatMap(Function.identity())
                .findFirst()
                .orElseThrow();
    }

    static NavLevel mainLevel(GraphAudit audit) {
        return audit.problems().stream()
                .filter(one -> one.place().isPresent())
                .findFirst()
                .map(one -> audit.graph().level(one.level()))
                .orElse(audit.graph().levels().get(0));
    }

    static Figure graph(NavLevel level) {
        return lanes(ground(level.finding(), level, bounds(level)), level, MergeSettings.defaults(), bounds(level));
    }

    static Figure zones(CaptureZones zones) {
        Rectangle2D view = bounds(zones.level());
        return lanes(ground(zones.finding(), zones, view), zones.level(), zones.settings(), view);
    }

    static Figure pose(PoseDiagnosis pose) {
        NavLevel level = pose.level().orElse(pose.graph().levels().get(0));
        Point at = pose.position();
        List<LaneProjection> near = pose.nearestLanes();
        double reach = Math.max(
                1.2,
                Math.max(
                        3 * pose.settings().laneDistance(),
                        near.isEmpty() ? 10 : 1.5 * near.get(0).distance()));
        Rectangle2D view = bounds(level).createIntersection(around(at, reach));
        view = view.isEmpty() ? around(at, reach) : view.createUnion(around(at, 0.3 * reach));
        Figure chart =
                ground(pose.finding(), level.zones(pose.settings()), view).size(780, 440);
        for (LaneProjection one : near.subList(0, Math.min(1, near.size()))) {
            Point foot = one.lane().segment().nearestTo(at);
            chart.pen(Palette.INK)
                    .dashed("to the nearest lane", new double[] {at.x(), foot.x()}, new double[] {at.y(), foot.y()});
        }
        return lanes(chart.marks("pose", Palette.RED, List.of(at), 11), level, pose.settings(), view)
                .window(view);
    }

    static Figure poses(LogDiagnosis log, NavLevel level) {
        List<OffGraphStretch> incidents =
                incidentsOn(log, level).limit(INCIDENTS_MARKED).toList();
        Rectangle2D view = incidents.stream()
                .map(one -> around(one.place().orElseThrow(), 1))
                .reduce(bounds(level), Rectangle2D::createUnion);
        String title = level.name().equals(mainLevel(log).name())
                ? headline(log)
                : "Level " + level.name() + " has "
                        + Text.count(incidentsOn(log, level).count(), "incident");
        Figure chart = scatter(ground(title, level.zones(inUse(log)), view), log, level, 4);
        return marked(lanes(chart, level, inUse(log), view), incidents);
    }

    /** The robots of the log may have a lane distance of their own. */
    private static MergeSettings inUse(LogDiagnosis log) {
        return log.settings().withLaneDistance(log.sweep().laneDistance());
    }

    /** The finding, without the times and coordinates that the charts show. */
    private static String headline(LogDiagnosis log) {
        return log.incidents().stream()
                .findFirst()
                .map(one -> brief(one, " was lost"))
                .orElse(log.finding());
    }

    private static String brief(OffGraphStretch stretch, String what) {
        double seconds = stretch.seconds().orElse(0);
        return (stretch.robot().isEmpty() ? "A robot" : stretch.robot())
                + what
                + (seconds > 0 ? " for " + Text.measured(seconds) + " s" : "")
                + (stretch.distance().isPresent()
                        ? ", " + Text.measured(stretch.distance().getAsDouble()) + " m from the graph"
                        : "")
                + (stretch.place().isEmpty()
                        ? ", but the log does not say where"
                        : stretch.isAcrossWall()
                                ? ", across a wall"
                                : stretch.cause()
                                        .filter(cause ->
                                                cause != PoseCause.LATERAL_OFFSET && cause != PoseCause.BEYOND_ENDPOINT)
                                        .map(cause -> ", " + cause.words())
                                        .orElse(""));
    }

    /** The wrong frame, or else a close view of the longest incident, of the longest retry or of the most faults. */
    static Figure detail(LogDiagnosis log) {
        NavLevel level = mainLevel(log);
        if (log.frames().stream().anyMatch(FrameFit::isMismatch)) {
            return frame(log.frames().get(0));
        }
        Optional<OffGraphStretch> incident = incidentsOn(log, level).findFirst();
        Optional<OffGraphStretch> longest = incident.or(() -> log.savedByRetry().stream()
                .filter(one -> one.level().orElseThrow().equals(level.name()))
                .findFirst());
        Optional<Hotspot> worst = log.hotspots().stream()
                .filter(spot -> spot.level().equals(level.name()))
                .findFirst();
        if (log.log().size() == 0) {
            return graph(level).title("The log gives no position, so only the graph can be shown");
        }
        Point centre = longest.flatMap(OffGraphStretch::place)
                .or(() -> worst.map(Hotspot::centre))
                .orElse(log.position(log.sweep().lastLost()));
        String title = longest.map(
                        one -> brief(one, incident.isPresent() ? " was lost" : " was placed only by a retry"))
                .or(() -> worst.map(spot -> "The most faults: " + spot))
                .orElse("No place on a known level has a fault; this is the pose that is hardest to place");
        Rectangle2D view = around(centre, Math.max(1.5, 2 * inUse(log).laneDistance()) + level.distanceTo(centre));
        Figure chart = scatter(ground(title, level.zones(inUse(log)), view).size(780, 500), log, level, 6);
        return marked(lanes(chart, level, inUse(log), view), incident.stream().toList())
                .window(view);
    }

    private static Stream<OffGraphStretch> incidentsOn(LogDiagnosis log, NavLevel level) {
        return log.incidents().stream().filter(one -> one.level().equals(Optional.of(level.name())));
    }

    /** Names the robot at each incident's place, unless a longer incident's name is there already. */
    private static Figure marked(Figure chart, List<OffGraphStretch> incidents) {
        List<Point> places = new ArrayList<>();
        for (OffGraphStretch incident : incidents) {
            Point place = incident.place().orElseThrow();
            if (places.stream().allMatch(other -> other.distanceTo(place) > 2)) {
                double seconds = incident.seconds().orElse(0);
                chart.label(
                        (incident.robot() + " lost").strip()
                                + (seconds > 0 ? " for " + Text.measured(seconds) + " s" : ""),
                        place);
            }
            places.add(place);
        }
        return chart.marks("lost", Palette.RED, places, 11);
    }

    static Figure frame(FrameFit fit) {
        List<Point> corrected =
                fit.isMismatch() ? fit.sample().stream().map(fit::corrected).toList() : List.of();
        double diameter = fit.sample().size() < 50 ? 10 : 5;
        Rectangle2D view = fit.sample().stream()
                .map(point -> around(point, 0.2))
                .reduce(bounds(fit.level()), Rectangle2D::createUnion);
        Figure chart = ground(fit.finding(), fit.level(), view)
                .marks("as reported", Palette.RED, fit.sample(), diameter)
                .marks(fit.isDecided() ? "in the graph's frame" : "one of the fits", Palette.BLUE, corrected, diameter);
        return lanes(chart, fit.level(), MergeSettings.defaults(), view);
    }

    static Figure findings(GraphAudit audit, NavLevel level) {
        Figure chart = ground(
                (audit.graph().levels().size() > 1 ? "Level " + level.name() + ". " : "") + audit.finding(),
                level.zones(audit.settings()),
                bounds(level));
        List<GraphFinding.Kind> gravestLast = Arrays.stream(GraphFinding.Kind.values())
                .sorted(Comparator.reverseOrder())
                .toList();
        for (GraphFinding.Kind kind : gravestLast) {
            Color colour = switch (kind) {
                case DISCONNECTED, NO_CHARGER -> Palette.RED;
                case LOOKS_JOINED -> Palette.PURPLE;
                case PARALLEL_LANES -> Palette.ORANGE;
                case ZERO_LENGTH_LANE -> Palette.GREEN;
                default -> Palette.BLUE;
            };
            List<Point> places = audit.findings(kind).stream()
                    .filter(one -> one.level().equals(level.name()))
                    .flatMap(one -> one.place().stream())
                    .toList();
            chart.marks(kind.words(), colour, places, kind == GraphFinding.Kind.BLIND_WEDGE ? 9 : 12);
        }
        return lanes(chart, level, audit.settings(), bounds(level));
    }

    /** What the adapter makes of a pose. Later ones lie on top. */
    private enum Outcome {
        PLACED("placed at the first try", Palette.SKY),
        AMBIGUOUS("on two lanes", Palette.PURPLE),
        RETRIED("placed by a retry", Palette.ORANGE),
        LOST("lost", Palette.RED);

        final String words;

        @SuppressWarnings("ImmutableEnumChecker") // No method changes a Color.
        final Color colour;

        Outcome(String words, Color colour) {
            this.words = words;
            this.colour = colour;
        }

        static Outcome of(LogDiagnosis log, int pose) {
            return log.isLost(pose)
                    ? LOST
                    : log.placedByRetry(pose) ? RETRIED : log.cause(pose) == PoseCause.AMBIGUOUS ? AMBIGUOUS : PLACED;
        }
    }

    /** Poses on an unknown level are drawn where their numbers put them. */
    private static Figure scatter(Figure chart, LogDiagnosis log, NavLevel level, double diameter) {
        Map<Outcome, IntArrayList> members = new EnumMap<>(Outcome.class);
        for (int i = 0; i < log.log().size(); i++) {
            if (log.cause(i) == PoseCause.UNKNOWN_MAP || log.level(i).equals(level.name())) {
                members.computeIfAbsent(Outcome.of(log, i), any -> new IntArrayList())
                        .add(i);
            }
        }
        members.forEach((outcome, poses) -> chart.pen(outcome.colour)
                .dots(
                        outcome.words,
                        poses.intStream().mapToDouble(i -> log.position(i).x()).toArray(),
                        poses.intStream().mapToDouble(i -> log.position(i).y()).toArray(),
                        log.log().size() < 50 ? 8 : diameter));
        return chart;
    }
}
