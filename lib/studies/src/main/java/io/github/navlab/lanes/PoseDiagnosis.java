package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.lanes.logs.LoggedPoses;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One position explained: its cause, the answers to the three questions, and what would change them. */
public final class PoseDiagnosis extends Result {
    private static final int CORRIDORS_SHOWN = 3;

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
        boolean missed = cause.isOffLanes() && probe.placedAbove >= settings.laneDistance();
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

    /** Where the pose is, and what becomes of a robot there. */
    @Override
    public String finding() {
        return wording().finding();
    }

    @Override
    public List<Path> inputs() {
        return reported == null ? graph.inputs() : inputsOf(graph, reported.fleet);
    }

    @Override
    public Summary summary() {
        return wording().summary(command, reported == null ? position : reported.position);
    }

    private PoseWording wording() {
        return new PoseWording(this, levelName, probe, mistake);
    }
}
