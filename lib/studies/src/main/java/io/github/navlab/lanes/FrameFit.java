package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.lanes.frames.FrameGuess;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * Whether a log's poses on one level are in another frame than the graph, and which change would put them on it. It works
 * on about 240 positions spread over the log, after the fleet's transform if one was applied.
 */
public final class FrameFit extends Result {
    private final NavLevel level;
    private final List<Point> sample;
    private final List<Path> inputs;
    private final List<FrameGuess> solutions;
    private final Basis basis;
    private final Verdict words;

    /** The verdict in words. The advice may be empty, and is followed by the lines to paste, if any. */
    record Verdict(String finding, String advice, List<String> toPaste, List<String> evidence) {
        Verdict(String finding, String advice, String... evidence) {
            this(finding, advice, List.of(), List.of(evidence));
        }

        /** Adds all but the finding. */
        Summary addTo(Summary summary) {
            return (advice.isEmpty()
                            ? summary
                            : toPaste.isEmpty() ? summary.advise(advice) : summary.advise(advice, toPaste))
                    .lines(evidence);
        }
    }

    /** What the verdict rests on. */
    enum Basis {
        POSES_FIT,
        POSES_MISS,
        ONE_POSE
    }

    FrameFit(
            NavLevel level,
            List<Point> sample,
            List<Path> inputs,
            List<FrameGuess> solutions,
            Basis basis,
            Verdict words) {
        this.level = level;
        this.sample = sample;
        this.inputs = inputs;
        this.solutions = solutions;
        this.basis = basis;
        this.words = words;
    }

    public NavLevel level() {
        return level;
    }

    /** Whether the poses miss the graph and a change of frame puts them on it. */
    public boolean isMismatch() {
        return !solutions.isEmpty();
    }

    /** Whether there is a mismatch that only one change fixes, leaving aside mirrors where none is needed. */
    public boolean isDecided() {
        return solutions.size() == 1;
    }

    /** Whether the mismatch is a usual mistake with the fleet's transform that was found from a single pose. */
    public boolean restsOnOnePose() {
        return basis == Basis.ONE_POSE;
    }

    /** Whether y must be negated before {@link #transform} is applied. */
    public boolean isMirrored() {
        return isMismatch() && solutions.get(0).mirrored();
    }

    /** From the log to the graph; empty without a mismatch. If undecided, it is only the smallest of those that fit. */
    public Optional<Similarity> transform() {
        return solutions.stream().findFirst().map(FrameGuess::similarity);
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
        return basis != Basis.POSES_FIT;
    }

    /** Adds the advice and the evidence to another summary. */
    void addTo(Summary summary, boolean withFinding) {
        words.addTo(withFinding ? summary.line(words.finding) : summary);
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        return words.addTo(new Summary(words.finding));
    }
}
