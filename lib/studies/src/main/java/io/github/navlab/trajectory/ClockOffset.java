package io.github.navlab.trajectory;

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
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The offset between two clocks, found from the motion alone, whatever the frames, scales and epochs.
 *
 * <p>Correlating the two speed profiles proposes a few offsets. Each is refined until the estimate's short displacements
 * best fit the reference's; displacements, unlike positions, do not carry old drift along. At least half of the shorter
 * trajectory must overlap the other, and the clocks must run at the same rate.
 */
public final class ClockOffset extends Result {
    private static final int FEWEST_POSES = 10;
    private static final int PEAKS = 6;
    private static final int SAMPLES = 400;
    private static final int SCAN_STEPS = 100;
    /** A share of the shorter trajectory. It is under the half that is promised, since a peak needs both its sides. */
    private static final double LEAST_OVERLAP = 0.45;

    private final double seconds;
    private final double agreement;
    private final List<String> warnings;
    private final List<Path> inputs;

    private record Trial(double offset, double misfit) {}

    private ClockOffset(double seconds, double agreement, List<String> warnings, List<Path> inputs) {
        this.inputs = inputs;
        this.seconds = seconds;
        this.agreement = agreement;
        this.warnings = warnings;
    }

    /**
     * Finds the offset.
     *
     * @throws InputException if the motion does not show the offset, as at constant speed along a line or a circle
     */
    public static ClockOffset between(Trajectory reference, Trajectory estimate) {
        for (Trajectory path : List.of(reference, estimate)) {
            path.requireTimes("A clock offset");
            if (Stamps.distinct(path.times) < FEWEST_POSES) {
                throw new InputException("A clock offset needs at least " + FEWEST_POSES
                        + " poses with distinct stamps, and " + path.name() + " has fewer. Give a longer run.");
            }
        }
        double shorter = Math.min(reference.duration(), estimate.duration());
        double period = Math.max(Stamps.usualStep(reference.times), Stamps.usualStep(estimate.times));
        double window = Math.min(shorter / 8, Math.max(1, 2 * period));
        double longer = Math.max(reference.duration(), estimate.duration());
        double cell = Math.max(window / 4, Math.max(shorter / 2000, longer / 20_000));

        int overlap = Math.max(2, (int) ((LEAST_OVERLAP * shorter - window) / cell));
        List<Double> guesses = peaks(speeds(reference, cell, window), speeds(estimate, cell, window), overlap, cell);
        double together = reference.time(0) - estimate.time(0);
        guesses.add(0.0);
        guesses.add(-together);
        List<Trial> trials = new ArrayList<>();
        for (double guess : guesses) {
            trials.add(refine(reference, estimate, together + guess, 2 * Math.max(cell, window), window));
        }
        trials.sort(Comparator.comparingDouble(Trial::misfit));
        double asGood = 1.25 * trials.get(0).misfit + 1e-6;
        Trial best = trials.get(0);
        boolean repeats = false;
        for (Trial trial : trials) {
            if (trial.misfit <= asGood && Math.abs(trial.offset - best.offset) > window) {
                repeats = true;
                best = Math.abs(trial.offset) < Math.abs(best.offset) ? trial : best;
            }
        }
        double beside = Math.min(
                misfit(reference, estimate, best.offset - 2 * window, window),
                misfit(reference, estimate, best.offset + 2 * window, window));
        if (best.misfit > 0.5 || beside <= 1.5 * best.misfit + 1e-6) {
            throw new InputException("The motion of " + reference.name() + " and " + estimate.name()
                    + " shows no clock offset: it is too steady, or they are not the same run in the same time unit."
                    + " Use a run with stops and turns.");
        }
        String ambiguous = "The motion repeats, so several clock offsets fit; the smallest was taken.";
        return new ClockOffset(
                best.offset, 1 - best.misfit, repeats ? List.of(ambiguous) : List.of(), inputsOf(reference, estimate));
    }

    /** The seconds to add to the estimate's stamps to get the reference's. */
    public double seconds() {
        return seconds;
    }

    /** The share of the variance in the reference's motion that the estimate explains at this offset, from 0.5 to 1. */
    public double agreement() {
        return agreement;
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public Summary summary() {
        return new Summary(Text.format(
                "Add %.4f s to the estimate's stamps; the two motions then agree to %.1f%%.",
                seconds, 100 * agreement));
    }

    /** The mean speed in each cell of time, from chords, which noise lengthens less than it does the path. */
    private static double[] speeds(Trajectory path, double cell, double window) {
        int chords = (int) Math.min(50, Math.ceil(cell / window));
        double[] speeds = new double[(int) ((path.duration() - window) / cell)];
        for (int i = 0; i < speeds.length * chords; i++) {
            speeds[i / chords] +=
                    displacement(path, path.time(0) + i * cell / chords, window).length();
        }
        return speeds;
    }

    /** The lags, in seconds, of the highest peaks of the normalised cross-correlation of {@code overlap} cells or more. */
    private static List<Double> peaks(double[] reference, double[] estimate, int overlap, double cell) {
        int first = overlap - estimate.length;
        double[] scores = new double[Math.max(0, reference.length - overlap - first + 1)];
        for (int k = 0; k < scores.length; k++) {
            scores[k] = correlation(reference, estimate, first + k);
        }
        return new ArrayList<>(IntStream.range(1, scores.length - 1)
                .filter(k -> scores[k] > scores[k - 1] && scores[k] >= scores[k + 1])
                .boxed()
                .sorted(Comparator.comparingDouble(k -> -scores[k]))
                .limit(PEAKS)
                .map(k -> (first + k) * cell)
                .toList());
    }

    private static double correlation(double[] a, double[] b, int lag) {
        double sumA = 0;
        double sumB = 0;
        double aa = 0;
        double bb = 0;
        double ab = 0;
        int from = Math.max(0, -lag);
        int n = Math.min(b.length, a.length - lag) - from;
        for (int i = from; i < from + n; i++) {
            sumA += a[i + lag];
            sumB += b[i];
            aa += a[i + lag] * a[i + lag];
            bb += b[i] * b[i];
            ab += a[i + lag] * b[i];
        }
        return (n * ab - sumA * sumB) / Math.sqrt((n * aa - sumA * sumA) * (n * bb - sumB * sumB));
    }

    /** Scans around a guess, then again around the best in ever finer steps. */
    private static Trial refine(Trajectory reference, Trajectory estimate, double guess, double reach, double window) {
        Trial best = new Trial(guess, misfit(reference, estimate, guess, window));
        int steps = (int) Math.min(SCAN_STEPS, Math.ceil(4 * reach / window));
        for (double step = reach / steps; step > 1e-5 * window; step /= 2, steps = 1) {
            Progress.checkInterrupt();
            double centre = best.offset;
            for (int k = -steps; k <= steps; k++) {
                double misfit = k == 0 ? best.misfit : misfit(reference, estimate, centre + k * step, window);
                best = misfit < best.misfit ? new Trial(centre + k * step, misfit) : best;
            }
        }
        return best;
    }

    /** The share of the variance of the reference's displacements that the best similarity leaves unexplained. */
    private static double misfit(Trajectory reference, Trajectory estimate, double offset, double window) {
        double from = Math.max(reference.time(0) - offset, estimate.time(0));
        double to = Math.min(reference.time(0) + reference.duration() - offset, estimate.time(0) + estimate.duration());
        if (to - from < LEAST_OVERLAP * Math.min(reference.duration(), estimate.duration())) {
            return 1;
        }
        List<Vector3> source = new ArrayList<>();
        List<Vector3> target = new ArrayList<>();
        Vector3 mean = Vector3.ZERO;
        for (int i = 0; i < SAMPLES; i++) {
            // The same moments at every offset, so that the misfit is smooth in it.
            double time = estimate.time(0) + (estimate.duration() - window) * i / SAMPLES;
            time = estimate.duration() <= 2 * reference.duration() ? time : from + (to - from - window) * i / SAMPLES;
            if (time >= from && time + window <= to) {
                source.add(displacement(estimate, time, window));
                target.add(displacement(reference, time + offset, window));
                mean = mean.plus(target.get(target.size() - 1));
            }
        }
        mean = mean.times(1.0 / target.size());
        Similarity fit = Umeyama.spatial(source, target).similarity();
        double unexplained = 0;
        double variance = 0;
        for (int i = 0; i < source.size(); i++) {
            unexplained += Math.pow(fit.apply(source.get(i)).distanceTo(target.get(i)), 2);
            variance += Math.pow(target.get(i).distanceTo(mean), 2);
        }
        return variance > 1e-9 * source.size() * mean.dot(mean) ? unexplained / variance : 1;
    }

    private static Vector3 displacement(Trajectory path, double time, double window) {
        return path.positionAt(time + window).minus(path.positionAt(time));
    }
}
