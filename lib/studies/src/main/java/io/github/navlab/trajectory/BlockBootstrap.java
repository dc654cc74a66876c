package io.github.navlab.trajectory;

import java.util.Arrays;
import java.util.Optional;
import java.util.SplittableRandom;

/**
 * A circular block bootstrap of the mean squared error. Blocks are several correlation times long, so that they are
 * nearly independent. Each resample is studentised, on a log scale, which allows for having few blocks and for skew.
 */
final class BlockBootstrap {
    private static final int FEWEST_ERRORS = 20;
    private static final int BINS = 400;
    private static final int RESAMPLES = 999;
    private static final int FEWEST_BLOCKS = 5;
    private static final int MOST_BLOCKS = 20;
    private static final double CORRELATION_TIMES_IN_A_BLOCK = 5;

    private BlockBootstrap() {}

    static Optional<RmseInterval> interval(double[] errors) {
        int n = errors.length;
        if (n < FEWEST_ERRORS) {
            return Optional.empty();
        }
        double[] sums = new double[n + 1];
        double fourths = 0;
        double largest = 0;
        for (int i = 0; i < n; i++) {
            double square = errors[i] * errors[i];
            sums[i + 1] = sums[i] + square;
            fourths += square * square;
            largest = Math.max(largest, errors[i]);
        }
        double mean = sums[n] / n;
        double variance = fourths / n - mean * mean;
        if (!(variance > 1e-12 * mean * mean)) {
            return Optional.of(new RmseInterval(Math.sqrt(mean), Math.sqrt(mean), n));
        }
        double effective = Math.min(n, variance / varianceOfMean(sums));
        int blocks = (int) Math.max(FEWEST_BLOCKS, Math.min(MOST_BLOCKS, effective / CORRELATION_TIMES_IN_A_BLOCK));
        int length = n / blocks;

        double spread = 0;
        int starts = Math.min(n, BINS);
        for (int i = 0; i < starts; i++) {
            double off = blockMean(sums, (int) ((long) i * n / starts), length) / mean - 1;
            spread += off * off / starts;
        }
        double error = Math.sqrt(spread / (blocks - 1));
        double[] pivots = pivots(sums, blocks, length);
        double low = Math.sqrt(mean * Math.exp(-Math.max(0, error * pivots[RESAMPLES - RESAMPLES / 40 - 1])));
        double high = Math.sqrt(mean * Math.exp(Math.max(0, -error * pivots[RESAMPLES / 40])));
        // One bad stretch among few blocks makes the pivots huge; no resample of the run is worse than its worst error.
        return Optional.of(new RmseInterval(low, Math.min(high, largest), effective));
    }

    /** Each resample's log mean, less the run's, over the resample's own standard error; sorted. */
    private static double[] pivots(double[] sums, int blocks, int length) {
        int n = sums.length - 1;
        SplittableRandom random = new SplittableRandom(1);
        double[] pivots = new double[RESAMPLES];
        for (int r = 0; r < RESAMPLES; r++) {
            double sum = 0;
            double squares = 0;
            for (int b = 0; b < blocks; b++) {
                double block = blockMean(sums, random.nextInt(n), length) * n / sums[n];
                sum += block;
                squares += block * block;
            }
            double mean = Math.max(sum / blocks, 1e-12);
            double error = Math.sqrt(Math.max(squares / blocks / (mean * mean) - 1, 1e-12) / (blocks - 1));
            pivots[r] = Math.log(mean) / error;
        }
        Arrays.sort(pivots);
        return pivots;
    }

    /** From the autocovariances of binned squares, summed up to the first that is not positive. */
    private static double varianceOfMean(double[] sums) {
        int n = sums.length - 1;
        int length = (n + BINS - 1) / BINS;
        double[] bins = new double[n / length];
        for (int i = 0; i < bins.length; i++) {
            bins[i] = blockMean(sums, i * length, length) - sums[n] / n;
        }
        double total = 0;
        for (int lag = 0; lag < bins.length; lag++) {
            double covariance = 0;
            for (int i = lag; i < bins.length; i++) {
                covariance += bins[i] * bins[i - lag] / bins.length;
            }
            if (covariance <= 0) {
                break;
            }
            total += lag == 0 ? covariance : 2 * covariance;
        }
        return total / bins.length;
    }

    private static double blockMean(double[] sums, int start, int length) {
        int n = sums.length - 1;
        int end = start + length;
        return (end <= n ? sums[end] - sums[start] : sums[n] - sums[start] + sums[end - n]) / length;
    }
}
