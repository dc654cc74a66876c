package io.github.navlab.trajectory;

import io.github.navlab.core.TrajectoryError;
import io.github.navlab.io.InputException;
import io.github.navlab.result.Summary;
import java.util.Objects;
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
        return Objects.checkIndex(errorIndex, size());
    }

    /** The details give the confidence interval, if it is reliable. */
    @Override
    public Summary summary() {
        Summary summary = super.summary().thenDetails();
        confidenceInterval()
                .filter(RmseInterval::isReliable)
                .ifPresent(interval -> summary.line("The 95% confidence interval of the RMSE is "
                        + unit().text(interval.low()) + " to " + unit().text(interval.high()) + "."));
        return summary;
    }

    @Override
    String headline() {
        return "The ATE of " + subject() + " is " + unit().text(rmse()) + " RMSE ("
                + matched().options().alignment().description() + ").";
    }

    @Override
    Suspects findSuspects() {
        return new Suspects(Trials.ofAte(this));
    }

    static void requireAbsolute(PoseRelation relation) {
        if (relation == PoseRelation.POINT_DISTANCE_RATIO || relation == PoseRelation.DISPLACEMENT) {
            throw new InputException("The " + relation.description() + " is a relation of RPE only. Choose another.");
        }
    }
}
