package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The incident report of a {@link LogDiagnosis}, in words. */
final class LogWording {
    static final String NO_POSITION = "The log gives no position.";
    static final String TOO_FAR =
            "Do not widen a threshold to reach this place. Check the robot's localisation and the fleet's transform. If the robot should be there, add a lane.";
    static final int ROWS_IN_DETAILS = 20;

    private static final int ROWS_SHOWN = 3;

    /** A level of another name is suggested if this share of a sample is on its lanes. */
    private static final double FITTING_SHARE = 0.8;

    private static final int LEVEL_SAMPLE = 100;

    private final LogDiagnosis log;
    private final JudgedLog judged;
    private final PlacedLog placed;
    private final LogShares shares;

    LogWording(LogDiagnosis log, JudgedLog judged) {
        this.log = log;
        this.judged = judged;
        placed = judged.placed;
        shares = judged.shares;
    }

    String finding() {
        if (!log.incidents().isEmpty()) {
            OffGraphStretch longest = log.incidents().get(0);
            return name(longest)
                    + (longest.isRefusal() ? " was lost at start-up, and the adapter refused it" : " was lost")
                    + whenAndWhere(longest) + ". " + why(longest);
        }
        Optional<FrameFit> mismatch =
                log.frames().stream().filter(FrameFit::isMismatch).findFirst();
        String distance = " at a lane distance of " + Words.given(placed.settings.laneDistance()) + ".";
        if (mismatch.isPresent()) {
            return "No robot was lost, but the frame is wrong. "
                    + mismatch.get().finding();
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
                        .map(place -> (when.isEmpty() ? "" : ",") + " at " + Words.place(place) + " on "
                                + Text.quote(stretch.level().orElseThrow()))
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
                    case UNKNOWN_MAP -> "The graph has no level of that name.";
                    case CLOSED_LANE -> "It was on a closed lane.";
                    case LATERAL_OFFSET -> "It was to the side of its nearest lane" + wall;
                    case BEYOND_ENDPOINT -> "It was past the end of its nearest lane" + wall;
                    case FRAME_MISMATCH -> frameOf(incident).finding();
                    case ON_LANE, ON_WAYPOINT, AMBIGUOUS ->
                        "It was on a lane, but a strict lane, a lift or a stacked waypoint ruled out every start.";
                })
                .orElse("This graph and these settings do not explain why.");
    }

    private FrameFit frameOf(OffGraphStretch incident) {
        return log.frames().stream()
                .filter(fit -> fit.level().name().equals(incident.level().orElseThrow()))
                .findFirst()
                .orElseThrow();
    }

    Summary summary() {
        String finding = finding();
        Summary summary = new Summary(finding);
        log.incidents().stream().findFirst().flatMap(this::remedy).ifPresent(summary::advise);
        log.sharesByRobot().stream()
                .map(LogShares::level)
                .distinct()
                .filter(level -> placed.graph.findLevel(level).isEmpty())
                .limit(ROWS_SHOWN)
                .forEach(level -> summary.advise(unknownLevel(level)));
        FrameFit inFinding = log.incidents().isEmpty()
                ? log.frames().stream().filter(FrameFit::isMismatch).findFirst().orElse(null)
                : log.incidents().stream()
                        .limit(1)
                        .filter(one -> one.cause().equals(Optional.of(PoseCause.FRAME_MISMATCH)))
                        .map(this::frameOf)
                        .findFirst()
                        .orElse(null);
        // Levels that are undecided all get the same advice, so the first speaks for them.
        Stream.concat(
                        log.frames().stream().filter(FrameFit::isMismatch),
                        log.frames().stream()
                                .filter(frame ->
                                        frame.posesMiss() && !frame.isMismatch() && !placed.holdsOnlyFailures())
                                .limit(1))
                .forEach(frame -> frame.addTo(summary, !frame.equals(inFinding)));
        LaneDistanceAdvice advice = log.advice();
        boolean mismatch = log.frames().stream().anyMatch(FrameFit::isMismatch);
        boolean advised = advice.isChange()
                || (!placed.holdsOnlyFailures()
                        && (advice.laneDistance().isPresent()
                                || (!mismatch && shares.poses(PoseCause.UNKNOWN_MAP) == 0)));
        if (advised) {
            advice.addAdvice(summary.advise(advice.finding()));
        }
        if (log.incidents().size() > 1) {
            table(summary, "Incidents", log.incidents(), ROWS_SHOWN);
        }
        if (placed.holdsOnlyFailures()) {
            describeAdapter(summary);
        } else if (!mismatch || advice.laneDistance().isPresent()) {
            table(
                    summary,
                    "Stretches that only a retry saved, for which Open-RMF logs nothing",
                    log.savedByRetry(),
                    ROWS_SHOWN);
            summary.line("At " + Words.given(placed.settings.laneDistance()) + ", " + shares + "."
                    + (shares.acrossWall() > 0
                            ? " For " + Words.percent(shares.acrossWall())
                                    + ", a wall lies between the robot and its nearest lane."
                            : ""));
            if (advised) {
                advice.addOutliers(summary, ROWS_SHOWN);
            }
        }
        return details(summary.thenDetails());
    }

    private Optional<String> remedy(OffGraphStretch incident) {
        if (incident.place().isEmpty()) {
            return Optional.of(
                    "To see where, give the robot's own poses. Or call set_debug_positions(true) on its update handle, and the adapter logs them.");
        }

        return incident.cause().map(cause -> switch (cause) {
            case CLOSED_LANE -> "Close a lane only when no robot is on it.";
            case LATERAL_OFFSET, BEYOND_ENDPOINT ->
                incident.distance().orElseThrow() >= ChangeFinder.TOO_FAR || incident.isAcrossWall() ? TOO_FAR : null;
            default -> null;
        });
    }

    private void describeAdapter(Summary summary) {
        placed.contexts.stream()
                .map(PlacedLog.Context::settings)
                .filter(settings -> !settings.retries())
                .findFirst()
                .ifPresent(older -> summary.line(
                        "'has diverged' and 'Unable to compute a StartSet' come from code that is older than EasyFullControl. They are judged with "
                                + older + "."));
        long disputed = IntStream.range(0, shares.poses())
                .filter(pose -> judged.is(pose, JudgedLog.DISPUTED) && !judged.isInAnotherFrame(pose))
                .count();
        if (disputed > 0) {
            summary.line(
                    "This graph and these settings do place " + disputed + " of the "
                            + Text.count(shares.poses(), "logged pose")
                            + ". So the adapter had another graph, closed lanes or a smaller lane distance. Give those for a closer answer.");
        }
        if (shares.poses() > 0) {
            summary.line(
                    "An adapter logs only the poses that it could not place, so this log says nothing about the rest of the travel.");
        }
    }

    /** Adds the first few stretches under a heading, if there are any. */
    static Summary table(Summary summary, String heading, List<OffGraphStretch> stretches, int most) {
        if (!stretches.isEmpty()) {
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
        if (log.incidents().size() > ROWS_SHOWN) {
            table(
                    summary,
                    "More incidents",
                    log.incidents().subList(ROWS_SHOWN, log.incidents().size()),
                    ROWS_IN_DETAILS);
        }
        if (log.advice().outliers().size() > ROWS_SHOWN) {
            log.advice().addOutliers(summary, ROWS_IN_DETAILS);
        }
        if (shares.poses() == 0) {
            return summary;
        }
        summary.line("The poses by cause:").row("where", "cause", "poses", "share of travel");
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
                            "saved by a retry",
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
        List<String> fitting = placed.graph.levels().stream()
                .filter(level -> points.stream()
                                .filter(point -> !level.planStarts(
                                                placed.asIfOn(level.name(), name, point), placed.settings)
                                        .isEmpty())
                                .count()
                        > FITTING_SHARE * points.size())
                .map(level -> Text.quote(level.name()))
                .toList();
        return placed.graph.noSuchLevel(name)
                + (fitting.isEmpty()
                        ? ""
                        : " The same poses are on the graph on " + Words.list(fitting)
                                + ", so only the name is wrong.");
    }
}
