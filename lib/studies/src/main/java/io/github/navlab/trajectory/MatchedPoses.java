package io.github.navlab.trajectory;

import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;

/**
 * A reference and an estimate, paired pose by pose, aligned, and projected if asked: what ATE and RPE are measured on.
 * Trajectories without times pair by frame number, or else row by row.
 */
public final class MatchedPoses extends Result {
    /** A hole in the estimate up to this many seconds, or this many of its usual steps, does not count as lost. */
    private static final double SHORT_GAP = 1;

    private static final int USUAL_STEPS_IN_A_GAP = 5;

    private final Trajectory reference;
    private final Trajectory estimate;
    private final MatchOptions options;
    private final Similarity transform;
    private final int possible;
    private final double coverage;
    private final List<PoseJump> jumps;
    private final List<String> warnings;

    private MatchedPoses(Trajectory wholeReference, Trajectory wholeEstimate, MatchOptions options) {
        List<String> found = new ArrayList<>(wholeReference.warnings());
        found.addAll(wholeEstimate.warnings());
        Association pairs = Association.of(wholeReference, wholeEstimate, options, found);
        this.options = options;
        transform = Aligner.fit(pairs, options, found);
        Trajectory aligned = options.alignment() == Alignment.NONE
                ? pairs.estimate()
                : pairs.estimate().transformed(transform);
        ProjectionPlane plane = options.plane().orElse(null);
        reference = plane == null ? pairs.reference() : pairs.reference().projected(plane);
        estimate = plane == null ? aligned : aligned.projected(plane);
        possible = Math.min(wholeReference.size(), wholeEstimate.size());
        coverage = wholeReference.hasTimes() && wholeEstimate.hasTimes()
                ? coverage(wholeReference, Stamps.shifted(wholeEstimate.times, options.timeOffset), options)
                : (double) reference.size() / wholeReference.size();
        FitChecks checks = new FitChecks(pairs);
        found.addAll(checks.warnings(options.alignment()));
        jumps = List.copyOf(checks.jumps(transform.scale()));
        warnings = List.copyOf(new LinkedHashSet<>(found));
    }

    /**
     * Pairs, aligns and projects.
     *
     * @throws io.github.navlab.io.InputException if no poses pair, saying why, or too few to align
     */
    public static MatchedPoses of(Trajectory reference, Trajectory estimate, MatchOptions options) {
        return new MatchedPoses(reference, estimate, options);
    }

    public static MatchedPoses of(Trajectory reference, Trajectory estimate, Alignment alignment) {
        return of(reference, estimate, MatchOptions.defaults().withAlignment(alignment));
    }

    /** The number of pairs. */
    public int size() {
        return reference.size();
    }

    /** The reference's pose of each pair. */
    public Trajectory reference() {
        return reference;
    }

    /** The estimate's pose of each pair, aligned, with its own stamp. */
    public Trajectory estimate() {
        return estimate;
    }

    public MatchOptions options() {
        return options;
    }

    /** What the alignment applied to the estimate. */
    public Similarity transform() {
        return transform;
    }

    /**
     * The share of the reference's poses, from 0 to 1, at whose time the estimate was running. A hole counts as lost if
     * it is longer than both a second and five of the estimate's usual steps, or than a tenth of the reference.
     */
    public double coverage() {
        return coverage;
    }

    /** Steps that differ from the reference's by over 5 cm, half its length, and ten times the usual; in time order. */
    public List<PoseJump> jumps() {
        return jumps;
    }

    /** Both trajectories' warnings, and what looked wrong in pairing and aligning them. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public List<Path> inputs() {
        return inputsOf(reference, estimate);
    }

    @Override
    public Summary summary() {
        return new Summary(finding())
                .row("alignment", options.alignment().description())
                .row("transform", transform);
    }

    @Override
    public String finding() {
        return Text.format(
                "Matched %,d of %,d possible poses, covering %.0f%% of the reference.",
                size(), possible, 100 * coverage);
    }

    private static double coverage(Trajectory reference, double[] stamps, MatchOptions options) {
        double usual = Stamps.usualStep(stamps);
        double gap = Math.min(Math.max(SHORT_GAP, USUAL_STEPS_IN_A_GAP * usual), reference.duration() / 10);
        int covered = 0;
        int after = 0;
        for (double time : reference.times) {
            while (after < stamps.length && stamps[after] < time) {
                after++;
            }
            double since = after == 0 ? Double.POSITIVE_INFINITY : time - stamps[after - 1];
            double until = after == stamps.length ? Double.POSITIVE_INFINITY : stamps[after] - time;
            covered += since + until <= gap || Math.min(since, until) <= options.maxTimeDifference ? 1 : 0;
        }
        return (double) covered / reference.size();
    }
}
