package io.github.navlab.trajectory;

import io.github.navlab.core.TrajectoryError;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.Arrays;

/**
 * The relative pose error: how the estimate's motion from pose i to pose j differs from the reference's, taken from
 * E = (Qᵢ⁻¹Qⱼ)⁻¹(Pᵢ⁻¹Pⱼ). It judges odometry: an old mistake does not count again, and no rigid alignment changes it.
 */
public final class Rpe extends PoseErrors {
    private final Delta delta;
    private final int[] from;
    private final int[] to;

    private Rpe(
            MatchedPoses matched,
            PoseRelation relation,
            ErrorUnit unit,
            double[] errors,
            Delta delta,
            PosePairs pairs) {
        super(matched, relation, unit, errors);
        this.delta = delta;
        from = pairs.from;
        to = pairs.to;
    }

    private Rpe(Rpe other, ErrorUnit unit) {
        super(other.matched(), other.relation(), unit, other.errorsIn(unit));
        delta = other.delta;
        from = other.from;
        to = other.to;
    }

    /** The SE(3) form's translation, in metres. It compares motion in the body frame, so it needs orientations. */
    public static Rpe of(Trajectory reference, Trajectory estimate, Delta delta) {
        return of(MatchedPoses.of(reference, estimate, Alignment.NONE), delta, PoseRelation.TRANSLATION);
    }

    /** The displacement form, in metres, after a rigid alignment. It needs only positions. */
    public static Rpe ofDisplacements(Trajectory reference, Trajectory estimate, Delta delta) {
        return of(MatchedPoses.of(reference, estimate, Alignment.RIGID), delta, PoseRelation.DISPLACEMENT);
    }

    /**
     * Any relation, on poses that are already matched.
     *
     * @throws InputException if no two poses lie {@code delta} apart
     */
    public static Rpe of(MatchedPoses matched, Delta delta, PoseRelation relation) {
        Trajectory reference = matched.reference();
        Trajectory estimate = matched.estimate();
        boolean oriented = reference.hasOrientations() && estimate.hasOrientations();
        if (!oriented && needsOrientations(relation)) {
            throw new InputException(
                    (reference.hasOrientations() ? estimate : reference).name()
                            + " has only positions, and the SE(3) form of RPE needs orientations. Use PoseRelation.DISPLACEMENT.");
        }
        Trajectory along = delta.fromReference ? reference : estimate;
        PosePairs pairs = new PosePairs(along, delta);
        double[] errors = new double[pairs.size];
        int count = 0;
        for (int k = 0; k < pairs.size; k++) {
            int i = pairs.from[k];
            int j = pairs.to[k];
            if (relation != PoseRelation.POINT_DISTANCE_RATIO || reference.distance(i, j) > 0) {
                pairs.from[count] = i;
                pairs.to[count] = j;
                errors[count++] = error(reference, estimate, i, j, relation);
            }
        }
        if (count == 0) {
            throw new InputException(Text.format(
                    "No pairs for a delta of %s: %s has %s along %s m%s. Use a smaller delta or a wider tolerance.",
                    delta,
                    along.name(),
                    Text.count(along.size(), "matched pose"),
                    Text.measured(along.length()),
                    pairs.size > 0 ? ", and the reference stands still" : ""));
        }
        return new Rpe(matched, relation, relation.unit, Arrays.copyOf(errors, count), delta, pairs);
    }

    public Delta delta() {
        return delta;
    }

    /** The matched pose at which an error's pair starts. */
    public int startIndex(int errorIndex) {
        return from[errorIndex];
    }

    @Override
    public int poseIndex(int errorIndex) {
        return to[errorIndex];
    }

    /** The mean straight-line distance that the reference covers within a pair, in metres. */
    public double meanDisplacement() {
        double sum = 0;
        for (int k = 0; k < size(); k++) {
            sum += matched().reference().distance(from[k], to[k]);
        }
        return sum / size();
    }

    /** The RMSE as a percentage of {@link #meanDisplacement}. The errors must be lengths, and the reference must move. */
    public double driftPercent() {
        double metres = rmse() * unit().factorTo(ErrorUnit.METRES);
        if (meanDisplacement() == 0) {
            throw new InputException("The reference does not move within the pairs, so drift has no percentage.");
        }
        return 100 * metres / meanDisplacement();
    }

    @Override
    public Rpe in(ErrorUnit newUnit) {
        return new Rpe(this, newUnit);
    }

    @Override
    String headline() {
        boolean drifts = relation().unit == ErrorUnit.METRES && meanDisplacement() > 0;
        return "The RPE of " + subject() + " is " + unit().text(rmse()) + " RMSE over " + Text.given(delta.amount)
                + " " + delta.unit.symbol
                + (drifts ? ", or " + Text.measured(driftPercent()) + "% of the distance moved" : "") + ", in "
                + Text.count(size(), "pair") + ".";
    }

    @Override
    Suspects findSuspects() {
        return new Suspects(Trials.ofRpe(this));
    }

    static boolean needsOrientations(PoseRelation relation) {
        return relation != PoseRelation.DISPLACEMENT
                && relation != PoseRelation.POINT_DISTANCE
                && relation != PoseRelation.POINT_DISTANCE_RATIO;
    }

    private static double error(Trajectory reference, Trajectory estimate, int i, int j, PoseRelation relation) {
        if (relation == PoseRelation.TRANSLATION && reference.orientations.keepLengths()) {
            // A shortcut: E's translation is this difference turned by a rotation, which cannot change its length.
            return step(estimate, i, j).distanceTo(step(reference, i, j));
        }
        if (needsOrientations(relation)) {
            return relation.measure(
                    TrajectoryError.relative(reference.pose(i), reference.pose(j), estimate.pose(i), estimate.pose(j)));
        }
        if (relation == PoseRelation.DISPLACEMENT) {
            return TrajectoryError.displacement(reference.positions(), estimate.positions(), i, j);
        }
        double difference = Math.abs(estimate.distance(i, j) - reference.distance(i, j));
        return relation == PoseRelation.POINT_DISTANCE ? difference : 100 * difference / reference.distance(i, j);
    }

    /** The displacement in the body frame. Subtracting first keeps the digits of UTM-sized coordinates. */
    private static Vector3 step(Trajectory path, int i, int j) {
        return path.rotation(i).inverse().apply(path.displacement(i, j));
    }
}
