package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Whether a log's poses on one level are in another frame than the graph, and which change would put them on it. It works
 * on about 240 positions spread over the log, after the fleet's transform if one was applied.
 */
public final class FrameFit extends Result {
    private static final int SAMPLE = 240;
    private static final int FEWEST_PLACES = 6;
    private static final double MISSING_SHARE = 0.15;
    private static final double SMALLEST_MISS = 0.1;

    private final List<Path> inputs;
    private final NavLevel level;
    private final List<Point> sample;
    private final boolean posesMiss;
    private final List<FrameGuess> solutions;
    private final List<String> sentences;

    private FrameFit(
            List<Path> inputs,
            NavLevel level,
            List<Point> sample,
            boolean posesMiss,
            List<FrameGuess> solutions,
            List<String> sentences) {
        this.inputs = inputs;
        this.level = level;
        this.sample = sample;
        this.posesMiss = posesMiss;
        this.solutions = solutions;
        this.sentences = List.copyOf(sentences);
    }

    static FrameFit of(NavLevel level, PlacedLog log) {
        List<Point> sample = log.sample(level.name(), SAMPLE);
        String poses = "The poses on " + Text.quote(level.name());
        double reach = Math.max(SMALLEST_MISS, log.fleet.settings(log.graph).laneDistance());
        long missing = sample.stream()
                .filter(point -> level.nearestLane(point.x(), point.y(), reach) == null)
                .count();
        if (missing <= MISSING_SHARE * sample.size() || level.lanes().stream().allMatch(lane -> lane.length() == 0)) {
            return new FrameFit(
                    log.inputs(),
                    level,
                    sample,
                    false,
                    List.of(),
                    List.of(poses + " give no reason to doubt the frame."));
        }
        FrameSearch search = new FrameSearch(level, sample);
        long places = sample.stream()
                .map(point -> List.of(Math.round(point.x() / PlacedLog.STAY), Math.round(point.y() / PlacedLog.STAY)))
                .distinct()
                .count();
        boolean straight = search.isStraight();
        // A few places of which some already fit can nearly always be turned to fit better.
        boolean enough = places >= (missing > 0.75 * sample.size() ? FEWEST_PLACES : 2 * FEWEST_PLACES);
        boolean telling = enough && !(straight && search.isNearGraph());
        for (Map.Entry<String, FrameGuess> suspect :
                suspects(level, log, telling).entrySet()) {
            if (places >= 3 && search.fits(suspect.getValue())) {
                List<String> text =
                        List.of(poses + " fit the graph " + suspect.getKey(), change(suspect.getValue(), search));
                return new FrameFit(log.inputs(), level, sample, true, List.of(suspect.getValue()), text);
            }
        }
        List<FrameGuess> all = telling ? search.solutions() : List.of();
        // A symmetric site gives every fit a mirrored twin, and a mirror is the rarer fault.
        List<FrameGuess> solutions = all.stream()
                .filter(guess -> guess.mirrored() == all.get(0).mirrored())
                .toList();
        List<String> text = new ArrayList<>();
        if (!telling && 2 * missing > sample.size()) {
            text.add(
                    poses + (enough ? " lie along one line" : " are at too few places")
                            + ", so the data cannot decide between an offset and a wrong frame. Log a drive that turns two corners.");
        } else if (!telling) {
            text.add(poses + " mostly fit the graph, so the frame looks right.");
        } else if (solutions.isEmpty()) {
            text.add("No change of frame was found that fits the poses on " + Text.quote(level.name()) + " better"
                    + (level.corridors().size() > FrameSeeds.MOST_CORRIDORS
                            ? ", though only the longest lanes were tried."
                            : "."));
        } else if (solutions.size() > 1) {
            text.add(poses + " are in another frame, but the data cannot decide which: "
                    + (straight
                            ? "they lie along one line"
                            : "at least " + solutions.size() + " changes fit about as well")
                    + ". Log a longer drive through a part of the graph that is like no other.");
            text.add("The smallest that was found: " + change(solutions.get(0), search));
        } else {
            text.add(poses + " are in another frame.");
            text.add(change(solutions.get(0), search));
            text.add(advice(solutions.get(0), level, log));
            if (all.size() > 1) {
                text.add(
                        "A mirror image fits as well, so this assumes that the robot's y axis points to the left of its x axis.");
            }
        }
        return new FrameFit(log.inputs(), level, sample, true, solutions, text);
    }

    /** The usual mistakes, each with the end of a sentence. One that fits needs no search and little data. */
    private static Map<String, FrameGuess> suspects(NavLevel level, PlacedLog log, boolean telling) {
        Map<String, FrameGuess> suspects = new LinkedHashMap<>();
        // A bad pair has evidence of its own. Where the two frames agree, it also looks like a transform applied twice.
        log.fleet.references().stream()
                .filter(fit -> fit.level().equals(level.name()))
                .forEach(fit -> fit.badPair()
                        .ifPresent(bad -> suspects.put(
                                "once reference pair " + (bad + 1) + " is left out. Measure it again, or remove it.",
                                FrameGuess.of(
                                        fit.without(bad).transform().inverse().times(fit.transform())))));
        log.fleet.transform(level.name()).ifPresent(toRobot -> {
            boolean applied = log.log.frame() == PoseLog.Frame.ROBOT;
            suspects.put(
                    applied
                            ? "without the fleet's transform: they were in Open-RMF's frame already, so it is applied twice."
                            : "once the fleet's transform is undone: it was applied twice, as by both the fleet manager and the adapter.",
                    FrameGuess.of(toRobot));
            suspects.put(
                    applied
                            ? "after the fleet's transform is undone a second time: it was applied twice on the way to the robot's frame."
                            : "after the fleet's transform: the adapter never applied it.",
                    FrameGuess.of(toRobot.inverse()));
            suspects.put(
                    "with the fleet's transform reversed: its 'rmf' and 'robot' sides are swapped.",
                    FrameGuess.of(toRobot.times(toRobot)));
        });
        if (telling) {
            suspects.put(
                    "with y negated. That is a mirror image, which reference_coordinates cannot express, so negate y in the adapter.",
                    FrameGuess.Y_NEGATED);
        }
        return suspects;
    }

    private static String change(FrameGuess guess, FrameSearch search) {
        return "Log to graph: " + (guess.mirrored() ? "negate y, then " : "") + Words.transform(similarity(guess))
                + ". The median distance from a lane falls from "
                + Words.rough(Quantile.of(search.distances(FrameGuess.NONE), 0.5)) + " to "
                + Words.rough(Quantile.of(search.distances(guess), 0.5)) + ".";
    }

    private static String advice(FrameGuess guess, NavLevel level, PlacedLog log) {
        if (guess.mirrored()) {
            return "That is a mirror image, which reference_coordinates cannot express. Negate y in the adapter first.";
        }
        if (guess.scale() > 2 && GraphChecks.pixelEvidence(level).isPresent()) {
            return "The graph is " + Words.rough(guess.scale())
                    + " times too large, as one left in pixels is. Add a measurement to the building file, and generate the graph again.";
        }
        Similarity toRobot = log.fleet
                .transform(level.name())
                .orElse(Similarity.IDENTITY)
                .times(similarity(guess).inverse());
        return "As the fleet's transform, from Open-RMF to robot, that is " + Words.transform(toRobot)
                + ". Confirm it with reference_coordinates.";
    }

    private static Similarity similarity(FrameGuess guess) {
        return Similarity.planar(guess.scale(), guess.yaw(), guess.shift());
    }

    public NavLevel level() {
        return level;
    }

    /** Whether the poses miss the graph and a change of frame puts them on it. */
    public boolean isMismatch() {
        return !solutions.isEmpty();
    }

    /** Whether there is a mismatch that only one change mends, leaving aside mirrors where none is needed. */
    public boolean isDecided() {
        return solutions.size() == 1;
    }

    /** Whether y must be negated before {@link #transform} is applied. */
    public boolean isMirrored() {
        return isMismatch() && solutions.get(0).mirrored();
    }

    /** From the log to the graph; empty without a mismatch. If undecided, it is only the smallest of those that fit. */
    public Optional<Similarity> transform() {
        return solutions.stream().findFirst().map(FrameFit::similarity);
    }

    /** The positions that were examined. */
    public List<Point> sample() {
        return sample;
    }

    /** A position after the mirror, if any, and the transform; unchanged without a mismatch. */
    public Point corrected(Point position) {
        return isMismatch() ? solutions.get(0).apply(position) : position;
    }

    boolean posesMiss() {
        return posesMiss;
    }

    List<String> sentences() {
        return sentences;
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        return new Summary(sentences.get(0)).lines(sentences.subList(1, sentences.size()));
    }
}
