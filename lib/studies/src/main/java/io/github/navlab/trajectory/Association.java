package io.github.navlab.trajectory;

import io.github.navlab.core.StampPairing;
import io.github.navlab.geometry.Umeyama;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.Trajectory.Clock;
import java.util.Arrays;
import java.util.List;

/**
 * Two trajectories cut to the poses that pair: {@link StampPairing}, with a clock offset, interpolation and warnings.
 * Files without times pair by row.
 */
record Association(Trajectory reference, Trajectory estimate) {
    static Association of(Trajectory reference, Trajectory estimate, MatchOptions options, List<String> warnings) {
        if (!reference.hasTimes() || !estimate.hasTimes()) {
            return byFrame(reference, estimate, options, warnings);
        }
        boolean estimateDrives = estimate.size() <= reference.size();
        ClockProblems.checkRepeats(reference, !estimateDrives, warnings);
        ClockProblems.checkRepeats(estimate, estimateDrives, warnings);
        return byStamp(reference, estimate, options, warnings);
    }

    int size() {
        return reference.size();
    }

    Association select(int[] indices) {
        return new Association(reference.select(indices), estimate.select(indices));
    }

    /** At most {@code count} pairs, evenly spaced. */
    Association sample(int count) {
        return select(PoseFilters.evenly(size(), count));
    }

    /** Both in the conventions that the options name, and about the reference's origin if both are GNSS fixes. */
    Association converted(MatchOptions options) {
        Trajectory first = options.converted(reference, true);
        Trajectory second = options.converted(estimate, false);
        boolean gnss = first.origin().isPresent() && second.origin().isPresent();
        return new Association(first, gnss ? second.withOrigin(first.origin().get()) : second);
    }

    /** The least-squares fit of the estimate's positions to the reference's. */
    Umeyama fit() {
        return Umeyama.spatial(estimate.positions(), reference.positions());
    }

    private static Association byFrame(
            Trajectory reference, Trajectory estimate, MatchOptions options, List<String> warnings) {
        Trajectory timeless = reference.hasTimes() ? estimate : reference;
        if (options.timeOffset != 0 || options.longestGap != 0) {
            timeless.requireTimes(options.timeOffset != 0 ? "A time offset" : "Interpolation");
        }
        boolean oneTimed = reference.hasTimes() || estimate.hasTimes();
        if (!oneTimed && (reference.clock == Clock.FRAMES || estimate.clock == Clock.FRAMES)) {
            return byStamp(reference, estimate, MatchOptions.defaults(), warnings);
        }
        if (reference.size() != estimate.size() || (!oneTimed && !Arrays.equals(reference.times, estimate.times))) {
            throw new InputException(Text.format(
                    "%s has %s and %s has %,.0f. Without times, as in KITTI files, rows pair by position, so both need"
                            + " the same rows. Add times, or start each KITTI row with its frame number.",
                    reference.name(), Text.count((long) rows(reference), "pose"), estimate.name(), rows(estimate)));
        }
        if (oneTimed) {
            warnings.add(timeless.name() + " has no times, so the rows were paired by position.");
        }
        return new Association(reference, estimate);
    }

    /** Downsampling keeps the last row's number, and so the count that the file had. */
    private static double rows(Trajectory path) {
        return path.clock == Clock.ROWS ? path.time(path.size() - 1) + 1 : path.size();
    }

    private static Association byStamp(
            Trajectory reference, Trajectory estimate, MatchOptions options, List<String> warnings) {
        boolean estimateDrives = estimate.size() <= reference.size();
        Trajectory driver = estimateDrives ? estimate : reference;
        Trajectory other = estimateDrives ? reference : estimate;
        double shift = estimateDrives ? -options.timeOffset : options.timeOffset;
        double[] stamps = Stamps.shifted(other.times, shift);
        double longestGap = Double.isNaN(options.longestGap)
                ? Stamps.USUAL_STEPS_IN_A_GAP * Stamps.usualStep(stamps)
                : options.longestGap;
        Trajectory onDriversClock = longestGap > 0 ? other.shifted(shift) : other;
        TrajectoryBuilder interpolated = other.rebuilder();
        interpolated.reserve(driver.size());

        int[] driving = new int[driver.size()];
        int[] taken = new int[driver.size()];
        int count = 0;
        int reused = 0;
        double closest = Double.POSITIVE_INFINITY;
        int[] nearestStamps = StampPairing.nearest(driver.times, stamps);
        for (int i = 0; i < driver.size(); i++) {
            double time = driver.time(i);
            int nearest = nearestStamps[i];
            double gap = Math.abs(stamps[nearest] - time);
            closest = Math.min(closest, gap);
            int after = longestGap > 0 ? Stamps.firstFrom(stamps, nearest, time) : 0;
            if (after > 0 && after < stamps.length && stamps[after] - stamps[after - 1] <= longestGap) {
                interpolated.addLike(other, time - shift, onDriversClock.poseAt(time));
            } else if (gap > options.maxTimeDifference) {
                continue;
            } else if (longestGap > 0) {
                interpolated.addLike(other, time - shift, other.pose(nearest));
            } else if (count > 0 && taken[count - 1] == nearest) {
                reused++;
            }
            driving[count] = i;
            taken[count++] = nearest;
        }
        if (count == 0) {
            throw new InputException(ClockProblems.whyNoPairs(reference, estimate, options, closest));
        }
        if (reused > 0) {
            warnings.add(Text.format("%,d of the pairs take a pose of %s that is already used.", reused, other.name()));
        }
        int othersInSpan = Stamps.firstFrom(stamps, 0, driver.time(driver.size() - 1))
                - Stamps.firstFrom(stamps, 0, driver.time(0));
        if (2 * count < Math.min(driver.size(), othersInSpan + 1)) {
            warnings.add(Text.format(
                    "Only %,d of the %,d poses of %s were paired. Check the clocks, or use withInterpolation().",
                    count, driver.size(), driver.name()));
        }
        Trajectory drove = driver.select(Arrays.copyOf(driving, count));
        Trajectory partners = longestGap > 0 ? interpolated.build() : other.select(Arrays.copyOf(taken, count));
        return estimateDrives ? new Association(partners, drove) : new Association(drove, partners);
    }
}
