package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A {@link PoseDiagnosis} in words. */
final class PoseWording {
    /** Metres. Below this, only rounding decides on which side of a limit a pose is. */
    private static final double ROUNDING = 1e-9;

    private final PoseDiagnosis pose;
    private final NavGraph graph;
    private final String levelName;
    private final @Nullable NavLevel level;
    private final Point position;
    private final MergeSettings settings;
    private final PoseCause cause;
    private final LocationUpdate update;
    private final Probe probe;
    private final FrameMistake.@Nullable Match mistake;

    /** The probe has measured the pose. */
    PoseWording(PoseDiagnosis pose, String levelName, Probe probe, FrameMistake.@Nullable Match mistake) {
        this.pose = pose;
        this.levelName = levelName;
        this.probe = probe;
        this.mistake = mistake;
        graph = pose.graph();
        level = pose.level().orElse(null);
        position = pose.position();
        settings = pose.settings();
        cause = pose.cause();
        update = pose.update();
    }

    String finding() {
        return Words.placeAsGiven(position) + " on " + Text.quote(levelName) + " " + reason() + "."
                + (pose.isAcrossWall() && mistake == null ? " A wall lies between the pose and that lane." : "")
                + outcome();
    }

    private String outcome() {
        if (update.status() == LocationUpdate.Status.LOST) {
            return " A robot there is lost.";
        } else if (update.placedByRetry()) {
            return " Only a retry places a robot there, and Open-RMF logs nothing.";
        }
        return cause.isOffLanes() && update.status() == LocationUpdate.Status.LOCATED
                ? " Open-RMF still places a robot there."
                : "";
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
                Waypoint waypoint = graph.waypoints().get(pose.starts().get(0).waypoint());
                yield "is on " + waypoint + ": it is " + Words.metres(waypoint.distanceTo(x, y)) + " away, inside "
                        + (waypoint.hasRadius() ? "the merge_radius" : "the waypoint distance");
            }
            case CLOSED_LANE -> "is only on closed lanes: " + Words.list(eligible);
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
                    + (!pose.eligible().orElseThrow().lanes().isEmpty()
                            ? ", which is exactly the lane distance. The lane is eligible, but Open-RMF needs a smaller distance"
                            : ", and the lane distance is " + Words.given(settings.laneDistance()));
        }
        double along = lane.along(x, y);
        return "is past the end of " + lane + ", " + distance + " from " + (along < 0 ? lane.entry() : lane.exit())
                + (Math.max(-along, along - lane.length()) < ROUNDING
                        ? ". It is exactly beside that end, and only Open-RMF's rounding puts it outside"
                        : "");
    }

    /** {@code reported} is the position before the fleet's transform. */
    Summary summary(NavCommand command, Point reported) {
        Summary summary = new Summary(finding());
        List<MergeChange> changes = pose.changes();
        advise(summary, changes.stream().filter(this::isAdvisable).toList());
        if (!reported.equals(position)) {
            summary.line("The position was given as " + Words.placeAsGiven(reported)
                    + ", and the fleet's transform moved it."
                    + (mistake == null ? " If it was in Open-RMF's frame, add withFrame(PoseLog.Frame.RMF)." : ""));
        }
        summary.line("How Open-RMF decides, with " + settings
                        + (command.equals(NavCommand.idle()) ? "" : ", " + command) + ":")
                .row(
                        "1. What is near enough?",
                        pose.eligible().map(Eligibility::toString).orElse("Nothing."))
                .row(
                        "2. Where can a plan start?",
                        pose.starts().isEmpty()
                                ? "Nowhere, at the first try."
                                : Words.sentence(Words.starts(pose.starts())))
                .row("3. What does the adapter do?", update);
        return details(summary.thenDetails(), changes);
    }

    private boolean isAdvisable(MergeChange change) {
        return change.value() < ChangeFinder.TOO_FAR || cause == PoseCause.AMBIGUOUS;
    }

    private void advise(Summary summary, List<MergeChange> changes) {
        if (level == null) {
            summary.advise(Words.unknownLevel(
                    graph,
                    levelName,
                    other -> !other.planStarts(position, settings).isEmpty()));
        } else if (mistake != null) {
            summary.advise(mistake.mistake().advice()).line(mistake.evidence());
        } else if (cause == PoseCause.CLOSED_LANE) {
            summary.advise(
                    "Reopen a lane or move the robot. A wider distance would only start its plan on another lane.");
        } else if (cause.isOffLanes() && level.distanceTo(position) >= ChangeFinder.TOO_FAR) {
            summary.advise(LogWording.CHECK_PLACE).advise(LogWording.DO_NOT_WIDEN);
        } else if (cause.isOffLanes() && !pose.starts().isEmpty() && update.status() == LocationUpdate.Status.LOCATED) {
            summary.advise(
                    pose.isAcrossWall()
                            ? "Check the robot's localisation: its plan starts through the wall."
                            : "No setting has to change.");
        } else if (!changes.isEmpty()) {
            if (pose.isAcrossWall()) {
                summary.advise(
                        "Check the robot's localisation first. A wider distance starts its plan through the wall.");
            }
            summary.advise((cause == PoseCause.AMBIGUOUS
                            ? "To leave only one lane there"
                            : "To place the robot at the first try")
                    + (changes.size() == 1 ? ":" : ", make one of these changes:"));
            changes.forEach(change -> summary.advise("- " + change.brief()));
        } else if (cause == PoseCause.AMBIGUOUS) {
            summary.advise(
                    "No lane distance leaves only one lane there. Move the lanes apart, or keep the robot nearer to its own.");
        }
    }

    private Summary details(Summary summary, List<MergeChange> changes) {
        for (MergeChange change : changes) {
            if (isAdvisable(change)) {
                summary.line(change.instruction() + " " + change.effect());
                change.sideEffects().forEach(effect -> summary.line("- " + effect));
            } else {
                summary.line(change.setting() + " would have to be " + Words.above(change.value())
                        + ", which is too wide to advise.");
            }
        }
        summary.line("In Open-RMF's and navlab's own terms:")
                .row("compute_plan_starts", Words.list(pose.starts()))
                .row("the adapter's starts", Words.list(update.starts()))
                .row("cause", cause);
        List<LaneProjection> nearest = pose.nearestLanes();
        if (!nearest.isEmpty()) {
            summary.line("The nearest lanes. The factor u is 0 at a lane's entry, and 1 at its exit:")
                    .row("lane", "entry", "exit", "factor u", "to its line", "to the lane");
        }
        for (LaneProjection near : nearest) {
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
}
