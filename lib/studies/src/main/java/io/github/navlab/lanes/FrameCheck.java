package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.FrameFit.Basis;
import io.github.navlab.lanes.FrameFit.Verdict;
import io.github.navlab.lanes.frames.FrameGuess;
import io.github.navlab.lanes.frames.FrameSearch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes a level's {@link FrameFit}: it tries the usual mistakes, then searches, and words what it finds. */
final class FrameCheck {
    private static final int SAMPLE = 240;

    /** The frame is doubted when this share of the sample is farther from the lanes than the lane distance. */
    private static final double MISSING_SHARE = 0.15;

    /** Metres. A smaller lane distance counts as this one. */
    private static final double SMALLEST_MISS = 0.1;

    /** Different places that a usual mistake needs, and that a search needs. */
    private static final int FEWEST_FOR_MISTAKE = 3;

    static final int FEWEST_FOR_SEARCH = 6;

    /** Unless this share misses, a search needs twice the places: a few that partly fit can always be turned to fit better. */
    private static final double NEARLY_ALL = 0.75;

    /** A graph that is this many times too large may be in pixels. */
    private static final double PIXEL_SCALE = 2;

    private final NavLevel level;
    private final PlacedLog log;
    private final List<Point> sample;
    private final String poses;

    private FrameCheck(NavLevel level, PlacedLog log) {
        this.level = level;
        this.log = log;
        sample = log.sample(level.name(), SAMPLE);
        poses = "The poses on " + Text.quote(level.name());
    }

    /** {@code mistakes} are by context, for the robots that stood at one place. */
    static FrameFit of(NavLevel level, PlacedLog log, Map<Integer, FrameMistake.Match> mistakes) {
        FrameCheck check = new FrameCheck(level, log);
        List<Integer> here = IntStream.range(0, log.contexts.size())
                .filter(track -> log.contexts.get(track).levelName().equals(level.name()))
                .boxed()
                .toList();
        Optional<FrameFit> onePose = mistakes.entrySet().stream()
                .filter(entry -> log.contexts.get(entry.getKey()).levelName().equals(level.name()))
                .min(Comparator.comparing(entry -> entry.getValue().charger() == null))
                .map(entry -> check.fromOnePose(log.contexts.get(entry.getKey()).robot(), entry.getValue()));
        if (onePose.isPresent() && mistakes.keySet().containsAll(here)) {
            return onePose.get();
        }
        FrameFit whole = check.fromSample();
        return whole.isMismatch() ? whole : onePose.orElse(whole);
    }

    private FrameFit fromOnePose(String robot, FrameMistake.Match match) {
        return fit(
                List.of(match.mistake().repair()),
                Basis.ONE_POSE,
                new Verdict(
                        "The pose " + (robot.isEmpty() ? "" : "of " + robot + " ")
                                + "is in another frame, probably because "
                                + match.mistake().cause() + ".",
                        match.mistake().advice(),
                        match.evidence()));
    }

    private FrameFit fromSample() {
        double reach = Math.max(SMALLEST_MISS, log.laneDistance());
        long missing = sample.stream()
                .filter(point -> level.nearestLane(point.x(), point.y(), reach) == null)
                .count();
        if (missing <= MISSING_SHARE * sample.size() || level.corridors().isEmpty()) {
            return fit(List.of(), Basis.POSES_FIT, new Verdict(poses + " give no reason to doubt the frame.", ""));
        }
        FrameSearch search = new FrameSearch(level.lines(), sample);
        long places = sample.stream()
                .map(point -> List.of(Math.round(point.x() / PlacedLog.STAY), Math.round(point.y() / PlacedLog.STAY)))
                .distinct()
                .count();
        boolean enough = places >= (missing > NEARLY_ALL * sample.size() ? FEWEST_FOR_SEARCH : 2 * FEWEST_FOR_SEARCH);
        // A straight drive fits any long lane, so one that approaches the graph may be just where it seems.
        boolean showsFrame = enough && !(search.isStraight() && search.approachesGraph());
        List<FrameMistake> usual = new ArrayList<>(FrameMistake.on(level, log.fleet, log.log.frame()));
        if (showsFrame) {
            usual.add(new FrameMistake(
                    FrameGuess.Y_NEGATED,
                    "their y axis is negated",
                    "Negate y in the adapter. reference_coordinates cannot express a mirror image."));
        }
        for (FrameMistake mistake : usual) {
            if (places >= FEWEST_FOR_MISTAKE && search.fits(mistake.repair())) {
                return fit(
                        List.of(mistake.repair()),
                        Basis.POSES_MISS,
                        new Verdict(
                                poses + " are in another frame, because " + mistake.cause() + ".",
                                mistake.advice(),
                                change("The change", mistake.repair(), search)));
            }
        }
        if (showsFrame) {
            return searched(search);
        }
        if (2 * missing <= sample.size()) {
            return fit(
                    List.of(),
                    Basis.POSES_FIT,
                    new Verdict(poses + " mostly fit the graph, so the frame looks right.", ""));
        }
        return fit(
                List.of(),
                Basis.POSES_MISS,
                new Verdict(
                        poses + (enough ? " lie along one line" : " are at too few places")
                                + ", so the data cannot decide between an offset and a wrong frame.",
                        log.holdsOnlyFailures() ? "" : "To check the frame, log a drive that turns two corners."));
    }

    private FrameFit searched(FrameSearch search) {
        List<FrameGuess> all = search.solutions();
        if (all.isEmpty()) {
            return fit(
                    all,
                    Basis.POSES_MISS,
                    new Verdict(
                            "No wrong frame was found: no rotation, shift or mirror fits the poses on "
                                    + Text.quote(level.name())
                                    + " better"
                                    + (level.corridors().size() > FrameSearch.MOST_CORRIDORS
                                            ? ", though only the longest lanes were tried."
                                            : "."),
                            ""));
        }
        // A symmetric site gives every fit a mirrored twin, and a mirror is the rarer fault.
        FrameGuess simplest = all.get(0);
        List<FrameGuess> solutions = all.stream()
                .filter(guess -> guess.mirrored() == simplest.mirrored())
                .toList();
        if (solutions.size() > 1) {
            return fit(
                    solutions,
                    Basis.POSES_MISS,
                    new Verdict(
                            poses + " are in another frame, but the data cannot decide which: "
                                    + (search.isStraight()
                                            ? "they lie along one line."
                                            : "at least " + solutions.size() + " changes fit about as well."),
                            "Log a longer drive, through a part of the graph that has a shape of its own.",
                            change("The smallest change found", simplest, search)));
        }
        List<String> evidence = new ArrayList<>(List.of(change("The change", simplest, search)));
        if (all.size() > 1) {
            evidence.add(
                    "A mirror image fits as well, so this assumes that the robot's y axis points to the left of its x axis.");
        }
        return fit(solutions, Basis.POSES_MISS, decided(simplest, evidence));
    }

    private String change(String subject, FrameGuess guess, FrameSearch search) {
        double reach = Math.max(
                Words.reach(sample.stream()),
                Words.reach(waypoints().map(guess.similarity().inverse()::apply)));
        return subject + " from the log to the graph is: " + (guess.mirrored() ? "negate y, then " : "")
                + Words.transform(guess.similarity(), reach) + ". With it, the median distance from a lane falls from "
                + Words.metres(search.medianDistance(FrameGuess.NONE)) + " to "
                + Words.metres(search.medianDistance(guess)) + ".";
    }

    private Verdict decided(FrameGuess guess, List<String> evidence) {
        String finding = poses + " are in another frame than the graph.";
        if (guess.mirrored()) {
            return new Verdict(
                    finding,
                    "Negate y in the adapter first. The poses are a mirror image, which reference_coordinates cannot express.",
                    List.of(),
                    evidence);
        }
        if (guess.scale() > PIXEL_SCALE && GraphChecks.pixelEvidence(level).isPresent()) {
            return new Verdict(
                    finding,
                    "The graph is " + Text.measured(guess.scale())
                            + " times too large, so it is probably in pixels. Add a measurement to the building file, and generate the graph again.",
                    List.of(),
                    evidence);
        }
        return inTheConfigsLayout(finding, guess, evidence);
    }

    /** The corrected transform, in the form in which this fleet's adapter reads it. */
    private Verdict inTheConfigsLayout(String finding, FrameGuess guess, List<String> evidence) {
        Optional<Similarity> present = log.fleet.transform(level.name());
        Similarity toRobot =
                present.orElse(Similarity.IDENTITY).times(guess.similarity().inverse());
        double reach = Words.reach(waypoints());
        // Adapters stop without their block of reference coordinates, so the block stays and gets new points.
        Optional<ReferenceFit> pairs = log.fleet.references().stream()
                .filter(fit -> present.equals(Optional.of(fit.transform()))
                        && fit.rmfPoints().stream().distinct().count() > 1)
                .findFirst();
        boolean isShared =
                present.isPresent() && !log.fleet.content.transforms().containsKey(level.name());
        if (isShared
                && log.contexts.stream()
                        .anyMatch(other ->
                                other.level() != null && !other.levelName().equals(level.name()))) {
            return new Verdict(
                    finding,
                    "The fleet config has one transform for all levels, so a change would move the other levels too. If they fit,"
                            + " move this level's map or graph instead. If all are off alike, select one level to get the new values.",
                    List.of(),
                    evidence);
        }
        if (isShared && log.fleet.references().isEmpty()) {
            return ofOffset(finding, toRobot, reach, evidence);
        }
        if (pairs.isPresent()) {
            return new Verdict(
                    finding,
                    "In the reference coordinates"
                            + (pairs.get().level().isEmpty() ? ", which hold for every level" : " of this level")
                            + ", keep the 'rmf' points, and replace the robot's points with these. They are fitted to the log, so confirm them on the site:",
                    pairs.get().rmfPoints().stream()
                            .map(toRobot::apply)
                            .map(point -> Text.format("- [%.6f, %.6f]", point.x(), point.y()))
                            .toList(),
                    evidence);
        }
        if (!log.settings.retries()
                || log.fleet.content.adapter() != FleetConfig.Adapter.EASY_FULL_CONTROL
                || isShared) {
            return new Verdict(
                    finding,
                    "Measure this level's reference_coordinates. From Open-RMF to the robot, they should give "
                            + Words.transform(toRobot, reach) + ".",
                    List.of(),
                    evidence);
        }
        return new Verdict(
                finding,
                "Put this transform, which goes from the graph to the robot, in the fleet config"
                        + (present.isPresent() ? ", in place of the level's present transform" : "")
                        + ". It is fitted to the log, so confirm it at a few measured points:",
                List.of(
                        "rmf_fleet:",
                        "  transforms:",
                        "    " + Words.yamlKey(level.name()) + ": " + Words.transformYaml(toRobot, reach)),
                evidence);
    }

    /** The fleet manager of rmf_demos subtracts an offset from each goal, and can neither turn nor scale. */
    private Verdict ofOffset(String finding, Similarity toRobot, double reach, List<String> evidence) {
        Point shift = toRobot.apply(new Point(0, 0));
        return waypoints().allMatch(point -> toRobot.apply(point).distanceTo(point.plus(shift)) < 0.001)
                ? new Verdict(
                        finding,
                        "Replace the offset in the fleet manager's reference_coordinates. It is fitted to the log, so confirm it at a few measured points:",
                        List.of(Text.format("offset: [%.4f, %.4f]", 0 - shift.x(), 0 - shift.y())),
                        evidence)
                : new Verdict(
                        finding,
                        "The fleet manager's offset cannot turn or scale, so move the robot's map or the graph. From Open-RMF to the robot, the change is now "
                                + Words.transform(toRobot, reach) + ".",
                        List.of(),
                        evidence);
    }

    private Stream<Point> waypoints() {
        return level.waypoints().stream().map(Waypoint::position);
    }

    private FrameFit fit(List<FrameGuess> solutions, Basis basis, Verdict words) {
        return new FrameFit(level, sample, log.inputs(), solutions, basis, words);
    }
}
