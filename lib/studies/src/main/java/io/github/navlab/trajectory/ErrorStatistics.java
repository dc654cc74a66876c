package io.github.navlab.trajectory;

import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** evo's seven statistics of one or more errors, in the errors' unit. */
public final class ErrorStatistics extends Result {
    private final int count;
    private final double mean;
    private final double median;
    private final double min;
    private final double max;
    private final double sse;
    private final double std;

    private final List<Path> inputs;

    ErrorStatistics(double[] errors) {
        this(errors, List.of());
    }

    ErrorStatistics(double[] errors, List<Path> inputs) {
        this.inputs = inputs;
        double sum = 0;
        double squares = 0;
        double least = errors[0];
        double most = errors[0];
        for (double error : errors) {
            sum += error;
            squares += error * error;
            least = error < least ? error : least;
            most = error > most ? error : most;
        }
        count = errors.length;
        mean = sum / count;
        double spread = 0;
        for (double error : errors) {
            spread += (error - mean) * (error - mean);
        }
        median = median(errors.clone());
        min = least;
        max = most;
        sse = squares;
        std = Math.sqrt(spread / count);
    }

    /** The root of the mean square. */
    public double rmse() {
        return Math.sqrt(sse / count);
    }

    public double mean() {
        return mean;
    }

    /** Of an even count, the mean of the middle two. */
    public double median() {
        return median;
    }

    /** The standard deviation, dividing by the count. */
    public double std() {
        return std;
    }

    public double min() {
        return min;
    }

    public double max() {
        return max;
    }

    /** The sum of the squares. */
    public double sse() {
        return sse;
    }

    /** All seven by their names, in alphabetical order. */
    public Map<String, Double> asMap() {
        Map<String, Double> all = new LinkedHashMap<>();
        all.put("max", max);
        all.put("mean", mean);
        all.put("median", median);
        all.put("min", min);
        all.put("rmse", rmse());
        all.put("sse", sse);
        all.put("std", std);
        return Collections.unmodifiableMap(all);
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        Summary summary =
                new Summary("The RMSE of " + Text.count(count, "error") + " is " + Text.measured(rmse()) + ".");
        asMap().forEach((name, value) -> summary.row(name, Double.valueOf(Text.measured(value))));
        return summary;
    }

    /** Reorders the values. Hoare's selection takes linear time, where sorting was the slowest step of a long run. */
    static double median(double[] values) {
        int middle = values.length / 2;
        SplittableRandom random = new SplittableRandom(1);
        for (int low = 0, high = values.length - 1; low < high; ) {
            int split = partition(values, low, high, low + random.nextInt(high - low + 1));
            if (middle <= split) {
                high = split;
            } else {
                low = split + 1;
            }
        }
        double below = values.length % 2 == 1 ? values[middle] : values[0];
        for (int i = 0; i < middle; i++) {
            below = values[i] > below ? values[i] : below;
        }
        return (below + values[middle]) / 2;
    }

    /** Returns an index below {@code high} such that nothing up to it is larger than anything after it. */
    private static int partition(double[] values, int low, int high, int pivotIndex) {
        double pivot = values[pivotIndex];
        values[pivotIndex] = values[low];
        values[low] = pivot;
        for (int left = low, right = high; ; left++, right--) {
            while (values[left] < pivot) {
                left++;
            }
            while (values[right] > pivot) {
                right--;
            }
            if (left >= right) {
                return right;
            }
            double swapped = values[left];
            values[left] = values[right];
            values[right] = swapped;
        }
    }
}
