package io.github.navlab.trajectory;

import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.util.ArrayList;
import java.util.List;

/** Finds steps that differ from the reference's by far more than usual, and by more than half of the reference's. */
final class PoseJumps {
    private static final double SMALLEST_JUMP = 0.05;
    private static final double USUAL_STEPS_IN_A_JUMP = 10;

    private PoseJumps() {}

    static List<PoseJump> in(Association pairs, double scale) {
        int[] sample = PoseFilters.evenly(pairs.size(), PoseFilters.SAMPLE);
        Rotation turn = pairs.select(sample).fit().rigid().rotation();
        double[] usual = new double[sample.length];
        for (int i = 1; i < sample.length; i++) {
            usual[i] = stepError(pairs, sample[i], turn, scale);
        }
        double threshold = Math.max(SMALLEST_JUMP, USUAL_STEPS_IN_A_JUMP * ErrorStatistics.median(usual));
        List<PoseJump> jumps = new ArrayList<>();
        for (int i = 1; i < pairs.size(); i++) {
            double step = pairs.reference().distance(i - 1, i);
            // Two steps cannot differ by more than their lengths together, which spares most of the work.
            if (step + scale * pairs.estimate().distance(i - 1, i) > threshold) {
                double error = stepError(pairs, i, turn, scale);
                if (error > Math.max(threshold, step / 2) && !isOfTheReference(pairs, i, error, scale)) {
                    jumps.add(new PoseJump(i, pairs.reference().time(i), error));
                }
            }
        }
        return List.copyOf(jumps);
    }

    /** Whether the reference's own step changes about as abruptly, as at a GNSS jump or across a gap in the pairs. */
    private static boolean isOfTheReference(Association pairs, int index, double error, double scale) {
        if (index < 2) {
            return false;
        }
        double change = changeOfStep(pairs.reference(), index);
        return change > error / 2 && change > scale * changeOfStep(pairs.estimate(), index) / 2;
    }

    private static double changeOfStep(Trajectory path, int index) {
        return path.displacement(index - 1, index).distanceTo(path.displacement(index - 2, index - 1));
    }

    private static double stepError(Association pairs, int index, Rotation turn, double scale) {
        Vector3 estimated = pairs.estimate().displacement(index - 1, index);
        return turn.apply(estimated).times(scale).distanceTo(pairs.reference().displacement(index - 1, index));
    }
}
