package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.Arrays;
import java.util.List;

/** Says what is wrong with two trajectories' stamps. */
final class ClockProblems {
    private static final double GPS_EPOCH = 315_964_800;
    /** Stamps since 1970 have been above this since 1973; a clock that starts with the run stays below. */
    private static final double CALENDAR = 1e8;

    private static final List<String> UNITS = List.of("milliseconds", "microseconds", "nanoseconds");

    /** A share of unused poses that is worth a warning. */
    private static final double MANY = 0.3;

    private static final double SHORTEST_PAUSE = 1;
    private static final double USUAL_STEPS_IN_A_PAUSE = 20;

    private ClockProblems() {}

    /** Only the trajectory with fewer poses has each of them paired. */
    static void checkRepeats(Trajectory path, boolean eachIsPaired, List<String> warnings) {
        int distinct = Stamps.distinct(path.times);
        if (distinct == path.size() || path.provenance.mixesRuns()) {
            return;
        }
        String repeats =
                Text.format("%s has repeated stamps: %,d poses, %,d distinct.", path.name(), path.size(), distinct);
        if (2 * distinct < path.size()
                && (distinct < 3 || Arrays.stream(path.times).allMatch(t -> t == Math.rint(t)))) {
            throw new InputException(repeats + " They seem to have lost their decimals. Export them with all digits.");
        }
        int unused = path.size() - distinct;
        warnings.add(
                eachIsPaired || unused < MANY * path.size()
                        ? repeats + " All were kept."
                        : repeats + " Each stamp is paired once, so " + share(unused, path)
                                + " are unused. If the file holds several runs, put each in its own file.");
    }

    /** Warns if a file holds several runs, and only {@code paired} of its poses are used. */
    static void checkMixedRuns(Trajectory path, int paired, List<String> warnings) {
        if (path.provenance.mixesRuns() && path.size() - paired >= MANY * path.size()) {
            warnings.add("Only one pose of " + path.name() + " is paired with each stamp, so "
                    + share(path.size() - paired, path) + " are unused.");
        }
    }

    /** Warns if much of the estimate lies before or after the reference, beyond a pause, as a second run does. */
    static void checkSecondRun(Trajectory reference, Trajectory estimate, double offset, List<String> warnings) {
        double[] times = estimate.times;
        int first = Stamps.firstFrom(times, 0, reference.time(0) - offset);
        int end = Stamps.firstFrom(times, first, Math.nextUp(reference.time(reference.size() - 1) - offset));
        if (first + times.length - end < MANY * times.length) {
            return;
        }
        double pause = Math.max(SHORTEST_PAUSE, USUAL_STEPS_IN_A_PAUSE * Stamps.usualStep(times));
        for (int i = 1; i < times.length; i++) {
            int unused = i <= first ? i : i >= end ? times.length - i : 0;
            if (times[i] - times[i - 1] > pause && unused >= MANY * times.length) {
                warnings.add(estimate.name() + " seems to hold two runs, with a pause at "
                        + Wording.moment(estimate, times[i - 1]) + ". The reference covers only one run, so "
                        + share(unused, estimate) + " are unused. Put each run in its own file.");
                return;
            }
        }
    }

    private static String share(int poses, Trajectory path) {
        return Text.format(
                "%,d of the %,d poses (%s)",
                poses, path.size(), 2 * poses == path.size() ? "half" : Wording.percent((double) poses / path.size()));
    }

    static String whyNoPairs(Trajectory reference, Trajectory estimate, MatchOptions options, double closest) {
        if (!reference.hasTimes()) {
            return reference.name() + " and " + estimate.name() + " share no frame number. Check the first column.";
        }
        String spans = Text.format(
                "No stamps match: %s spans %s and %s spans %s%s",
                reference.name(),
                Stamps.span(reference),
                estimate.name(),
                Stamps.span(estimate),
                options.timeOffset == 0 ? "" : Text.format(" before the offset of %.3f s", options.timeOffset));
        double apart = Math.max(
                reference.time(0) - (estimate.time(estimate.size() - 1) + options.timeOffset),
                estimate.time(0) + options.timeOffset - reference.time(reference.size() - 1));
        String unit = wrongUnit(estimate, reference) + wrongUnit(reference, estimate);
        if (apart <= 0) {
            return spans + ". They overlap, but the closest two are " + Text.number(closest) + " s apart, and "
                    + Text.number(options.maxTimeDifference) + " s is allowed. "
                    + (unit.isEmpty()
                            ? "Allow more using withMaxTimeDifference(...), or use withInterpolation()."
                            : unit);
        }
        spans += Text.format(", so they do not overlap and lie %.3f s apart. ", apart);
        if (!unit.isEmpty()) {
            return spans + unit;
        }
        double offset = reference.time(0) - estimate.time(0);
        return spans
                + otherEpoch(reference.time(0), estimate.time(0))
                + Text.format(
                        "If they start together, try withTimeOffset(%.3f); withEstimatedTimeOffset() finds the offset from the motion.",
                        offset);
    }

    /** Both the stamps and the duration are about a power of 1000 too large. */
    private static String wrongUnit(Trajectory suspect, Trajectory sound) {
        double ratio = Math.min(suspect.time(0), sound.time(0)) > CALENDAR
                ? suspect.time(0) / sound.time(0)
                : suspect.duration() / sound.duration();
        double thousands = Math.log10(ratio) / 3;
        long power = Math.round(thousands);
        if (power < 1 || power > UNITS.size() || Math.abs(thousands - power) > 0.15) {
            return "";
        }
        return Text.format(
                "The stamps of %s look like %s, not seconds. Divide them by 1e%d, or name the column time_%s.",
                suspect.name(),
                UNITS.get((int) power - 1),
                3 * power,
                List.of("ms", "us", "ns").get((int) power - 1));
    }

    private static String otherEpoch(double one, double other) {
        double apart = Math.abs(one - other);
        if ((one > CALENDAR) != (other > CALENDAR)) {
            return "They have different epochs: one counts from 1970, the other from a boot, a simulation or the run. ";
        }
        if (Math.abs(apart - GPS_EPOCH) < 3600) {
            return "They have different epochs: that is about the gap between GPS time and Unix time. ";
        }
        boolean hours = apart > 1700 && apart < 15 * 3600 && Math.abs(Math.IEEEremainder(apart, 1800)) < 30;
        return hours ? "One may be in local time and the other in UTC. " : "They may be different runs or epochs. ";
    }
}
