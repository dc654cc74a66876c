package io.github.navlab.lanes;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The shares of a log that are missed at the first try and that are ambiguous, against the lane distance in metres. A
 * pose is missed when one {@code compute_plan_starts} gives it no start off closed lanes, whatever a retry would do;
 * this class's methods call that "lost". Each pose has one exact threshold for each share, so no distance is ever
 * tried. Shares are of travel, from 0 to 1: see {@link LogDiagnosis}.
 */
public final class MergeSweep extends Result {
    private static final double LEAST_HORIZON = 3;
    private static final double[] MULTIPLES_SHOWN = {0.25, 0.5, 1, 2, 3, 5, 10};

    private final PlacedLog log;
    private final double[] placedAbove;
    private final double[] ambiguousAbove;
    private final double horizon;
    private final int hardest;
    private final int tightest;

    MergeSweep(JudgedLog judged) {
        log = judged.placed;
        placedAbove = judged.placedAbove;
        ambiguousAbove = judged.ambiguousAbove;
        horizon = judged.horizon;
        hardest = IntStream.range(0, placedAbove.length)
                .reduce((a, b) -> placedAbove[b] > placedAbove[a] ? b : a)
                .orElse(-1);
        tightest = IntStream.range(0, placedAbove.length)
                .filter(i -> Double.isFinite(ambiguousAbove[i]))
                .reduce((a, b) -> ambiguousAbove[b] < ambiguousAbove[a] ? b : a)
                .orElse(-1);
    }

    static double horizon(MergeSettings settings) {
        return Math.max(LEAST_HORIZON, LocationSearch.WIDEST_RETRY * settings.laneDistance());
    }

    /** The largest lane distance covered: ten times the one in use, and at least 3 m. */
    public double horizon() {
        return horizon;
    }

    /** The lane distance in use; the widest, if the log's robots have different ones. */
    public double laneDistance() {
        return log.laneDistance();
    }

    /** Every distance just above which a share changes, ascending. */
    public double[] steps() {
        double[] all = DoubleStream.concat(Arrays.stream(placedAbove), Arrays.stream(ambiguousAbove))
                .filter(step -> step >= 0 && step < horizon)
                .toArray();
        Arrays.parallelSort(all);
        return IntStream.range(0, all.length)
                .filter(i -> i == 0 || all[i] > all[i - 1])
                .mapToDouble(i -> all[i])
                .toArray();
    }

    public double lostShare(double laneDistance) {
        return lostShares(laneDistance)[0];
    }

    public double ambiguousShare(double laneDistance) {
        return ambiguousShares(laneDistance)[0];
    }

    /** The share missed at each of these ascending distances, from 0 to the horizon, in one pass. */
    public double[] lostShares(double... laneDistances) {
        double[] between = weightsBetween(placedAbove, laneDistances);
        for (int i = between.length - 2; i >= 0; i--) {
            between[i] += between[i + 1];
        }
        return Arrays.stream(between, 1, between.length)
                .map(weight -> weight == 0 ? 0 : weight / between[0])
                .toArray();
    }

    /** The share ambiguous at each of these ascending distances, from 0 to the horizon, in one pass. */
    public double[] ambiguousShares(double... laneDistances) {
        double[] between = weightsBetween(ambiguousAbove, laneDistances);
        for (int i = 1; i < between.length; i++) {
            between[i] += between[i - 1];
        }
        return Arrays.stream(between, 0, laneDistances.length)
                .map(weight -> weight == 0 ? 0 : weight / between[laneDistances.length])
                .toArray();
    }

    /** No pose is missed above this distance; infinite if one is missed even at the horizon. */
    public double lossFreeAbove() {
        return hardest < 0 ? 0 : Math.max(0, placedAbove[hardest]);
    }

    /** No pose is ambiguous up to and at this distance, which is the horizon if none ever is. */
    public double unambiguousUpTo() {
        return tightest < 0 ? horizon : Math.min(horizon, ambiguousAbove[tightest]);
    }

    /** Whether some range of distances places every pose, and none on two lanes. */
    public boolean hasWindow() {
        return hardest >= 0 && lossFreeAbove() < unambiguousUpTo();
    }

    /** The index of the pose that sets {@link #lossFreeAbove}; −1 if the log has no pose. */
    public int lastLost() {
        return hardest;
    }

    /** The index of the pose that sets {@link #unambiguousUpTo}, if any does. */
    public OptionalInt firstAmbiguous() {
        return tightest >= 0 ? OptionalInt.of(tightest) : OptionalInt.empty();
    }

    /** The range of distances that suits every pose, or that there is none. */
    @Override
    public String finding() {
        if (hardest < 0) {
            return LogWording.NO_POSITION;
        }
        if (!hasWindow()) {
            return "No lane distance up to " + Words.metres(horizon) + " puts every pose on exactly one lane.";
        }
        Optional<ParallelLanes> overlap = ParallelLanes.narrowest(log.graph, unambiguousUpTo())
                .filter(pair -> pair.ambiguousAbove() < unambiguousUpTo() * (1 - 1e-9));
        return "Above " + Words.atLeast(lossFreeAbove())
                + (tightest < 0 ? "" : " and up to " + Words.atMost(unambiguousUpTo()))
                + ", every pose of this log is on exactly one lane"
                + overlap.map(pair -> ", but the graph's own lanes are ambiguous above "
                                + Words.atMost(pair.ambiguousAbove()))
                        .orElse(tightest < 0 ? ", up to at least " + Words.metres(horizon) : "")
                + ".";
    }

    /** The poses that set the range's ends, or prove that there is no range. */
    List<String> proof() {
        List<String> proof = new ArrayList<>();
        if (lossFreeAbove() > 0) {
            proof.add("The hardest to place is " + log.describe(hardest) + ". It needs more than "
                    + Words.atLeast(Math.min(horizon, lossFreeAbove())) + ".");
        }
        if (tightest >= 0) {
            proof.add("The first on two lanes is " + log.describe(tightest) + ", above "
                    + Words.atMost(unambiguousUpTo()) + ".");
        }
        return proof;
    }

    /** Element i is the weight of the poses whose threshold is at least i of the distances. */
    private double[] weightsBetween(double[] thresholds, double[] distances) {
        for (int i = 0; i < distances.length; i++) {
            if (!(distances[i] >= (i == 0 ? 0 : distances[i - 1]) && distances[i] <= horizon)) {
                throw new InputException("This sweep takes ascending distances from 0 to " + Words.metres(horizon)
                        + ", not " + Text.number(distances[i])
                        + ". To see further, diagnose the log with a larger lane distance.");
            }
        }
        double[] between = new double[distances.length + 1];
        for (int i = 0; i < thresholds.length; i++) {
            int found = Arrays.binarySearch(distances, thresholds[i]);
            int passed = found < 0 ? -found - 1 : found;
            while (passed < distances.length && distances[passed] <= thresholds[i]) {
                passed++;
            }
            between[passed] += log.weights[i];
        }
        return between;
    }

    @Override
    public List<Path> inputs() {
        return log.inputs();
    }

    @Override
    public Summary summary() {
        double[] distances = Arrays.stream(MULTIPLES_SHOWN)
                .map(multiple -> multiple * laneDistance())
                .filter(distance -> distance <= horizon)
                .distinct()
                .toArray();
        double[] lost = lostShares(distances);
        double[] ambiguous = ambiguousShares(distances);
        Summary summary =
                new Summary(finding()).lines(proof()).row("lane distance", "missed at the first try", "on two lanes");
        for (int i = 0; i < distances.length; i++) {
            summary.row(Words.metres(distances[i]), Words.percent(lost[i]), Words.percent(ambiguous[i]));
        }
        return summary;
    }
}
