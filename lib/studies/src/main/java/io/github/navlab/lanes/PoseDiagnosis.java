package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One position explained: its cause, the answers to the three questions, and what would change them. */
public final class PoseDiagnosis extends Result {
    private static final int CORRIDORS_SHOWN = 3;

    private final NavGraph graph;
    private final String levelName;
    private final @Nullable NavLevel level;
    private final Point position;
    private final MergeSettings settings;
    private final NavCommand command;
    private final PoseCause cause;

    PoseDiagnosis(NavGraph graph, String levelName, Point position, MergeSettings settings, NavCommand command) {
        settings.requireLanesOf(graph);
        if (!GraphBuilder.isOrdinary(position.x(), position.y())) {
            throw new InputException(GraphBuilder.BEYOND_LIMIT);
        }
        this.graph = graph;
        this.levelName = levelName;
        this.position = position;
        this.settings = settings;
        this.command = command;
        level = graph.findLevel(levelName).orElse(null);
        cause = new Probe(level, settings, settings.laneDistance()).measure(position.x(), position.y());
    }

    /** The same position during a command, which changes only {@link #update}. */
    public PoseDiagnosis during(NavCommand newCommand) {
        return new PoseDiagnosis(graph, levelName, position, settings, newCommand);
    }

    public PoseCause cause() {
        return cause;
    }

    public NavGraph graph() {
        return graph;
    }

    /** Empty if the graph has no level of the reported name. */
    public Optional<NavLevel> level() {
        return Optional.ofNullable(level);
    }

    public Point position() {
        return position;
    }

    public MergeSettings settings() {
        return settings;
    }

    /** The three nearest corridors as segments, nearest first, each by its first lane. */
    public List<LaneProjection> nearestLanes() {
        return level().stream()
                .flatMap(found -> found.corridors().stream())
                .map(lane -> lane.project(position))
                .sorted(Comparator.comparingDouble(LaneProjection::distance).thenComparing(one -> !one.isInside()))
                .limit(CORRIDORS_SHOWN)
                .toList();
    }

    /** Question 1: what geometry admits. Empty on an unknown level. */
    public Optional<Eligibility> eligible() {
        return level().map(found -> found.eligible(position, settings));
    }

    /** Question 2: what one {@code compute_plan_starts} returns. */
    public List<PlanStart> starts() {
        return graph.planStarts(levelName, position, settings);
    }

    /** Question 3: what EasyFullControl selects, with no command unless one was given to {@link #during}. */
    public LocationUpdate update() {
        return graph.update(levelName, position, settings, command);
    }

    /** For each setting that can place the pose, or make it unambiguous, the smallest change that does. */
    public List<MergeChange> changes() {
        return level == null ? List.of() : new ChangeFinder(level, position, settings).find();
    }

    /** The cause in one sentence. */
    @Override
    public String finding() {
        return cause + ": " + position + " on " + Text.quote(levelName) + " " + reason() + ".";
    }

    private String reason() {
        if (level == null) {
            return "is on no level of the graph, so no distance can place it";
        }
        double x = position.x();
        double y = position.y();
        List<Lane> eligible = level.lanesNear(new Segment(position, position), settings.laneDistance()).stream()
                .filter(lane -> lane.isBeside(x, y) && lane.across(x, y) < settings.laneDistance())
                .filter(lane -> cause == PoseCause.CLOSED_LANE || !settings.isClosed(lane))
                .sorted(Comparator.comparingDouble(lane -> Math.rint(1e9 * lane.across(x, y))))
                .toList();
        return switch (cause) {
            case ON_WAYPOINT -> {
                Waypoint waypoint = graph.waypoints().get(starts().get(0).waypoint());
                yield "is " + Words.metres(waypoint.distanceTo(x, y)) + " from " + waypoint + ", inside "
                        + (waypoint.hasRadius() ? "its merge_radius" : "the waypoint distance");
            }
            case CLOSED_LANE -> "is on closed lanes only, so distance is not the cause: " + Words.list(eligible);
            case AMBIGUOUS ->
                "is on lanes that share no waypoint: "
                        + eligible.stream()
                                .flatMap(one -> eligible.stream()
                                        .filter(other -> !one.sharesWaypointWith(other))
                                        .map(other -> one + " and " + other))
                                .findFirst()
                                .orElseThrow();
            case ON_LANE -> "is " + Words.metres(eligible.get(0).across(x, y)) + " from " + eligible.get(0);
            default -> nearestLanes().stream().findFirst().map(this::miss).orElse("is on a level without lanes");
        };
    }

    private String miss(LaneProjection nearest) {
        Lane lane = nearest.lane();
        return cause == PoseCause.LATERAL_OFFSET
                ? "is " + Words.metres(nearest.distance()) + " to the side of " + lane + ", and the lane distance is "
                        + Words.metres(settings.laneDistance())
                : nearest.isInside()
                        ? "is nearest to a lane of length zero"
                        : "lies past the end of " + lane + ", " + Words.metres(nearest.distance()) + " from "
                                + (nearest.factor() < 0 ? lane.entry() : lane.exit());
    }

    @Override
    public List<Path> inputs() {
        return graph.inputs();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(finding());
        if (level == null) {
            List<String> fitting = graph.levels().stream()
                    .filter(other -> !other.planStarts(position, settings).isEmpty())
                    .map(other -> Text.quote(other.name()))
                    .toList();
            summary.line(graph.noSuchLevel(levelName)
                    + (fitting.isEmpty() ? "" : " The same position is on the graph on " + Words.list(fitting) + "."));
        } else if (!nearestLanes().isEmpty()) {
            summary.row("nearest", "entry", "exit", "factor u", "to its line", "to the lane");
            for (LaneProjection near : nearestLanes()) {
                Lane lane = near.lane();
                summary.row(
                        lane,
                        Words.place(lane.entry().position()),
                        Words.place(lane.exit().position()),
                        Math.rint(near.factor() * 1e6) / 1e6,
                        Words.metres(near.distanceToLine()),
                        Words.metres(near.distance()));
            }
        }
        summary.line("With " + settings + ":")
                .row("1. Geometry", eligible().map(Eligibility::toString).orElse("Nothing is eligible."))
                .row(
                        "2. compute_plan_starts",
                        starts().isEmpty() ? "No start." : "Starts: " + Words.list(starts()) + ".")
                .row("3. EasyFullControl, " + command, update());
        List<MergeChange> changes = changes();
        if (!changes.isEmpty()) {
            summary.line("The smallest change of each setting that can help, and what else it does:");
            changes.forEach(change -> summary.line("- " + change));
        } else if (cause == PoseCause.CLOSED_LANE) {
            summary.line(
                    "Reopen a lane or move the robot. A wider distance could only start it somewhere that it is not.");
        }
        return summary;
    }
}
