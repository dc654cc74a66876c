package io.github.navlab.core;

import java.util.ArrayList;
import java.util.List;

/**
 * Which poses of two trajectories belong together. Each stamp t of the shorter trajectory is paired with the stamp s
 * of the longer one that has the least |s − t|, and the pair is kept if
 *
 * <pre>
 *   |s − t| ≤ maxDifference
 * </pre>
 *
 * With equal sizes, the estimate counts as the shorter one. On a tie the earlier stamp wins. A pose of the longer
 * trajectory can be in several pairs. These are evo's rules.
 */
public final class StampPairing {
    /** The indices of a reference pose and an estimated pose. */
    public record Match(int reference, int estimate) {}

    private StampPairing() {}

    /** The pairs, in time order. Both arrays are seconds on one clock, in ascending order. */
    public static List<Match> of(double[] referenceTimes, double[] estimateTimes, double maxDifference) {
        Arguments.notNegative(maxDifference, "maxDifference");
        requireAscending(referenceTimes, "referenceTimes");
        requireAscending(estimateTimes, "estimateTimes");
        boolean estimateIsShorter = estimateTimes.length <= referenceTimes.length;
        double[] shorter = estimateIsShorter ? estimateTimes : referenceTimes;
        double[] longer = estimateIsShorter ? referenceTimes : estimateTimes;
        int[] nearest = nearest(shorter, longer);
        List<Match> matches = new ArrayList<>();
        for (int i = 0; i < shorter.length; i++) {
            if (Math.abs(longer[nearest[i]] - shorter[i]) <= maxDifference) {
                matches.add(estimateIsShorter ? new Match(nearest[i], i) : new Match(i, nearest[i]));
            }
        }
        return List.copyOf(matches);
    }

    /** For each time, the index of the nearest stamp. Both arrays ascend, so one pass through each is enough. */
    public static int[] nearest(double[] times, double[] stamps) {
        Arguments.require(stamps.length > 0 || times.length == 0, "The length of stamps", "above zero", 0);
        int[] nearest = new int[times.length];
        int before = 0; // The first of the equal stamps just before the time.
        int after = 0; // The first stamp at or after the time.
        for (int i = 0; i < times.length; i++) {
            for (; after < stamps.length && stamps[after] < times[i]; after++) {
                before = stamps[after] == stamps[before] ? before : after;
            }
            boolean beforeWins = after == stamps.length || times[i] - stamps[before] <= stamps[after] - times[i];
            nearest[i] = beforeWins ? before : after;
        }
        return nearest;
    }

    private static void requireAscending(double[] times, String name) {
        for (int i = 0; i < times.length; i++) {
            boolean inOrder = Double.isFinite(times[i]) && (i == 0 || times[i - 1] <= times[i]);
            Arguments.require(inOrder, name, "finite and ascending", times[i]);
        }
    }
}
