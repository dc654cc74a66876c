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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * The offset between two clocks, found from the motion alone, whatever the frames, scales and epochs.
 *
 * <p>Correlating the two speed profiles proposes a few offsets. Each is refined until the estimate's short displacements
 * best fit the reference's; displacements, unlike positions, do not carry old drift along. At least half of the shorter
 * trajectory must overlap the other, and the clocks must run at the same rate.
 *
 * <p>A point ahead of the estimate's passes each place earlier, as if its clock were ahead. So where there are
 * orientations, the offset is refined again with a {@link BodyOffset} fitted at each step.
 */
public final class ClockOffset extends Result {
    static final int FEWEST_POSES = 10;
    private static final int PEAKS = 6;
    private static final int SAMPLES = 400;
    private static final int SCAN_STEPS = 100;
    /** A share of the shorter trajectory. It is under the half that is promised, since a peak needs both its sides. */
    private static final double LEAST_OVERLAP = 0.45;

    /** An offset shows if the misfit is below this there, and this many times as high beside it. */
    private static final double WORST_MISFIT = 0.5;

    private static final double CLEAR_RISE = 1.5;
    /** Smoothing can halve the misfit, so it hardly moves a minimum that rises by this factor within half a step. */
    private static final double SHARP_RISE = 10;
    /** Misfits within this factor of each other, or within rounding, are equally good. */
    private static final double AS_GOOD = 1.25;

    /** Metres. A fitted body offset this long is believed even where noise hides what it gains. */
    private static final double CLEAR_LEVER = 0.1;

    private static final double ROUNDING = 1e-6;
    /** Refining stops at this share of the displacements' time span. */
    private static final double FINEST_STEP = 1e-5;

    private final double seconds;
    private final double agreement;
    private final String allowance;
    private final List<String> warnings;
    private final List<Path> inputs;

    private record Trial(double offset, double misfit) {}

    private ClockOffset(double seconds, double agreement, String allowance, List<String> warnings, List<Path> inputs) {
        this.inputs = inputs;
        this.seconds = seconds;
        this.agreement = agreement;
        this.allowance = allowance;
        this.warnings = warnings;
    }

    /**
     * Finds the offset.
     *
     * @throws InputException if the motion does not show the offset, as at constant speed along a line or a circle
     */
    public static ClockOffset between(Trajectory reference, Trajectory estimate) {
        return between(reference, estimate, MatchOptions.defaults());
    }

    /** The same, with the conventions and the body offset of these options. */
    public static ClockOffset between(Trajectory reference, Trajectory estimate, MatchOptions options) {
        Association both = new Association(reference, estimate).converted(options);
        return between(both.reference(), both.estimate(), options.fitsBodyOffset, options.bodyOffset != null);
    }

    private static ClockOffset between(Trajectory reference, Trajectory estimate, boolean fitsBody, boolean knowsBody) {
        for (Trajectory path : List.of(reference, estimate)) {
            path.requireTimes("A clock offset");
            if (Stamps.distinct(path.times) < FEWEST_POSES) {
                throw new InputException("A clock offset needs at least " + FEWEST_POSES
                        + " poses with distinct stamps, and " + path.name() + " has fewer. Give a longer run.");
            }
        }
        double shorter = Math.min(reference.duration(), estimate.duration());
        double period = Math.max(Stamps.usualStep(reference.times), Stamps.usualStep(estimate.times));
        double span = Math.min(shorter / 8, Math.max(1, 2 * period));
        double longer = Math.max(reference.duration(), estimate.duration());
        double cell = Math.max(span / 4, Math.max(shorter / 2000, longer / 20_000));

        int overlap = Math.max(2, (int) ((LEAST_OVERLAP * shorter - span) / cell));
        List<Double> guesses = peaks(speeds(reference, cell, span), speeds(estimate, cell, span), overlap, cell);
        double together = reference.time(0) - estimate.time(0);
        guesses.add(0.0);
        guesses.add(-together);
        double hole = Math.max(Stamps.longestStep(reference.times), Stamps.longestStep(estimate.times));
        DoubleUnaryOperator ofPositions = offset -> misfit(reference, estimate, offset, span, hole);
        double reach = 2 * Math.max(cell, span);
        List<Trial> trials = new ArrayList<>();
        for (double guess : guesses) {
            trials.add(refine(ofPositions, together + guess, reach, span));
        }
        trials.sort(Comparator.comparingDouble(Trial::misfit));
        double asGood = AS_GOOD * trials.get(0).misfit + ROUNDING;
        Trial best = trials.get(0);
        Set<String> warnings = new LinkedHashSet<>();
        for (Trial trial : trials) {
            if (trial.misfit <= asGood && Math.abs(trial.offset - best.offset) > span) {
                warnings.add("The motion repeats, so several clock offsets fit. The smallest was taken.");
                best = Math.abs(trial.offset) < Math.abs(best.offset) ? trial : best;
            }
        }
        boolean clear = isClear(ofPositions, best, span);
        String allowance = "";
        BodyMotions motions = new BodyMotions(reference, estimate, best.offset, reach);
        if (motions.canFit()) {
            DoubleUnaryOperator withBody = offset -> motions.fit(offset).misfit();
            Trial joint = centred(withBody, refine(withBody, best.offset, reach, span), motions.step(), span);
            HandEye atPlain = motions.fit(best.offset);
            Trial plain = new Trial(best.offset, atPlain.misfit());
            boolean gains = plain.misfit > AS_GOOD * joint.misfit;
            // At a steady speed many pairs of offsets fit alike, and one that needs no body offset is the likeliest.
            boolean needsBody = atPlain.shift.length() >= BodyOffset.NOTABLE_METRES;
            joint = gains || needsBody || knowsBody ? joint : plain;
            BodyOffset body = BodyOffset.fit(motions.pairs(joint.offset), null);
            boolean differs = gains ? body.isNotable() : body.pose().position().length() >= CLEAR_LEVER;
            if ((fitsBody || knowsBody || differs) && isClear(withBody, joint, span)) {
                allowance = fitsBody || knowsBody
                        ? ""
                        : " It allows for two body frames that are " + BodyOffset.difference(body.pose()) + ".";
                best = joint;
                clear = true;
            } else if (fitsBody && clear) {
                warnings.add(
                        "This motion cannot separate a clock offset from a body offset along the direction of travel, so both may be wrong. Use a run with stops and turns.");
            }
        } else if (!knowsBody) {
            allowance =
                    " This assumes that both follow the same point of the robot, which only orientations could show.";
        }
        if (!clear) {
            throw new InputException("The motion of " + reference.name() + " and " + estimate.name()
                    + " shows no clock offset: it is too steady or too noisy, or they are not the same run in the same time unit."
                    + " Use a run with stops and turns, or give a measured offset with withTimeOffset(...).");
        }
        return new ClockOffset(
                best.offset, 1 - best.misfit, allowance, List.copyOf(warnings), inputsOf(reference, estimate));
    }

    private static boolean isClear(DoubleUnaryOperator misfit, Trial best, double span) {
        double beside =
                Math.min(misfit.applyAsDouble(best.offset - 2 * span), misfit.applyAsDouble(best.offset + 2 * span));
        return best.misfit <= WORST_MISFIT && beside > CLEAR_RISE * best.misfit + ROUNDING;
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
        return new Summary(finding())
                .line("With this offset, the two motions agree to " + Wording.percent(agreement) + ".");
    }

    @Override
    public String finding() {
        return "The clock offset is " + Text.format("%.4f", seconds) + " s: " + setting()
                + " adds it to the estimate's stamps." + allowance;
    }

    String setting() {
        return Text.format("withTimeOffset(%.6f)", seconds);
    }

    /** The mean speed in each cell of time, from chords, which noise lengthens less than it does the path. */
    private static double[] speeds(Trajectory path, double cell, double span) {
        int chords = (int) Math.min(50, Math.ceil(cell / span));
        double[] speeds = new double[(int) ((path.duration() - span) / cell)];
        for (int i = 0; i < speeds.length * chords; i++) {
            speeds[i / chords] +=
                    displacement(path, path.time(0) + i * cell / chords, span).length();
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
    private static Trial refine(DoubleUnaryOperator misfitAt, double guess, double reach, double span) {
        Trial best = new Trial(guess, misfitAt.applyAsDouble(guess));
        int steps = (int) Math.min(SCAN_STEPS, Math.ceil(4 * reach / span));
        for (double step = reach / steps; step > FINEST_STEP * span; step /= 2, steps = 1) {
            Progress.checkInterrupt();
            double centre = best.offset;
            for (int k = -steps; k <= steps; k++) {
                double misfit = k == 0 ? best.misfit : misfitAt.applyAsDouble(centre + k * step);
                best = misfit < best.misfit ? new Trial(centre + k * step, misfit) : best;
            }
        }
        return best;
    }

    /**
     * Interpolation smooths noise most half way between two poses, which draws a minimum there. Offsets that are one step
     * apart are smoothed alike, so the answer is the middle of two such offsets that fit equally well.
     */
    private static Trial centred(DoubleUnaryOperator misfitAt, Trial least, double step, double span) {
        if (misfitAt.applyAsDouble(least.offset + step / 2) > SHARP_RISE * least.misfit) {
            return least;
        }
        DoublePredicate rises =
                offset -> misfitAt.applyAsDouble(offset + step / 2) > misfitAt.applyAsDouble(offset - step / 2);
        double low = least.offset - step;
        double high = least.offset + step;
        if (rises.test(low) || !rises.test(high)) {
            return least;
        }
        while (high - low > FINEST_STEP * span) {
            double middle = (low + high) / 2;
            if (rises.test(middle)) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return new Trial(low, misfitAt.applyAsDouble(low));
    }

    /** The share of the variance of the reference's displacements that the best similarity leaves unexplained. */
    private static double misfit(Trajectory reference, Trajectory estimate, double offset, double span, double hole) {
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
            double time = estimate.time(0) + (estimate.duration() - span) * i / SAMPLES;
            time = estimate.duration() <= 2 * reference.duration() ? time : from + (to - from - span) * i / SAMPLES;
            if (time >= from
                    && time + span <= to
                    && !Stamps.hasHole(estimate.times, time, time + span, hole)
                    && !Stamps.hasHole(reference.times, time + offset, time + offset + span, hole)) {
                source.add(displacement(estimate, time, span));
                target.add(displacement(reference, time + offset, span));
                mean = mean.plus(target.get(target.size() - 1));
            }
        }
        if (target.size() < FEWEST_POSES) {
            return 1;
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

    private static Vector3 displacement(Trajectory path, double time, double span) {
        return path.positionAt(time + span).minus(path.positionAt(time));
    }
}
