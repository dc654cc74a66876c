package io.github.navlab.bench;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.RmseInterval;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryBuilder;
import java.util.Arrays;
import java.util.Locale;
import java.util.Random;

/**
 * Measures how often ATE's 95% interval holds the true RMSE, when the error on each floor axis is a stationary
 * first-order Gauss–Markov process. Beside it stands the textbook interval, which takes errors to be independent.
 */
public final class BootstrapCoverage {
    private static final int POSES = 2000;
    private static final int TRIALS = 1000;
    private static final double SIGMA = 0.05;
    private static final double TRUE_RMSE = SIGMA * Math.sqrt(2);

    private BootstrapCoverage() {}

    public static void main(String[] args) {
        Trajectory truth = RandomRuns.truth(POSES, 0.05, new Random(1));
        System.out.println(
                "| Correlation time (poses) | Textbook interval | navlab | navlab, after `-a` | Called reliable |");
        System.out.println("|---|---|---|---|---|");
        for (int memory : new int[] {0, 5, 20, 50, 100, 200, 500}) {
            Random random = new Random(memory);
            int[] counts = new int[4];
            for (int trial = 0; trial < TRIALS; trial++) {
                Trajectory estimate = wandering(truth, Math.exp(-1.0 / memory), random);
                Ate ate = Ate.of(truth, estimate, Alignment.NONE);
                RmseInterval interval = ate.confidenceInterval().orElseThrow();
                counts[0] += textbookHolds(ate) ? 1 : 0;
                counts[1] += holds(interval) ? 1 : 0;
                counts[2] += holds(Ate.of(truth, estimate, Alignment.RIGID)
                                .confidenceInterval()
                                .orElseThrow())
                        ? 1
                        : 0;
                counts[3] += interval.isReliable() ? 1 : 0;
            }
            StringBuilder row = new StringBuilder("| " + memory + " |");
            Arrays.stream(counts)
                    .forEach(count -> row.append(String.format(Locale.ROOT, " %.1f%% |", 100.0 * count / TRIALS)));
            System.out.println(row);
        }
    }

    private static Trajectory wandering(Trajectory truth, double correlation, Random random) {
        TrajectoryBuilder estimate = Trajectory.builder("estimate");
        Vector3 error = Vector3.ZERO;
        for (int i = 0; i < truth.size(); i++) {
            double kept = i == 0 ? 0 : correlation;
            Vector3 fresh = new Vector3(random.nextGaussian(), random.nextGaussian(), 0);
            error = error.times(kept).plus(fresh.times(SIGMA * Math.sqrt(1 - kept * kept)));
            estimate.add(truth.time(i), truth.position(i).plus(error));
        }
        return estimate.build();
    }

    private static boolean holds(RmseInterval interval) {
        return interval.low() <= TRUE_RMSE && TRUE_RMSE <= interval.high();
    }

    private static boolean textbookHolds(Ate ate) {
        double mean = ate.rmse() * ate.rmse();
        double variance =
                Arrays.stream(ate.errors()).map(e -> Math.pow(e * e - mean, 2)).sum() / (ate.size() - 1);
        return Math.abs(mean - TRUE_RMSE * TRUE_RMSE) <= 1.96 * Math.sqrt(variance / ate.size());
    }
}
