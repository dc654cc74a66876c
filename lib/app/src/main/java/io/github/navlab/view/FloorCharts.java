package io.github.navlab.view;

import static io.github.navlab.view.FloorPlan.around;
import static io.github.navlab.view.FloorPlan.blank;
import static io.github.navlab.view.FloorPlan.bounds;
import static io.github.navlab.view.FloorPlan.floor;
import static io.github.navlab.view.FloorPlan.lanes;
import static io.github.navlab.view.Presentation.finding;

import io.github.navlab.geometry.Point;
import io.github.navlab.lanes.CaptureZones;
import io.github.navlab.lanes.FrameFit;
import io.github.navlab.lanes.GraphAudit;
import io.github.navlab.lanes.GraphFinding;
import io.github.navlab.lanes.Hotspot;
import io.github.navlab.lanes.LaneProjection;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.PoseCause;
import io.github.navlab.lanes.PoseDiagnosis;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Views from above of a navigation graph, its capture zones and poses. {@code plot} shows one level; these, the others. */
public final class FloorCharts {

    private static final int MOST_LEVELS = 12;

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
        return lanes(blank(level.toString(), level), level, MergeSettings.defaults(), bounds(level));
    }

    static Figure zones(CaptureZones zones) {
        return floor(zones.toString(), zones, bounds(zones.level()));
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
        Figure chart = floor(pose.finding(), level.zones(pose.settings()), view).size(780, 440);
        for (LaneProjection one : near.subList(0, Math.min(1, near.size()))) {
            Point foot = one.lane().segment().nearestTo(at);
            chart.pen(Palette.INK)
                    .dashed("to the nearest lane", new double[] {at.x(), foot.x()}, new double[] {at.y(), foot.y()});
        }
        return chart.marks("pose", Palette.RED, List.of(at), 11).window(view);
    }

    static Figure poses(LogDiagnosis log, NavLevel level) {
        String title = log.frames().size() > 1
                ? "Level " + level.name() + " of a log that is " + log.finding()
                : log.finding();
        return scatter(floor(title, level.zones(log.settings()), bounds(level)), log, level, 4);
    }

    static Figure worstPlace(LogDiagnosis log) {
        NavLevel level = mainLevel(log);
        Optional<Hotspot> worst = log.hotspots().stream()
                .filter(spot -> spot.level().equals(level.name()))
                .findFirst();
        Point centre =
                worst.map(Hotspot::centre).orElse(log.position(log.sweep().lastLost()));
        String title = worst.map(spot -> "The worst place: " + spot)
                .orElse("No place on a known level has a fault; this is the pose that is hardest to place");
        Rectangle2D view = around(centre, Math.max(3, 4 * log.settings().laneDistance()));
        return scatter(floor(title, level.zones(log.settings()), view).size(780, 440), log, level, 6)
                .window(view);
    }

    static Figure frame(FrameFit fit) {
        List<Point> corrected =
                fit.isMismatch() ? fit.sample().stream().map(fit::corrected).toList() : List.of();
        return lanes(Figure.map(finding(fit)), fit.level(), MergeSettings.defaults(), bounds(fit.level()))
                .marks("as reported", Palette.RED, fit.sample(), 5)
                .marks(fit.isDecided() ? "in the graph's frame" : "one of the fits", Palette.BLUE, corrected, 5);
    }

    static Figure findings(GraphAudit audit, NavLevel level) {
        Figure chart = floor(
                (audit.graph().levels().size() > 1 ? "Level " + level.name() + ". " : "") + audit.finding(),
                level.zones(audit.settings()),
                bounds(level));
        List<GraphFinding.Kind> gravestLast = Arrays.stream(GraphFinding.Kind.values())
                .sorted(Comparator.reverseOrder())
                .toList();
        for (GraphFinding.Kind kind : gravestLast) {
            Color colour = switch (kind) {
                case DISCONNECTED -> Palette.RED;
                case LOOKS_JOINED -> Palette.PURPLE;
                case PARALLEL_LANES -> Palette.ORANGE;
                case ZERO_LENGTH_LANE -> Palette.GREEN;
                default -> Palette.BLUE;
            };
            List<Point> places = audit.findings(kind).stream()
                    .filter(one -> one.level().equals(level.name()))
                    .flatMap(one -> one.place().stream())
                    .toList();
            chart.marks(kind.toString(), colour, places, kind == GraphFinding.Kind.BLIND_WEDGE ? 6 : 9);
        }
        return chart;
    }

    /** Faults come last, so that they lie on top. Poses on an unknown level are drawn where their numbers put them. */
    private static Figure scatter(Figure chart, LogDiagnosis log, NavLevel level, double diameter) {
        Map<PoseCause, IntArrayList> members =
                new TreeMap<>(Comparator.comparing(PoseCause::isFault).thenComparing(Comparator.naturalOrder()));
        for (int i = 0; i < log.log().size(); i++) {
            if (log.cause(i) == PoseCause.UNKNOWN_MAP || log.level(i).equals(level.name())) {
                members.computeIfAbsent(log.cause(i), cause -> new IntArrayList())
                        .add(i);
            }
        }
        members.forEach((cause, poses) -> chart.pen(colour(cause))
                .dots(
                        cause.toString(),
                        poses.intStream().mapToDouble(i -> log.position(i).x()).toArray(),
                        poses.intStream().mapToDouble(i -> log.position(i).y()).toArray(),
                        (log.log().size() < 50 ? 8 : diameter) - (cause.isFault() ? -1 : 1)));
        return chart;
    }

    private static Color colour(PoseCause cause) {
        return switch (cause) {
            case ON_LANE -> Palette.BLUE;
            case ON_WAYPOINT -> Palette.GREEN;
            case AMBIGUOUS -> Palette.ORANGE;
            case LATERAL_OFFSET -> Palette.RED;
            case BEYOND_ENDPOINT -> Palette.PURPLE;
            case CLOSED_LANE -> Palette.INK;
            case UNKNOWN_MAP, FRAME_MISMATCH -> Palette.GREY;
        };
    }
}
