package io.github.navlab.trajectory;

import io.github.navlab.core.TrajectoryError;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Umeyama;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * KITTI's odometry errors: the pose error at the end of a segment, over the segment's nominal length, averaged over all
 * segments. A segment ends at the first frame that lies more than its length along the true path, and is left out if the
 * estimate lacks either end. Trajectories with times are paired first, and each pair counts as a frame.
 */
public final class SegmentDrift extends Result {
    /** The mean errors of the segments of one length, in metres. */
    public record AtLength(double length, int segments, double translationPercent, double rotationDegPer100m) {}

    private static final double MOST_OF_THE_RUN = 0.9;

    private final List<AtLength> lengths = new ArrayList<>();
    private final List<String> warnings;
    private final DriftOptions options;
    private final Pairing pairing;
    private final Trajectory truth;
    private final Trajectory estimate;
    /** For each pose of the truth, the estimate's index, or −1. */
    private final int[] partner;

    private final Similarity transform;
    private final double ate;
    private final DoubleSummaryStatistics frameMetres = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics frameDegrees = new DoubleSummaryStatistics();

    /** The first and last pose of some segments, as indices of the estimate. */
    private final List<int[]> ends = new ArrayList<>();

    private @Nullable Suspects suspects;

    private SegmentDrift(Trajectory wholeTruth, Trajectory wholeEstimate, DriftOptions options) {
        wholeTruth.requireOrientations("Segment drift");
        wholeEstimate.requireOrientations("Segment drift");
        this.options = options;
        boolean timed = wholeTruth.hasTimes() || wholeEstimate.hasTimes();
        // The alignment only tells the body offset and the suspects whether a scale is fitted.
        MatchOptions matching = options.matching
                .withAlignment(options.fit.scales() ? Alignment.SCALE : Alignment.NONE)
                .withoutPlane();
        pairing = Pairing.of(
                new Association(wholeTruth, wholeEstimate), matching, timed ? Association::of : SegmentDrift::byFrame);
        warnings = new ArrayList<>(pairing.warnings());
        Association pairs = pairing.onOneBody();
        double share = pairs.reference().duration() / wholeTruth.duration();
        if (wholeTruth.hasTimes() && share < MOST_OF_THE_RUN) {
            warnings.add(wholeEstimate.name() + " spans only " + Math.round(100 * share) + "% of the time of "
                    + wholeTruth.name() + ", so the rest is not scored.");
        }
        // Without times, segments run along all of the truth, also where the estimate lacks frames.
        Trajectory path = timed || pairs.size() == wholeTruth.size()
                ? pairs.reference()
                : pairing.whole().reference();
        int[] frames = timed ? PoseFilters.evenly(pairs.size(), Integer.MAX_VALUE) : frames(path, pairs.estimate());
        partner = new int[path.size()];
        Arrays.fill(partner, -1);
        for (int i = 0; i < frames.length; i++) {
            partner[frames[i]] = i;
        }
        truth = seenFrom(path, frames[0]);
        Trajectory unaligned = seenFrom(pairs.estimate(), 0);
        Trajectory targets = truth.select(frames);
        transform = fit(unaligned.positions(), targets.positions(), options.fit);
        estimate = unaligned.transformed(transform);
        ate = TrajectoryError.rmse(TrajectoryError.ate(targets.positions(), estimate.positions()));
        measureFrames();
        double[] distances = truth.distances();
        for (double length : options.lengths) {
            Progress.checkInterrupt();
            measure(length, distances, options.step);
        }
        if (lengths.isEmpty()) {
            throw new InputException(Text.format(
                    "No segment of %s m fits: %s runs %.1f m, with %s of the estimate. %s",
                    Text.number(options.lengths[0]),
                    truth.name(),
                    truth.length(),
                    Text.count(frames.length, "pose"),
                    DegreesCheck.mayBeDegrees(pairs.reference())
                            ? "It likely holds degrees. If latitude comes first, use withReferenceAs(PoseConvention.LAT_LON)."
                                    + " If longitude comes first, use withReferenceAs(PoseConvention.LON_LAT)."
                            : "Give shorter lengths, as in withLengths(1, 2, 5)."));
        }
    }

    /**
     * Measures every segment.
     *
     * @throws InputException if orientations are missing, or the path is shorter than every segment
     */
    public static SegmentDrift of(Trajectory truth, Trajectory estimate, DriftOptions options) {
        return new SegmentDrift(truth, estimate, options);
    }

    public int segments() {
        return lengths.stream().mapToInt(AtLength::segments).sum();
    }

    /** The mean over all segments, so short ones, of which there are more, weigh more. */
    public double translationPercent() {
        return lengths.stream()
                        .mapToDouble(at -> at.translationPercent * at.segments)
                        .sum()
                / segments();
    }

    public double rotationDegPer100m() {
        return lengths.stream()
                        .mapToDouble(at -> at.rotationDegPer100m * at.segments)
                        .sum()
                / segments();
    }

    /** The lengths that have a segment, shortest first. */
    public List<AtLength> byLength() {
        return List.copyOf(lengths);
    }

    /** The RMSE of the positions in metres, once both paths start at the origin and the fit is applied. */
    public double ateRmse() {
        return ate;
    }

    /** The mean error of the motion from one frame to the next, in metres; 0 if the estimate has no such two. */
    public double frameErrorMetres() {
        return frameMetres.getAverage();
    }

    /** As {@link #frameErrorMetres}, for the rotation. */
    public double frameErrorDegrees() {
        return frameDegrees.getAverage();
    }

    /** What the fit applied to the estimate, after both paths were moved to start at the origin. */
    public Similarity transform() {
        return transform;
    }

    /** The seconds that were added to the estimate's stamps to pair them, given or fitted. */
    public double timeOffset() {
        return pairing.options().timeOffset;
    }

    /** The body offset that was applied, given or fitted; empty if the options ask for none. */
    public Optional<BodyOffset> bodyOffset() {
        return Optional.ofNullable(pairing.body());
    }

    /** The usual mistakes that would explain most of the drift in translation, the likeliest first; empty for a sound run. */
    public List<Suspect> suspects() {
        return search().found();
    }

    /** Sentences on what was assumed or fitted: the origin of GNSS fixes, the clock and body offsets, and the scale. */
    public List<String> notes() {
        List<String> notes = new ArrayList<>(pairing.notes());
        if (options.fit.scales()) {
            notes.add(Wording.scale(transform.scale(), truth, estimate));
        }
        return List.copyOf(notes);
    }

    @Override
    public List<Path> inputs() {
        return inputsOf(truth, estimate);
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(warnings.stream(), search().warnings().stream())
                .distinct()
                .toList();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(estimate.name() + " drifts " + Text.measured(translationPercent())
                        + "% in translation and " + Text.format("%.3f", rotationDegPer100m()) + "° per 100 m, over "
                        + Text.count(segments(), "segment") + ".")
                .row("length (m)", "segments", "translation (%)", "rotation (deg/100 m)");
        lengths.forEach(at -> summary.row(
                at.length,
                at.segments,
                Double.valueOf(Text.measured(at.translationPercent)),
                Math.rint(1e3 * at.rotationDegPer100m) / 1e3));
        return summary.lines(notes());
    }

    private Suspects search() {
        if (suspects == null) {
            Association whole = pairing.whole();
            Association sample = Trials.ends(pairing.pairs(), ends.size(), k -> ends.get(k)[0], k -> ends.get(k)[1]);
            suspects = new Suspects(new Trials(
                    Trials.Kind.DRIFT,
                    pairing,
                    PoseRelation.TRANSLATION,
                    ErrorUnit.PERCENT,
                    translationPercent(),
                    sample,
                    (matching, relation) -> {
                        DriftOptions.Fit fit = matching.alignment().scales() && !options.fit.scales()
                                ? DriftOptions.Fit.SIMILARITY
                                : options.fit;
                        return of(
                                        whole.reference(),
                                        whole.estimate(),
                                        options.withMatching(matching).withFit(fit))
                                .translationPercent();
                    }));
        }
        return suspects;
    }

    private void measure(double length, double[] distances, int step) {
        int count = 0;
        int every = 1 + distances.length / step / Trials.SAMPLE;
        double translation = 0;
        double rotation = 0;
        for (long start = 0; start < distances.length; start += step) {
            int i = (int) start;
            int j = Stamps.firstFrom(distances, i, Math.nextUp(distances[i] + length));
            if (j < distances.length && partner[i] >= 0 && partner[j] >= 0) {
                Pose error = inverse(motion(estimate, partner[i], partner[j])).times(motion(truth, i, j));
                rotation += degrees(error);
                translation += error.position().length();
                if (count++ % every == 0) {
                    ends.add(new int[] {partner[i], partner[j]});
                }
            }
        }
        if (count > 0) {
            double per100m = 100 / length / count;
            lengths.add(new AtLength(length, count, translation * per100m, rotation * per100m));
        }
    }

    private void measureFrames() {
        for (int i = 1; i < partner.length; i++) {
            if (partner[i - 1] >= 0 && partner[i] >= 0) {
                Pose error = inverse(motion(truth, i - 1, i)).times(motion(estimate, partner[i - 1], partner[i]));
                frameMetres.accept(error.position().length());
                frameDegrees.accept(degrees(error));
            }
        }
    }

    private static Pose motion(Trajectory path, int from, int to) {
        return inverse(path.pose(from)).times(path.pose(to));
    }

    /** By acos of the trace, as KITTI has it. */
    private static double degrees(Pose error) {
        Rotation r = error.rotation();
        return Math.toDegrees(Math.acos(Math.max(-1, Math.min(1, (r.get(0, 0) + r.get(1, 1) + r.get(2, 2) - 1) / 2))));
    }

    private static Association byFrame(
            Trajectory truth, Trajectory estimate, MatchOptions options, List<String> warnings) {
        int[] frames = frames(truth, estimate);
        if (frames.length < truth.size()) {
            warnings.add(Text.format(
                    "%s has %,d of the %,d frames; segments that start or end at another are left out.",
                    estimate.name(), frames.length, truth.size()));
        }
        return new Association(truth.select(frames), estimate);
    }

    /** For each pose of the estimate, the truth's pose with its frame number. */
    private static int[] frames(Trajectory truth, Trajectory estimate) {
        int[] frames = new int[estimate.size()];
        for (int i = 0; i < frames.length; i++) {
            frames[i] = Arrays.binarySearch(truth.times, estimate.time(i));
            if (frames[i] < 0) {
                throw new InputException(Text.format(
                        "%s has frame %.0f, which the %,d poses of %s lack. Check that the truth comes first and is of"
                                + " the same sequence.",
                        estimate.name(), estimate.time(i), truth.size(), truth.name()));
            }
        }
        return frames;
    }

    private static Similarity fit(List<Vector3> source, List<Vector3> target, DriftOptions.Fit fit) {
        Umeyama umeyama = Umeyama.spatial(source, target);
        return switch (fit) {
            case NONE -> Similarity.IDENTITY;
            case RIGID -> umeyama.rigid();
            case SIMILARITY -> umeyama.similarity();
            case SIMILARITY_SCALE -> new Similarity(umeyama.similarity().scale(), Rotation.IDENTITY, Vector3.ZERO);
            case SCALE -> {
                double along = 0;
                double squares = 0;
                for (int i = 0; i < source.size(); i++) {
                    along += source.get(i).dot(target.get(i));
                    squares += source.get(i).dot(source.get(i));
                }
                if (!(along > 0)) {
                    throw new InputException(
                            "The estimate does not move the truth's way, so no scale fits. Use DriftOptions.Fit.SIMILARITY.");
                }
                yield new Similarity(along / squares, Rotation.IDENTITY, Vector3.ZERO);
            }
        };
    }

    private static Trajectory seenFrom(Trajectory path, int index) {
        Pose back = inverse(path.pose(index));
        return path.transformed(new Similarity(1, back.rotation(), back.position()));
    }

    /** The true inverse, not the transpose: acos would magnify the rounding in a file's matrices. */
    private static Pose inverse(Pose pose) {
        Rotation r = pose.rotation();
        double[] cofactors = new double[9];
        for (int i = 0; i < 9; i++) {
            int row = i % 3;
            int column = i / 3;
            cofactors[i] = r.get((row + 1) % 3, (column + 1) % 3) * r.get((row + 2) % 3, (column + 2) % 3)
                    - r.get((row + 1) % 3, (column + 2) % 3) * r.get((row + 2) % 3, (column + 1) % 3);
        }
        double determinant = r.get(0, 0) * cofactors[0] + r.get(0, 1) * cofactors[3] + r.get(0, 2) * cofactors[6];
        Arrays.setAll(cofactors, i -> cofactors[i] / determinant);
        Rotation back = Rotation.ofMatrix(cofactors);
        return new Pose(back, back.apply(pose.position()).times(-1));
    }
}
