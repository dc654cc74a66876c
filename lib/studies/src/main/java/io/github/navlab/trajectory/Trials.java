package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import java.util.function.IntUnaryOperator;

/** Scores one measure again with other options: quickly on a small sample, or as the user would on the whole run. */
final class Trials {
    /** A mistake in a convention shows at every pose, so a few are enough to rule it out. */
    static final int SAMPLE = 32;
    /** A longer ATE is confirmed on this many pairs. */
    static final int MOST_CONFIRMED = 10_000;

    /** Scores the whole run in the result's unit. */
    interface Rerun {
        double with(MatchOptions options, PoseRelation relation);
    }

    enum Kind {
        ATE,
        RPE,
        DRIFT
    }

    final Kind kind;
    final Pairing pairing;
    final PoseRelation relation;
    final ErrorUnit unit;
    /** The error that the user was given. */
    final double error;

    private final Association sample;
    private final Rerun rerun;

    /** For RPE and drift, the sample holds the first poses of some pairs, and then their second poses. */
    Trials(
            Kind kind,
            Pairing pairing,
            PoseRelation relation,
            ErrorUnit unit,
            double error,
            Association sample,
            Rerun rerun) {
        this.kind = kind;
        this.pairing = pairing;
        this.relation = relation;
        this.unit = unit;
        this.error = error;
        this.sample = sample;
        this.rerun = rerun;
    }

    static Trials ofAte(Ate ate) {
        Pairing pairing = ate.matched().pairing;
        int most = pairing.options().alignedPoses().isPresent() ? Integer.MAX_VALUE : MOST_CONFIRMED;
        return new Trials(
                Kind.ATE,
                pairing,
                ate.relation(),
                ate.unit(),
                ate.rmse(),
                pairing.pairs().sample(SAMPLE),
                (options, relation) -> {
                    Association both = pairing.thinned(most);
                    return Ate.of(MatchedPoses.of(both.reference(), both.estimate(), options), relation)
                            .in(ate.unit())
                            .rmse();
                });
    }

    static Trials ofRpe(Rpe rpe) {
        Pairing pairing = rpe.matched().pairing;
        Association whole = pairing.whole();
        return new Trials(
                Kind.RPE,
                pairing,
                rpe.relation(),
                rpe.unit(),
                rpe.rmse(),
                ends(pairing.pairs(), rpe.size(), rpe::startIndex, rpe::poseIndex),
                (options, relation) -> Rpe.of(
                                MatchedPoses.of(whole.reference(), whole.estimate(), options), rpe.delta(), relation)
                        .in(rpe.unit())
                        .rmse());
    }

    /** The sample for {@code count} motions, each from one pair to another. */
    static Association ends(Association pairs, int count, IntUnaryOperator start, IntUnaryOperator end) {
        int[] chosen = PoseFilters.evenly(count, SAMPLE);
        int[] indices = new int[2 * chosen.length];
        for (int k = 0; k < chosen.length; k++) {
            indices[k] = start.applyAsInt(chosen[k]);
            indices[chosen.length + k] = end.applyAsInt(chosen[k]);
        }
        return pairs.select(indices);
    }

    boolean usesOrientations() {
        return kind == Kind.ATE ? relation.unit != ErrorUnit.METRES : Rpe.needsOrientations(relation);
    }

    /** Whether a rigid move of the whole estimate changes the measure. */
    boolean dependsOnAlignment() {
        return kind == Kind.ATE || relation == PoseRelation.DISPLACEMENT;
    }

    /** The RMSE of the sample, in the relation's own unit; NaN if these options cannot be applied. */
    double onSample(MatchOptions options) {
        try {
            MatchedPoses matched = match(sample, options);
            return (kind == Kind.ATE
                            ? Ate.of(matched, relation)
                            : Rpe.of(matched, Delta.frames(sample.size() / 2).withAllPairs(), relation))
                    .rmse();
        } catch (InputException doesNotApply) {
            return Double.NaN;
        }
    }

    /** The error of the whole run; NaN if these options cannot be applied. */
    double onWhole(MatchOptions options, PoseRelation newRelation) {
        try {
            return rerun.with(options, newRelation);
        } catch (InputException doesNotApply) {
            return Double.NaN;
        }
    }

    /** Converts and aligns a sample of pairs. */
    static MatchedPoses match(Association pairs, MatchOptions options) {
        MatchOptions ofAll = options.withAllPosesAligned();
        return new MatchedPoses(Pairing.ofPairs(pairs, ofAll), ofAll);
    }
}
