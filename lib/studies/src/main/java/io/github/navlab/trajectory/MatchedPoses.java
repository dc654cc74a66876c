package io.github.navlab.trajectory;

import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A reference and an estimate, paired pose by pose, aligned, and projected if asked: what ATE and RPE are measured on.
 * Trajectories without times pair by frame number, or else row by row.
 */
public final class MatchedPoses extends Result {
    /** A hole of more than this share of the reference always counts. */
    private static final double LONG_HOLE = 0.1;

    /** Jitter alone never puts the share of time this far below the share of poses. */
    private static final double CLEARLY_LESS = 0.1;

    final Pairing pairing;
    final List<String> alignmentWarnings = new ArrayList<>();
    private final Association onOneBody;
    private final Trajectory reference;
    private final Trajectory estimate;
    private final MatchOptions options;
    private final Similarity transform;
    /** These are worked out on demand, since the trials of {@link Suspects} need none of them. */
    private @Nullable List<PoseJump> jumps;

    private volatile double coverage = Double.NaN;

    MatchedPoses(Pairing pairing, MatchOptions options) {
        this.pairing = pairing;
        this.options = options;
        onOneBody = pairing.onOneBody();
        transform = Aligner.fit(onOneBody, options, alignmentWarnings);
        Trajectory aligned = options.alignment() == Alignment.NONE
                ? onOneBody.estimate()
                : onOneBody.estimate().transformed(transform);
        ProjectionPlane plane = options.plane().orElse(null);
        reference =
                plane == null ? onOneBody.reference() : onOneBody.reference().projected(plane);
        estimate = plane == null ? aligned : aligned.projected(plane);
    }

    /**
     * Pairs, aligns and projects.
     *
     * @throws io.github.navlab.io.InputException if no poses pair, saying why, or too few to align
     */
    public static MatchedPoses of(Trajectory reference, Trajectory estimate, MatchOptions options) {
        return new MatchedPoses(Pairing.of(reference, estimate, options), options);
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

    /** The seconds that were added to the estimate's stamps to pair them, given or fitted. */
    public double timeOffset() {
        return pairing.options().timeOffset;
    }

    /** The body offset that was applied, given or fitted; empty if the options ask for none. */
    public Optional<BodyOffset> bodyOffset() {
        return Optional.ofNullable(pairing.body());
    }

    /** What the alignment applied to the estimate. */
    public Similarity transform() {
        return transform;
    }

    /**
     * The share of the reference's poses, from 0 to 1, at whose time the estimate was running. A hole counts as lost if
     * it is longer than both a second and five of the estimate's usual steps, or than a tenth of the reference. So does
     * a stretch of over a tenth of the reference in which no poses pair. If the share of the reference's time is
     * over 0.1 lower, it is that share.
     */
    public double coverage() {
        if (Double.isNaN(coverage)) {
            coverage = pairing.hasTimes()
                    ? coverageInTime()
                    : (double) size() / pairing.whole().size();
        }
        return coverage;
    }

    /** Steps that differ from the reference's by over 5 cm, half its length, and ten times the usual; in time order. */
    public List<PoseJump> jumps() {
        if (jumps == null) {
            jumps = PoseJumps.in(onOneBody, transform.scale());
        }
        return jumps;
    }

    /** Sentences on what was assumed or fitted: the origin of GNSS fixes, the clock and body offsets, and the scale. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(pairing.notes());
        if (options.alignment().scales()) {
            notes.add(Wording.scale(transform.scale(), reference, estimate));
        }
        return List.copyOf(notes);
    }

    /** Both trajectories' warnings, what looked wrong in pairing and aligning them, and the suspects of their ATE. */
    @Override
    public List<String> warnings() {
        return Ate.of(this, PoseRelation.TRANSLATION).warnings();
    }

    @Override
    public List<Path> inputs() {
        return reference.provenance.inputsWith(estimate.provenance);
    }

    @Override
    public Summary summary() {
        return new Summary(finding())
                .row("alignment", options.alignment().description())
                .row("transform", transform)
                .lines(notes());
    }

    @Override
    public String finding() {
        int possible = Math.min(
                pairing.whole().reference().size(), pairing.whole().estimate().size());
        return Text.format(
                "Matched %,d of %,d possible poses, covering %s of the reference.",
                size(), possible, Wording.percent(coverage()));
    }

    /** The warnings that hold for any measure. */
    List<String> pairingWarnings() {
        List<String> warnings = new ArrayList<>(pairing.warnings());
        warnings.addAll(alignmentWarnings);
        if (pairing.hasTimes()) {
            ClockProblems.checkMixedRuns(pairing.whole().reference(), size(), warnings);
            ClockProblems.checkMixedRuns(pairing.whole().estimate(), size(), warnings);
            ClockProblems.checkSecondRun(
                    pairing.whole().reference(), pairing.whole().estimate(), timeOffset(), warnings);
        }
        if (coverage() < options.minCoverage) {
            warnings.add(
                    "The coverage is low: " + estimate.name() + " covers only " + Wording.percent(coverage()) + " of "
                            + reference.name()
                            + ", and the error says nothing about the rest. Check whether the estimator stopped, lost track, wrote only keyframes, or has stamps that do not pair.");
        }
        return warnings;
    }

    private double coverageInTime() {
        Trajectory whole = pairing.whole().reference();
        double[] running = Stamps.shifted(pairing.whole().estimate().times, timeOffset());
        double longHole = LONG_HOLE * whole.duration();
        double hole = Math.min(Stamps.longestStep(running), longHole);
        BitSet covered = near(whole.times, running, hole, options.maxTimeDifference);
        covered.and(near(whole.times, reference.times, longHole, Math.max(hole, options.maxTimeDifference)));
        double ofPoses = (double) covered.cardinality() / whole.size();
        double ofTime = shareOfTime(whole.times, covered);
        return ofTime < ofPoses - CLEARLY_LESS ? ofTime : ofPoses;
    }

    /** For a reference whose rate changes. Its own holes do not count. */
    private static double shareOfTime(double[] times, BitSet covered) {
        double longest = Stamps.longestStep(times);
        double all = 0, part = 0;
        for (int i = 1; i < times.length; i++) {
            double step = Math.min(longest, times[i] - times[i - 1]);
            all += step;
            part += covered.get(i) ? step : 0;
        }
        return part / all;
    }

    /** The times that lie between two stamps at most {@code step} apart, or within {@code reach} of a stamp. */
    private static BitSet near(double[] times, double[] stamps, double step, double reach) {
        BitSet near = new BitSet(times.length);
        int after = 0;
        for (int i = 0; i < times.length; i++) {
            while (after < stamps.length && stamps[after] < times[i]) {
                after++;
            }
            double since = after == 0 ? Double.POSITIVE_INFINITY : times[i] - stamps[after - 1];
            double until = after == stamps.length ? Double.POSITIVE_INFINITY : stamps[after] - times[i];
            near.set(i, since + until <= step || Math.min(since, until) <= reach);
        }
        return near;
    }
}
