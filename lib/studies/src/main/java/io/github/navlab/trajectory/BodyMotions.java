package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import java.util.Arrays;
import java.util.function.IntFunction;

/** The same poses of the sparser trajectory, paired with the denser one at any clock offset near a first guess. */
final class BodyMotions {
    private static final int MOST_POSES = 1000;
    /** At most this share of the common time is left out at each end, so that other offsets find poses there too. */
    private static final double MOST_MARGIN = 0.125;

    /** Steps within this factor count as one rate. */
    private static final double SAME_RATE = 1.01;

    private final Trajectory dense;
    private final Trajectory sparse;
    private final boolean referenceIsDense;
    private final boolean realReference;
    private final boolean realEstimate;

    BodyMotions(Trajectory reference, Trajectory estimate, double guess, double reach) {
        // Interpolating smooths noise, which would favour offsets that fall between two poses of a sparse trajectory.
        referenceIsDense = Stamps.stepAtAnyTime(reference.times) <= SAME_RATE * Stamps.stepAtAnyTime(estimate.times);
        dense = referenceIsDense ? reference : estimate;
        Trajectory all = referenceIsDense ? estimate : reference;
        double shift = referenceIsDense ? guess : -guess;
        double from = Math.max(all.time(0), dense.time(0) - shift);
        double to = Math.min(all.time(all.size() - 1), dense.time(dense.size() - 1) - shift);
        double margin = Math.min(reach, MOST_MARGIN * (to - from));
        int first = Math.min(all.size() - 1, Stamps.firstFrom(all.times, 0, from + margin));
        int count = Math.max(1, Stamps.firstFrom(all.times, first, to - margin) - first);
        int[] chosen = Arrays.stream(PoseFilters.evenly(count, MOST_POSES))
                .map(i -> first + i)
                .toArray();
        double longest = Stamps.longestStep(dense.times);
        int[] known = Arrays.stream(chosen)
                .filter(i -> !Stamps.hasHole(
                        dense.times, all.time(i) + shift - margin, all.time(i) + shift + margin, longest))
                .toArray();
        sparse = all.select(known.length < ClockOffset.FEWEST_POSES ? chosen : known);
        Association pairs = pairs(guess);
        realReference = Placeholders.areReal(pairs.reference(), pairs.estimate());
        realEstimate = Placeholders.areReal(pairs.estimate(), pairs.reference());
    }

    boolean canFit() {
        return sparse.size() >= ClockOffset.FEWEST_POSES && (realReference || realEstimate);
    }

    /** The usual step of the trajectory that is interpolated. */
    double step() {
        return Stamps.usualStep(dense.times);
    }

    HandEye fit(double offset) {
        IntFunction<Pose> reference = referenceIsDense ? i -> densePose(i, offset) : sparse::pose;
        IntFunction<Pose> estimate = referenceIsDense ? sparse::pose : i -> densePose(i, offset);
        return realEstimate
                ? new HandEye(sparse.size(), estimate, reference, realReference, HandEye.Effort.SEARCH)
                : new HandEye(sparse.size(), reference, estimate, false, HandEye.Effort.SEARCH);
    }

    Association pairs(double offset) {
        TrajectoryBuilder partners = new TrajectoryBuilder(dense.provenance, dense.clock);
        for (int i = 0; i < sparse.size(); i++) {
            partners.addLike(dense, sparse.time(i), densePose(i, offset));
        }
        return referenceIsDense ? new Association(partners.build(), sparse) : new Association(sparse, partners.build());
    }

    private Pose densePose(int index, double offset) {
        double time = sparse.time(index) + (referenceIsDense ? offset : -offset);
        return dense.poseAt(Math.max(dense.time(0), Math.min(dense.time(dense.size() - 1), time)));
    }
}
