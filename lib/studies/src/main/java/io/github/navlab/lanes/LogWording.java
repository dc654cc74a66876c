package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The incident report of a {@link LogDiagnosis}, in words. */
final class LogWording {
    static final String NO_POSITION = "The log gives no position.";
    static final String CHECK_PLACE =
            "Check the robot's localisation and the fleet's transform. If the robot should be there, add a lane.";
    static final String DO_NOT_WIDEN = "Do not widen the lane distance to reach that place.";
    static final int ROWS_IN_DETAILS = 20;

    private static final int ROWS_SHOWN = 3;
    private static final String RETRIES = "Stretches that only a retry placed (Open-RMF logs nothing)";

    /** A level of another name is suggested if this share of a sample is on its lanes. */
    private static final double FITTING_SHARE = 0.8;

    private static final int LEVEL_SAMPLE = 100;

    /** A robot that is lost for more than this share of its travel may have a frame of its own. */
    private static final double MOSTLY = 0.5;

    private final LogDiagnosis log;
    private final JudgedLog judged;
    private final PlacedLog placed;
    private final LogShares shares;

    /** Without an incident, the longest stretch that a retry should not have placed. */
    private final Optional<OffGraphStretch> hiddenByRetry;

    LogWording(LogDiagnosis log, JudgedLog judged) {
        this.log = log;
        this.judged = judged;
        placed = judged.placed;
        shares = judged.shares;
        hiddenByRetry = log.incidents().isEmpty()
                ? log.savedByRetry().stream()
                        .limit(ROWS_IN_DETAILS)
                        .filter(OffGraphStretch::isTooFar)
                        .findFirst()
                : Optional.empty();
    }

    String finding() {
        if (!log.incidents().isEmpty()) {
            OffGraphStretch longest = log.incidents().get(0);
            return name(longest) + (longest.isRefusal() ? " was refused at start-up. It was lost" : " was lost")
                    + whenAndWhere(longest) + ". " + why(longest);
        }
        Optional<FrameFit> mismatch =
                log.frames().stream().filter(FrameFit::isMismatch).findFirst();
        String distance = " at " + placed.laneDistancesInWords() + ".";
        if (mismatch.isPresent()) {
            return "No robot was lost, but the frame is wrong. "
                    + mismatch.get().finding();
        } else if (hiddenByRetry.isPresent()) {
            OffGraphStretch hidden = hiddenByRetry.get();
            return name(hidden) + " was off the graph" + whenAndWhere(hidden) + ". " + why(hidden)
                    + " A retry hides this, so Open-RMF reports no lost robot.";
        } else if (!log.savedByRetry().isEmpty()) {
            return "No robot was lost, but only a retry placed " + Words.percent(shares.placedByRetry())
                    + " of the travel" + distance;
        } else if (shares.poses(PoseCause.AMBIGUOUS) > 0) {
            return "No robot was lost, but " + Words.percent(shares.share(PoseCause.AMBIGUOUS))
                    + " of the travel is on two lanes at once" + distance;
        }
        return "No robot was lost. Every pose is placed" + (shares.lost() > 0 ? "" : " at the first try") + distance;
    }

    private static String name(OffGraphStretch stretch) {
        return stretch.robot().isEmpty() ? "A robot" : Text.oneLine(stretch.robot());
    }

    /** As far as the log tells: " for 60 s from 100 s, at (1, 2) on 'L1', 3.9 m from the graph". */
    static String whenAndWhere(OffGraphStretch stretch) {
        double seconds = stretch.seconds().orElse(0);
        String when = seconds > 0
                ? " for " + (stretch.isOver() ? "" : "at least ") + Words.duration(seconds) + " from "
                        + Words.time(stretch.start().orElseThrow())
                : stretch.start().isPresent()
                        ? " at " + Words.time(stretch.start().getAsDouble())
                        : stretch.end().isPresent()
                                ? " until " + Words.time(stretch.end().getAsDouble())
                                : stretch.poses() > 1 ? " for " + Text.count(stretch.poses(), "pose") : "";
        return when
                + stretch.place()
                        .map(place -> (when.isEmpty() ? "" : ",") + " at " + Words.place(place))
                        .orElse("")
                + stretch.level()
                        .filter(level -> !level.isEmpty())
                        .map(level -> " on " + Text.quote(level))
                        .orElse("")
                + (stretch.distance().isPresent()
                        ? ", " + Words.metres(stretch.distance().getAsDouble()) + " from the graph"
                        : "");
    }

    private String why(OffGraphStretch incident) {
        if (incident.place().isEmpty()) {
            return (incident.isOver() && incident.start().isPresent()
                            ? "It was found at " + Words.time(incident.end().orElse(Double.NaN)) + ". "
                            : "")
                    + "The log does not say where.";
        }
        String wall = incident.isAcrossWall() ? ", with a wall in between." : ".";
        return incident.cause()
                .map(cause -> switch (cause) {
                    case UNKNOWN_MAP ->
                        incident.level().orElseThrow().isEmpty()
                                ? "It reported no level name."
                                : "The graph has no level of that name.";
                    case CLOSED_LANE -> "It was on a closed lane.";
                    case LATERAL_OFFSET -> "It was to the side of its nearest lane" + wall;
                    case BEYOND_ENDPOINT -> "It was past the end of its nearest lane" + wall;
                    case FRAME_MISMATCH -> frameOf(incident).finding();
                    case ON_LANE, ON_WAYPOINT, AMBIGUOUS ->
                        strictLane(incident)
                                .map(lane -> "It was on " + lane
                                        + ", which is strict: a robot may enter it only from its start.")
                                .orElse("It was on a lane, but a lift or a stacked waypoint ruled out every start.");
                })
                .orElseGet(() -> "That is within the adapter's lane distance of "
                        + Words.given(placed.context(incident.farthestPose().orElseThrow())
                                .settings()
                                .laneDistance()) + ", so it should not have been lost.");
    }

    private Optional<Lane> strictLane(OffGraphStretch incident) {
        if (incident.farthestPose().isEmpty()
                || incident.cause().filter(cause -> !cause.isOffLanes()).isEmpty()) {
            return Optional.empty();
        }
        int pose = incident.farthestPose().orElseThrow();
        return log.starts(pose).stream()
                .flatMapToInt(start -> start.lane().stream())
                .mapToObj(placed.graph.lanes()::get)
                .filter(placed.context(pose).settings()::isStrict)
                .findFirst();
    }

    private FrameFit frameOf(OffGraphStretch incident) {
        return log.frames().stream()
                .filter(fit -> fit.level().name().equals(incident.level().orElseThrow()))
                .findFirst()
                .orElseThrow();
    }

    Summary summary() {
        Summary summary = new Summary(finding());
        log.incidents().stream().limit(1).forEach(longest -> remedies(longest).forEach(summary::advise));
        hiddenByRetry.ifPresent(hidden -> summary.advise(CHECK_PLACE));
        log.sharesByRobot().stream()
                .map(LogShares::level)
                .distinct()
                .filter(level -> placed.graph.findLevel(level).isEmpty())
                .limit(ROWS_SHOWN)
                .forEach(level -> summary.advise(unknownLevel(level)));
        describeFrames(summary);
        LaneDistanceAdvice advice = log.advice();
        boolean mismatch = log.frames().stream().anyMatch(FrameFit::isMismatch);
        boolean hasDistance = advice.laneDistance().isPresent();
        boolean tooFar = log.incidents().stream().limit(1).anyMatch(OffGraphStretch::isTooFar);
        if (placed.holdsOnlyFailures()
                ? advice.isChange() || (advice.isDisputed() && !tooFar)
                : hasDistance || (!mismatch && shares.poses(PoseCause.UNKNOWN_MAP) == 0)) {
            advice.addAdvice(summary.advise(advice.finding()));
        } else if (tooFar) {
            summary.advise(DO_NOT_WIDEN);
        } else if (!mismatch && log.incidents().stream().anyMatch(OffGraphStretch::isTooFar)) {
            summary.advise(advice.finding()).advise(CHECK_PLACE);
        }
        if (log.incidents().size() > 1) {
            table(summary, "Incidents", log.incidents(), ROWS_SHOWN);
        }
        boolean withShares = !placed.holdsOnlyFailures() && (!mismatch || hasDistance);
        if (withShares) {
            describeShares(summary);
        } else if (placed.holdsOnlyFailures()) {
            describeAdapter(summary);
        }
        // Without a new distance, the outliers repeat the tables above.
        int outliersShown = withShares && advice.isChange() ? ROWS_SHOWN : 0;
        table(summary, advice.outlierHeading(), advice.outliers(), outliersShown)
                .thenDetails();
        rest(summary, "More incidents", log.incidents(), ROWS_SHOWN);
        rest(
                summary,
                withShares ? "More stretches that only a retry placed" : RETRIES,
                log.savedByRetry(),
                withShares ? ROWS_SHOWN : 0);
        rest(summary, outliersShown > 0 ? "More outliers" : advice.outlierHeading(), advice.outliers(), outliersShown);
        return details(summary);
    }

    private List<String> remedies(OffGraphStretch incident) {
        if (incident.place().isEmpty()) {
            return List.of(
                    "To see where, give a log of the robot's poses or of /fleet_states.",
                    "Or call set_debug_positions(true) on the robot's update handle, and the adapter logs its position.");
        }
        if (incident.cause().equals(Optional.of(PoseCause.CLOSED_LANE))) {
            return List.of("Close a lane only when no robot is on it.");
        } else if (strictLane(incident).isPresent()) {
            return List.of(
                    "Do not let a robot stop or replan on a strict lane, or remove this lane from strict_lanes.",
                    "Each pose is judged as if its robot were idle, and the adapters of Humble, Iron and Jazzy ignore strict_lanes. So check the adapter's log for this incident.");
        } else if (!incident.isTooFar()) {
            return List.of();
        }
        return incident.isRefusal() ? List.of(CHECK_PLACE, untriedTransform(incident)) : List.of(CHECK_PLACE);
    }

    /** For a refused robot that no usual mistake explains. */
    private String untriedTransform(OffGraphStretch refusal) {
        if (placed.fleet.transform(refusal.level().orElseThrow()).isPresent()) {
            return "Check the reference points too: a skipped, doubled or reversed transform does not put this pose on the graph.";
        }
        return placed.fleet.inputs().isEmpty()
                ? "Give the fleet config too, and navlab tries the usual mistakes with its transform."
                : "navlab found no transform for this level in the fleet config. Add one if the robot has its own map.";
    }

    private void describeFrames(Summary summary) {
        FrameFit inFinding = log.incidents().isEmpty()
                ? log.frames().stream().filter(FrameFit::isMismatch).findFirst().orElse(null)
                : log.incidents().stream()
                        .limit(1)
                        .filter(one -> one.cause().equals(Optional.of(PoseCause.FRAME_MISMATCH)))
                        .map(this::frameOf)
                        .findFirst()
                        .orElse(null);
        log.frames().stream()
                .filter(FrameFit::isMismatch)
                .forEach(frame -> frame.addTo(summary, !frame.equals(inFinding)));
        if (placed.holdsOnlyFailures()) {
            return;
        }
        if (log.cause() == PoseCause.FRAME_MISMATCH
                && placed.log.robots().size() < placed.fleet.robots().size()) {
            summary.advise(
                    "A transform moves every robot of the fleet. If the other robots fit the graph, fix the map or the localisation of "
                            + (placed.log.robots().size() == 1 ? "this robot" : "these robots") + " instead.");
        }
        Optional<LogShares> stray = strayRobot();
        if (stray.isPresent()) {
            summary.advise(Text.oneLine(stray.get().robot())
                    + " misses the graph, but other robots fit it. To check its frame, select it with forRobot(...).");
        } else {
            // Levels that are undecided all get the same advice, so the first speaks for them.
            log.frames().stream()
                    .filter(frame -> frame.posesMiss() && !frame.isMismatch())
                    .limit(1)
                    .forEach(frame -> frame.addTo(summary, true));
        }
    }

    /** A robot that drives off the graph on a level that another fits. The search for a frame takes all robots together. */
    private Optional<LogShares> strayRobot() {
        Set<String> levelsThatFit = judged.parts.stream()
                .filter(part -> part.lost() < MOSTLY)
                .map(LogShares::level)
                .collect(Collectors.toSet());
        return IntStream.range(0, judged.parts.size())
                .filter(track -> placed.stays[track] >= FrameCheck.FEWEST_FOR_SEARCH
                        && !judged.isInAnotherFrame(placed.firstPose[track]))
                .mapToObj(judged.parts::get)
                .filter(part -> part.lostAfterRetries() > MOSTLY && levelsThatFit.contains(part.level()))
                .findFirst();
    }

    private void describeShares(Summary summary) {
        table(summary, RETRIES, log.savedByRetry(), ROWS_SHOWN);
        if (shares.lost() > 0 || shares.lostAfterRetries() > 0 || shares.poses(PoseCause.AMBIGUOUS) > 0) {
            summary.line("At "
                    + (placed.laneDistances.length == 1
                            ? Words.given(placed.laneDistance())
                            : "each robot's lane distance")
                    + ", " + shares + "."
                    + (log.incidents().isEmpty()
                            ? ""
                            : " Travel is the distance driven, so standing still hardly counts."));
        }
        if (shares.acrossWall() > 0) {
            summary.line("For " + Words.percent(shares.acrossWall())
                    + " of the travel, a wall lies between the robot and its nearest lane.");
        }
    }

    private void describeAdapter(Summary summary) {
        long disputed = judged.disputed();
        if (disputed > 0) {
            summary.line(
                    "This graph and these settings place "
                            + (disputed == shares.poses()
                                    ? "every logged pose"
                                    : disputed + " of the " + shares.poses() + " logged poses")
                            + (shares.lost() == 1 ? ", but only by a retry" : "")
                            + ". The adapter did not, so check too whether it runs with another graph, closed lanes or a smaller lane distance.");
        }
        placed.contexts.stream()
                .map(PlacedLog.Context::settings)
                .filter(settings -> !settings.retries())
                .findFirst()
                .ifPresent(older -> summary.line(
                                "'has diverged' and 'Unable to compute a StartSet' come from code that is older than EasyFullControl.")
                        .line("Those lines are judged with " + older + "."));
        if (shares.poses() > 0) {
            summary.line(
                    "An adapter logs only the poses that it could not place, so this log says nothing about the rest of the travel.");
        }
    }

    /** Adds the stretches that follow those already {@code shown}. */
    private static void rest(Summary summary, String heading, List<OffGraphStretch> stretches, int shown) {
        table(
                summary,
                heading,
                stretches.subList(Math.min(shown, stretches.size()), stretches.size()),
                ROWS_IN_DETAILS);
    }

    /** Adds the first few stretches under a heading, if there are any. */
    static Summary table(Summary summary, String heading, List<OffGraphStretch> stretches, int most) {
        if (!stretches.isEmpty() && most > 0) {
            summary.line(heading
                            + (stretches.size() > most
                                    ? Text.format(", the longest %d of %,d:", most, stretches.size())
                                    : ":"))
                    .row("robot", "start (s)", "seconds", "level", "place", "near", "from graph", "cause");
        }
        stretches.stream()
                .limit(most)
                .forEach(one -> summary.row(
                        one.robot(),
                        one.start().isPresent() ? Text.coordinate(one.start().getAsDouble()) : "",
                        one.seconds().isPresent()
                                ? Text.measured(Math.rint(1e3 * one.seconds().getAsDouble()) / 1e3)
                                : "",
                        one.level().orElse(""),
                        one.place().map(Words::place).orElse(""),
                        one.landmark(),
                        one.distance().isPresent() ? Words.metres(one.distance().getAsDouble()) : "",
                        one.cause().map(PoseCause::words).orElse("") + (one.isAcrossWall() ? ", across a wall" : "")));
        return summary;
    }

    private Summary details(Summary summary) {
        if (shares.poses() == 0) {
            return summary;
        }
        summary.line("The poses by cause:").row("cause", "name in JSON", "poses", "share of travel");
        Arrays.stream(PoseCause.values())
                .filter(cause -> shares.poses(cause) > 0)
                .forEach(cause ->
                        summary.row(cause.words(), cause, shares.poses(cause), Words.percent(shares.share(cause))));
        summary.line(log.sweep().finding()).lines(log.sweep().proof());
        if (!log.hotspots().isEmpty()) {
            summary.line("Where the faults are:").row("level", "around", "near", "cause", "poses", "share of travel");
        }
        log.hotspots()
                .forEach(spot -> summary.row(
                        spot.level(),
                        Words.place(spot.centre()),
                        spot.landmark(),
                        spot.cause().words(),
                        spot.poses(),
                        Words.percent(spot.share())));
        List<LogShares> parts = log.sharesByRobot();
        if (parts.size() > 1) {
            summary.line("Each robot and level"
                            + (parts.size() > ROWS_IN_DETAILS
                                    ? ", the worst " + ROWS_IN_DETAILS + " of " + parts.size() + ":"
                                    : ":"))
                    .row(
                            "robot",
                            "level",
                            "poses",
                            "missed at the first try",
                            "placed by a retry",
                            "lost",
                            "on two lanes");
            parts.stream()
                    .sorted(Comparator.comparingDouble(part -> -part.lost() - part.share(PoseCause.AMBIGUOUS)))
                    .limit(ROWS_IN_DETAILS)
                    .forEach(part -> summary.row(
                            part.robot(),
                            part.level(),
                            part.poses(),
                            Words.percent(part.lost()),
                            Words.percent(part.placedByRetry()),
                            Words.percent(part.lostAfterRetries()),
                            Words.percent(part.share(PoseCause.AMBIGUOUS))));
        }
        placed.graph.levels().forEach(level -> summary.lines(level.plan().notes()));
        return summary;
    }

    private String unknownLevel(String name) {
        List<Point> points = placed.sample(name, LEVEL_SAMPLE);
        return Words.unknownLevel(
                placed.graph,
                name,
                level -> points.stream()
                                .filter(point -> !level.planStarts(
                                                placed.asIfOn(level.name(), name, point), placed.settings)
                                        .isEmpty())
                                .count()
                        > FITTING_SHARE * points.size());
    }
}
