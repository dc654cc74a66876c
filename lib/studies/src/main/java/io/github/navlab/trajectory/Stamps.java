package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.Arrays;

/** Searches in ascending numbers: times, or path lengths. */
final class Stamps {
    /** A run has at least this many poses, and this share of all in its file; less is a hiccup of the clock. */
    private static final int FEWEST_IN_A_RUN = 5;

    private static final double LEAST_SHARE_OF_A_RUN = 0.1;

    /** A step of up to this many seconds, or this many usual steps, is no hole. */
    private static final double SHORT_GAP = 1;

    static final int USUAL_STEPS_IN_A_GAP = 5;

    private Stamps() {}

    /** A step that is longer than this is a hole, in which nothing is known of the motion. */
    static double longestStep(double[] sorted) {
        return Math.max(SHORT_GAP, USUAL_STEPS_IN_A_GAP * usualStep(sorted));
    }

    /** Whether a step longer than {@code longest} lies partly between these two times. */
    static boolean hasHole(double[] sorted, double from, double to, double longest) {
        for (int i = Math.max(1, firstFrom(sorted, 0, from)); i < sorted.length && sorted[i - 1] < to; ) {
            if (sorted[i] - sorted[i - 1] > longest) {
                return true;
            }
            // No hole ends sooner than its length after this stamp.
            i = firstFrom(sorted, i + 1, sorted[i] + longest);
        }
        return false;
    }

    /** The first index at or after {@code from} whose value is at least {@code value}; the length if there is none. */
    static int firstFrom(double[] sorted, int from, double value) {
        int low = from;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    static double[] shifted(double[] times, double seconds) {
        if (!Double.isFinite(seconds)) {
            throw new InputException("A time offset must be a finite number of seconds, not " + seconds + ".");
        }
        if (seconds == 0) {
            return times;
        }
        double[] shifted = new double[times.length];
        for (int i = 0; i < times.length; i++) {
            shifted[i] = times[i] + seconds;
        }
        return shifted;
    }

    /** The median of the steps that are not zero, from a sample of them; 0 if there is none. */
    static double usualStep(double[] sorted) {
        int stride = 1 + sorted.length / 500;
        double[] steps = new double[sorted.length / stride + 1];
        int count = 0;
        for (int i = 0; i < sorted.length; i += stride) {
            int next = firstFrom(sorted, i, Math.nextUp(sorted[i]));
            if (next < sorted.length) {
                steps[count++] = sorted[next] - sorted[i];
            }
        }
        return count == 0 ? 0 : ErrorStatistics.median(Arrays.copyOf(steps, count));
    }

    /** The mean length of the step in which a random moment lies, outside holes. It shows stamps that come in bursts. */
    static double stepAtAnyTime(double[] sorted) {
        double longest = longestStep(sorted);
        double seconds = 0, squares = 0;
        for (int i = 1; i < sorted.length; i++) {
            double step = sorted[i] - sorted[i - 1];
            seconds += step > longest ? 0 : step;
            squares += step > longest ? 0 : step * step;
        }
        return squares / seconds;
    }

    static int distinct(double[] sorted) {
        int count = 1;
        for (int i = 1; i < sorted.length; i++) {
            count += sorted[i] == sorted[i - 1] ? 0 : 1;
        }
        return count;
    }

    static String span(Trajectory path) {
        return Text.format("%.3f to %.3f s", path.time(0), path.time(path.size() - 1));
    }

    /** The number of runs among the first {@code size} unsorted stamps: a new run goes through earlier times again. */
    static int overlappingRuns(double[] times, int size) {
        int runs = 1;
        int repeated = 0;
        double earliest = times[0];
        double latest = times[0];
        int enough = (int) Math.max(FEWEST_IN_A_RUN, LEAST_SHARE_OF_A_RUN * size);
        for (int i = 1; i < size; i++) {
            repeated = times[i] < times[i - 1] ? 0 : repeated;
            if (times[i] >= earliest && times[i] < latest && ++repeated == enough) {
                runs++;
            }
            latest = Math.max(latest, times[i]);
        }
        return runs;
    }
}
