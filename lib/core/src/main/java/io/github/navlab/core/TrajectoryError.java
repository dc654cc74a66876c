package io.github.navlab.core;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.util.List;

/**
 * How far an estimate P is from its reference Q, once their poses are paired.
 *
 * <pre>
 *   ATE   Eᵢ  = Pᵢ⁻¹·Qᵢ                       after alignment; its translation is as long as pᵢ − qᵢ
 *   RPE   Eᵢⱼ = (Qᵢ⁻¹·Qⱼ)⁻¹·(Pᵢ⁻¹·Pⱼ)         the error of the motion from pose i to pose j
 *         eᵢⱼ = |(pⱼ − pᵢ) − (qⱼ − qᵢ)|       the same from positions alone, after alignment
 *   RMSE      = √(mean of e²)
 * </pre>
 *
 * The absolute trajectory error judges the whole map: one early mistake shows at every later pose. The relative pose
 * error judges odometry: an old mistake does not count again.
 */
public final class TrajectoryError {
    private TrajectoryError() {}

    /** ATE: the distance between each pair of positions. Align the estimate first, with {@link UmeyamaSteps}. */
    public static double[] ate(List<Vector3> reference, List<Vector3> estimate) {
        double[] errors = new double[Arguments.pairs(reference, estimate, "reference and estimate")];
        for (int i = 0; i < errors.length; i++) {
            errors[i] = estimate.get(i).distanceTo(reference.get(i));
        }
        return errors;
    }

    /** RPE: the length of Eᵢⱼ's translation for every i, with j = i + {@code delta}. No rigid alignment changes it. */
    public static double[] rpe(List<Pose> reference, List<Pose> estimate, int delta) {
        double[] errors = new double[steps(reference, estimate, delta)];
        for (int i = 0; i < errors.length; i++) {
            int j = i + delta;
            errors[i] = relative(reference.get(i), reference.get(j), estimate.get(i), estimate.get(j))
                    .position()
                    .length();
        }
        return errors;
    }

    /** RPE from positions alone: eᵢⱼ for every i, with j = i + {@code delta}. Align the estimate first. */
    public static double[] displacementRpe(List<Vector3> reference, List<Vector3> estimate, int delta) {
        double[] errors = new double[steps(reference, estimate, delta)];
        for (int i = 0; i < errors.length; i++) {
            errors[i] = displacement(reference, estimate, i, i + delta);
        }
        return errors;
    }

    /** The root of the mean square. */
    public static double rmse(double[] errors) {
        Arguments.positive(errors.length, "The length of errors");
        double squares = 0;
        for (double error : errors) {
            squares += error * error;
        }
        Arguments.finite(squares, "The sum of the squares of errors");
        return Math.sqrt(squares / errors.length);
    }

    /** Eᵢ, whose rotation is the error of orientation. */
    public static Pose absolute(Pose reference, Pose estimate) {
        return estimate.inverse().times(reference);
    }

    /** Eᵢⱼ, from the reference's poses Qᵢ and Qⱼ and the estimate's Pᵢ and Pⱼ. */
    public static Pose relative(Pose qi, Pose qj, Pose pi, Pose pj) {
        return motion(qi, qj).inverse().times(motion(pi, pj));
    }

    /** eᵢⱼ. */
    public static double displacement(List<Vector3> reference, List<Vector3> estimate, int i, int j) {
        return estimate.get(j)
                .minus(estimate.get(i))
                .distanceTo(reference.get(j).minus(reference.get(i)));
    }

    /** from⁻¹·to. Subtracting the positions first keeps the digits of UTM-sized coordinates. */
    private static Pose motion(Pose from, Pose to) {
        Rotation back = from.rotation().inverse();
        return new Pose(back.times(to.rotation()), back.apply(to.position().minus(from.position())));
    }

    private static int steps(List<?> reference, List<?> estimate, int delta) {
        int count = Arguments.pairs(reference, estimate, "reference and estimate");
        Arguments.require(delta > 0 && delta < count, "delta", "from 1 to " + (count - 1), delta);
        return count - delta;
    }
}
