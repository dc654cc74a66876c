package io.github.navlab.trajectory;

import io.github.navlab.core.TrajectoryError;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The absolute trajectory error, which evo calls APE: how far each estimated pose P lies from its reference Q, taken
 * from E = P⁻¹Q. It judges the whole map, so one early mistake shows at every later pose.
 */
public final class Ate extends PoseErrors {
    private Ate(MatchedPoses matched, PoseRelation relation, ErrorUnit unit, double[] errors) {
        super(matched, relation, unit, errors);
    }

    /** The distances between matched positions, in metres. */
    public static Ate of(Trajectory reference, Trajectory estimate, Alignment alignment) {
        return of(MatchedPoses.of(reference, estimate, alignment), PoseRelation.TRANSLATION);
    }

    /** The distances between matched positions, in metres. */
    public static Ate of(Trajectory reference, Trajectory estimate, MatchOptions options) {
        return of(MatchedPoses.of(reference, estimate, options), PoseRelation.TRANSLATION);
    }

    /** Any relation but those for RPE only. All but the distances need orientations. */
    public static Ate of(MatchedPoses matched, PoseRelation relation) {
        requireAbsolute(relation);
        Trajectory reference = matched.reference();
        Trajectory estimate = matched.estimate();
        if (relation.unit == ErrorUnit.METRES) {
            return new Ate(
                    matched, relation, relation.unit, TrajectoryError.ate(reference.positions(), estimate.positions()));
        }
        reference.requireOrientations("The " + relation.description());
        estimate.requireOrientations("The " + relation.description());
        double[] errors = new double[matched.size()];
        for (int i = 0; i < errors.length; i++) {
            errors[i] = relation.measure(TrajectoryError.absolute(reference.pose(i), estimate.pose(i)));
        }
        return new Ate(matched, relation, relation.unit, errors);
    }

    /** A 95% interval for the RMSE that allows for correlated errors; empty with fewer than 20 poses. */
    public Optional<RmseInterval> confidenceInterval() {
        return BlockBootstrap.interval(errors);
    }

    @Override
    public Ate in(ErrorUnit newUnit) {
        return new Ate(matched(), relation(), newUnit, errorsIn(newUnit));
    }

    @Override
    public int poseIndex(int errorIndex) {
        return errorIndex;
    }

    /** Also gives the confidence interval. */
    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(super.notes());
        RmseInterval interval = confidenceInterval().orElse(null);
        if (interval != null) {
            notes.add(
                    1,
                    Text.format(
                            "The 95%% interval of the RMSE is %s to %s%s.",
                            amount(interval.low()),
                            amount(interval.high()),
                            interval.isReliable()
                                    ? ""
                                    : ", and likely too narrow: the error changes slowly for a run this short"));
        }
        return List.copyOf(notes);
    }

    @Override
    public String toString() {
        return summary(Text.format(
                "The ATE of %s against %s is %s RMSE (%s).",
                matched().estimate().name(),
                matched().reference().name(),
                amount(rmse()),
                matched().options().alignment().description()));
    }

    static void requireAbsolute(PoseRelation relation) {
        if (relation == PoseRelation.POINT_DISTANCE_RATIO || relation == PoseRelation.DISPLACEMENT) {
            throw new InputException("The " + relation.description() + " is a relation of RPE only. Choose another.");
        }
    }
}
