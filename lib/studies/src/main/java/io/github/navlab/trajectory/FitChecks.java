package io.github.navlab.trajectory;

import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Umeyama;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.List;

/** Looks for what inflates an error without being one of localisation, from a fit to a sample of the pairs. */
final class FitChecks {
    static final int SAMPLE = 200;

    private static final int FEWEST_PAIRS = 5;
    private static final double ODD_SCALE = 0.05;
    private static final double ODD_ANGLE = Math.toRadians(20);
    private static final double SMALLEST_JUMP = 0.05;
    private static final double USUAL_STEPS_IN_A_JUMP = 10;

    private final Association pairs;
    private final int[] sample;
    private final Trajectory reference;
    private final Trajectory estimate;
    private final Umeyama fit;

    FitChecks(Association pairs) {
        this.pairs = pairs;
        sample = PoseFilters.evenly(pairs.reference().size(), SAMPLE);
        reference = pairs.reference().select(sample);
        estimate = pairs.estimate().select(sample);
        fit = Umeyama.spatial(estimate.positions(), reference.positions());
    }

    List<String> warnings(Alignment alignment) {
        List<String> warnings = new ArrayList<>();
        if (sample.length < FEWEST_PAIRS || fit.rank() == 0) {
            return warnings;
        }
        double size = 1 / fit.similarity().scale();
        if (!alignment.scales()
                && Math.abs(size - 1) > ODD_SCALE
                && misfit(fit.similarity()) < 0.7 * misfit(fit.rigid())) {
            boolean units =
                    Math.abs(Math.log10(size)) > 1.5 && Math.abs(Math.IEEEremainder(Math.log10(size), 1)) < 0.05;
            warnings.add(Text.format(
                    "%s is %s times the size of %s, so its scale is likely wrong. %s",
                    estimate.name(),
                    Text.significant(size, 3),
                    reference.name(),
                    units ? "Check that both are in metres." : "A monocular system needs similarity alignment (-as)."));
        }
        if (reference.hasOrientations() && estimate.hasOrientations()) {
            checkQuaternionOrder(warnings);
        }
        return warnings;
    }

    /** Steps that differ from the reference's by far more than usual, and by more than half of the reference's. */
    List<PoseJump> jumps(double scale) {
        Rotation turn = fit.rigid().rotation();
        double[] usual = new double[sample.length];
        for (int i = 1; i < sample.length; i++) {
            usual[i] = stepError(sample[i], turn, scale);
        }
        double threshold = Math.max(SMALLEST_JUMP, USUAL_STEPS_IN_A_JUMP * ErrorStatistics.median(usual));
        List<PoseJump> jumps = new ArrayList<>();
        for (int i = 1; i < pairs.reference().size(); i++) {
            double step = pairs.reference().distance(i - 1, i);
            // Two steps cannot differ by more than their lengths together, which spares most of the work.
            if (step + scale * pairs.estimate().distance(i - 1, i) > threshold) {
                double error = stepError(i, turn, scale);
                if (error > Math.max(threshold, step / 2)) {
                    jumps.add(new PoseJump(i, pairs.reference().time(i), error));
                }
            }
        }
        return jumps;
    }

    private double stepError(int index, Rotation turn, double scale) {
        Vector3 estimated = pairs.estimate().displacement(index - 1, index);
        return turn.apply(estimated).times(scale).distanceTo(pairs.reference().displacement(index - 1, index));
    }

    private void checkQuaternionOrder(List<String> warnings) {
        double given = meanAngle(0, 0);
        if (given < ODD_ANGLE) {
            return;
        }
        double best = given / 4;
        String warning = "";
        for (int[] places : new int[][] {{0, 1}, {0, 3}, {1, 0}, {3, 0}}) {
            double angle = meanAngle(places[0], places[1]);
            if (angle < best - 1e-9) {
                best = angle;
                warning = Text.format(
                        "The quaternion order of %s is likely wrong: orientations differ by %.0f°, but by %.1f° if qw"
                                + " is taken from the other end. TUM has qx qy qz qw, and EuRoC qw qx qy qz.",
                        (places[0] == 0 ? estimate : reference).name(), Math.toDegrees(given), Math.toDegrees(angle));
            }
        }
        if (!warning.isEmpty()) {
            warnings.add(warning);
        }
    }

    private double meanAngle(int referencePlaces, int estimatePlaces) {
        Rotation turn = fit.rigid().rotation();
        double sum = 0;
        for (int i = 0; i < sample.length; i++) {
            Rotation truth = reference.orientations.reordered(i, referencePlaces);
            sum += truth.inverse()
                    .times(turn.times(estimate.orientations.reordered(i, estimatePlaces)))
                    .angle();
        }
        return sum / sample.length;
    }

    private double misfit(Similarity transform) {
        double sum = 0;
        for (int i = 0; i < sample.length; i++) {
            sum += transform.apply(estimate.position(i)).distanceTo(reference.position(i));
        }
        return sum;
    }
}
