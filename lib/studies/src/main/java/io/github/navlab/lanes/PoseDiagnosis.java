package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.logs.LoggedPoses;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One position explained: its cause, the answers to the three questions, and what would change them. */
public final class PoseDiagnosis extends Result {
    private static final int CORRIDORS_SHOWN = 3;

    /** Metres. Below this, only rounding decides on which side of a limit a pose is. */
    private static final double ROUNDING = 1e-9;

    /** A position as a fleet's robot gave it. */
    record Reported(FleetConfig fleet, String robot, Point position, PoseLog.Frame frame) {
        Point inRmfFrame(String level) {
            return frame == PoseLog.Frame.RMF
                    ? position
                    : fleet.transform(level)
                            .map(toRobot -> toRobot.inverse().apply(position))
                            .orElse(position);
        }
    }

    private final NavGraph graph;
    private final String levelName;
    private final @Nullable NavLevel level;
    private final Point position;
    private final MergeSettings settings;
    private final NavCommand command;
    private final @Nullable Reported reported;
    private final Probe probe;
    private final PoseCause cause;
    private final FrameMistake.@Nullable Match mistake;

    PoseDiagnosis(
            NavGraph graph,
            String levelName,
            Point position,
            MergeSettings settings,
            NavCommand command,
            @Nullable Reported reported) {
        settings.requireLanesOf(graph);
        if (!LoggedPoses.isWithinLimit(position.x(), position.y())) {
            throw new InputException(LoggedPoses.beyondLimit());
        }
        this.graph = graph;
        this.levelName = levelName;
        this.position = position;
        this.settings = settings;
        this.command = command;
        level = graph.findLevel(levelName).orElse(null);
        this.reported = reported;
        probe = new Probe(level, settings, settings.laneDistance());
        cause = probe.measure(position.x(), position.y());
        boolean missed = (cause == PoseCause.LATERAL_OFFSET || cause == PoseCause.BEYOND_ENDPOINT)
                && probe.placedAbove >= settings.laneDistance();
        mistake = missed && level != null && reported != null
                ? FrameMistake.explaining(
                                position,
                                level,
                                settings,
                                new FrameMistake.Source(reported.fleet, reported.robot, reported.frame),
                                probe.distance >= Math.min(ChangeFinder.TOO_FAR, settings.widestTry()))
                        .orElse(null)
                : null;
    }

    /** The same position during a command, which changes only {@link #update}. */
    public PoseDiagnosis during(NavCommand newCommand) {
        return new PoseDiagnosis(graph, levelName, position, settings, newCommand, reported);
    }

    /** The same numbers, taken to be in this frame. That matters only after {@link FleetConfig#locate}. */
    public PoseDiagnosis withFrame(PoseLog.Frame frame) {
        if (reported == null) {
            return this;
        }
        Reported other = new Reported(reported.fleet, reported.robot, reported.position, frame);
        return new PoseDiagnosis(graph, levelName, other.inRmfFrame(levelName), settings, command, other);
    }

    /** It is {@code frame_mismatch} only after {@link FleetConfig#locate}, and then rests on this one pose. */
    public PoseCause cause() {
        return mistake == null ? cause : PoseCause.FRAME_MISMATCH;
    }

    /** Metres to the nearest lane or waypoint; empty on an unknown level. */
    public OptionalDouble distance() {
        return level == null ? OptionalDouble.empty() : OptionalDouble.of(level.distanceTo(position));
    }

    /** Whether a wall of the building, or of an occupancy map, lies between the position and its nearest lane. */
    public boolean isAcrossWall() {
        return probe.isAcrossWall(position);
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

    /** For each setting that can place the pose, or make it unambiguous, the smallest change that does. There is none for a pose in another frame, or 2 m or more from the graph. */
    public List<MergeChange> changes() {
        return level == null || mistake != null ? List.of() : new ChangeFinder(level, position, settings).find();
    }

    @Override
    public String finding() {
        return Words.placeAsGiven(position) + " on " + Text.quote(levelName) + " " + reason() + "."
                + (isAcrossWall() && mistake == null ? " A wall lies between the pose and that lane." : "");
    }

    private String reason() {
        if (level == null) {
            return "is on no level of the graph, so no distance can place it";
        }
        if (mistake != null) {
            return "is " + Words.metres(level.distanceTo(position)) + " from the graph, probably because "
                    + mistake.mistake().cause();
        }
        double x = position.x();
        double y = position.y();
        List<Lane> eligible = level.lanesNear(new Segment(position, position), settings.laneDistance()).stream()
                .filter(lane -> lane.isBeside(x, y) && lane.across(x, y) < settings.laneDistance())
                .filter(lane -> cause == PoseCause.CLOSED_LANE || !settings.isClosed(lane))
                .sorted(Comparator.comparingDouble(lane -> Math.rint(lane.across(x, y) / ROUNDING)))
                .toList();
        return switch (cause) {
            case ON_WAYPOINT -> {
                Waypoint waypoint = graph.waypoints().get(starts().get(0).waypoint());
                yield "is on " + waypoint + ": it is " + Words.metres(waypoint.distanceTo(x, y)) + " away, inside "
                        + (waypoint.hasRadius() ? "the merge_radius" : "the waypoint distance");
            }
            case CLOSED_LANE -> "is on closed lanes only, so distance is not the cause: " + Words.list(eligible);
            case AMBIGUOUS ->
                "is on two lanes that share no waypoint: "
                        + eligible.stream()
                                .flatMap(one -> eligible.stream()
                                        .filter(other -> !one.sharesWaypointWith(other))
                                        .map(other -> one + " and " + other))
                                .findFirst()
                                .orElseThrow();
            case ON_LANE ->
                "is on " + eligible.get(0) + ", " + Words.metres(eligible.get(0).across(x, y))
                        + " from its centre line";
            default ->
                probe.nearest == null
                        ? "is " + Words.metres(level.distanceTo(position))
                                + " from a waypoint, on a level without lanes"
                        : miss(probe.nearest);
        };
    }

    /** Speaks of the lane that the cause was taken from, by the name of its corridor's first lane if that agrees. */
    private String miss(Lane nearest) {
        double x = position.x();
        double y = position.y();
        Lane lane = graph.reverseOf(nearest)
                .filter(back -> back.index() < nearest.index() && back.isBeside(x, y) == nearest.isBeside(x, y))
                .orElse(nearest);
        String distance = Words.metres(probe.distance);
        if (lane.length() == 0) {
            return "is " + distance + " from " + lane + ", which has length zero, so no pose can be on it";
        }
        if (cause == PoseCause.LATERAL_OFFSET) {
            return "is " + distance + " to the side of " + lane
                    + (!eligible().orElseThrow().lanes().isEmpty()
                            ? ", exactly the lane distance. Open-RMF needs less, although geometry counts the limit as eligible"
                            : ", and the lane distance is " + Words.given(settings.laneDistance()));
        }
        double along = lane.along(x, y);
        return "lies past the end of " + lane + ", " + distance + " from " + (along < 0 ? lane.entry() : lane.exit())
                + (Math.max(-along, along - lane.length()) < ROUNDING
                        ? ". It is level with that end, so only rounding in Open-RMF's arithmetic puts it outside"
                        : "");
    }

    @Override
    public List<Path> inputs() {
        return reported == null ? graph.inputs() : inputsOf(graph, reported.fleet);
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(finding());
        Map<Boolean, List<MergeChange>> bySize = changes().stream()
                .collect(Collectors.partitioningBy(
                        change -> change.value() < ChangeFinder.TOO_FAR || cause == PoseCause.AMBIGUOUS));
        advise(summary, Objects.requireNonNull(bySize.get(true)));
        if (reported != null && !reported.position.equals(position)) {
            summary.line("The fleet's transform took the position from " + reported.position
                    + (mistake == null
                            ? ". If it was in Open-RMF's frame already, add withFrame(PoseLog.Frame.RMF)."
                            : "."));
        }
        summary.line("With " + settings + ":")
                .row("1. Geometry", eligible().map(Eligibility::toString).orElse("Nothing is eligible."))
                .row(
                        "2. compute_plan_starts",
                        starts().isEmpty() ? "No start." : "Starts: " + Words.list(starts()) + ".")
                .row(settings.retries() ? "3. EasyFullControl, " + command : "3. The adapter", update())
                .row("Cause", cause())
                .thenDetails();
        Objects.requireNonNull(bySize.get(false)).forEach(change -> summary.line("Too wide to advise: " + change));
        if (!nearestLanes().isEmpty()) {
            summary.row("nearest", "entry", "exit", "factor u", "to its line", "to the lane");
        }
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
        return summary;
    }

    private void advise(Summary summary, List<MergeChange> changes) {
        if (level == null) {
            List<String> fitting = graph.levels().stream()
                    .filter(other -> !other.planStarts(position, settings).isEmpty())
                    .map(other -> Text.quote(other.name()))
                    .toList();
            summary.advise(graph.noSuchLevel(levelName)
                    + (fitting.isEmpty() ? "" : " The same position is on the graph on " + Words.list(fitting) + "."));
        } else if (mistake != null) {
            summary.advise(mistake.mistake().advice()).line(mistake.evidence());
        } else if (cause == PoseCause.CLOSED_LANE) {
            summary.advise(
                    "Reopen a lane or move the robot. A wider distance would only start its plan on another lane.");
        } else if (cause.isFault()
                && cause != PoseCause.AMBIGUOUS
                && level.distanceTo(position) >= ChangeFinder.TOO_FAR) {
            summary.advise(LogWording.TOO_FAR);
        } else if (!changes.isEmpty()) {
            summary.advise(
                    isAcrossWall()
                            ? "Check the robot's localisation first. These changes would start its plan through the wall:"
                            : "The smallest change of each setting that helps, and what else it does:");
            changes.forEach(change -> summary.advise("- " + change));
        }
    }
}
