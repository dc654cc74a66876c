package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for two different body frames, and for the clock offset that can hide or imitate them. */
final class BodyFrameCheck {

    /** A rough offset is worth a full fit if it leaves less than this share of the error: a clock may cause the rest. */
    private static final double HELPS = 0.9;

    /** An offset can bend any short path towards any other, so it must leave less than this share of the path's size. */
    private static final double FITS = 0.3;

    /** A clock may be off if a shift by these seconds leaves less than this share of the misfit. */
    private static final double TRIAL_SHIFT = 0.05;

    private static final double SHIFT_HELPS = 0.98;

    private final Judge judge;
    private final Trials trials;
    private final MatchOptions options;
    private final Association pairs;
    private final List<String> warnings;

    /** A clock offset that explains the error alone is no {@link Suspect.Cause}, and goes into {@code warnings}. */
    BodyFrameCheck(Judge judge, List<String> warnings) {
        this.judge = judge;
        this.warnings = warnings;
        trials = judge.trials;
        options = trials.pairing.options();
        pairs = trials.pairing.pairs();
    }

    @Nullable
    Suspect find() {
        BodyOffset applied = trials.pairing.body();
        if (applied != null && applied.fitted) {
            return applied.isNotable() && options.timeOffset == 0 ? allowingForTheClock(null) : null;
        }
        Pose rough = BodyOffset.guess(pairs);
        if (!BodyOffset.isNotable(rough) || !helps(rough)) {
            return clockAlone();
        }
        BodyOffset body = BodyOffset.fit(pairs, null);
        boolean ofAngles = trials.relation.unit != ErrorUnit.METRES
                && trials.relation != PoseRelation.FULL
                && trials.usesOrientations();
        return (ofAngles ? body.isTurned() : body.isNotable())
                ? allowingForTheClock(judge.confirm(hypothesis(body)))
                : clockAlone();
    }

    private @Nullable Suspect clockAlone() {
        return trials.pairing.hasTimes() && trailsInTime() ? searchClock(null) : null;
    }

    /**
     * A clock offset makes the error proportional to the velocity, which a sample shows at little cost. A body offset adds
     * a constant in the body's frame, and may cancel the mean of that error.
     */
    private boolean trailsInTime() {
        Trajectory reference = pairs.reference();
        Similarity fit = pairs.sample(Trials.SAMPLE).fit().rigid();
        boolean ofEstimate = Placeholders.areReal(pairs.estimate(), reference);
        int[] sample = PoseFilters.evenly(pairs.size() - 1, Trials.SAMPLE);
        double both = 0, errors = 0, velocities = 0;
        Vector3 errorSum = Vector3.ZERO, velocitySum = Vector3.ZERO;
        for (int i : sample) {
            double seconds = reference.time(i + 1) - reference.time(i);
            Vector3 velocity = reference.displacement(i, i + 1).times(seconds > 0 ? 1 / seconds : 0);
            Vector3 error = fit.apply(pairs.estimate().position(i)).minus(reference.position(i));
            both += error.dot(velocity);
            errors += error.dot(error);
            velocities += velocity.dot(velocity);
            Rotation toBody = (ofEstimate ? fit.apply(pairs.estimate().pose(i)) : reference.pose(i))
                    .rotation()
                    .inverse();
            errorSum = errorSum.plus(toBody.apply(error));
            velocitySum = velocitySum.plus(toBody.apply(velocity));
        }
        return correlates(both, errors, velocities)
                || correlates(
                        both - errorSum.dot(velocitySum) / sample.length,
                        errors - errorSum.dot(errorSum) / sample.length,
                        velocities - velocitySum.dot(velocitySum) / sample.length);
    }

    /** From the sums of products and of squares. */
    private static boolean correlates(double both, double first, double second) {
        return both * both > Judge.MOST * first * second;
    }

    private boolean helps(Pose offset) {
        for (Alignment alignment : judge.alignments(Suspect.Cause.BODY_FRAME)) {
            if (trials.onSample(options.withAlignment(alignment).withBodyOffset(offset))
                    < HELPS * judge.sampleError(alignment)) {
                return trials.kind != Trials.Kind.ATE
                        || Suspects.shapeMisfit(
                                        BodyOffset.apply(offset, pairs.sample(Trials.SAMPLE), alignment.scales()))
                                < FITS;
            }
        }
        return false;
    }

    /** Motion cannot show the height on a flat floor, but positions in one world do. */
    private Hypothesis hypothesis(BodyOffset body) {
        Pose offset = body.pose();
        if (trials.kind == Trials.Kind.ATE
                && options.alignment() == Alignment.NONE
                && body.openShifts.size() == 1
                && Placeholders.areReal(pairs.estimate(), pairs.reference())) {
            Association sample = pairs.sample(Trials.SAMPLE);
            Vector3 up = body.openShifts.get(0);
            double height = 0;
            for (int i = 0; i < sample.size(); i++) {
                height += sample.estimate()
                                .pose(i)
                                .inverse()
                                .apply(sample.reference().position(i))
                                .dot(up)
                        / sample.size();
            }
            Pose raised = new Pose(offset.rotation(), offset.position().plus(up.times(height)));
            double remaining = trials.onSample(options.withBodyOffset(raised));
            if (remaining < Judge.PROMISING * trials.onSample(options.withBodyOffset(offset))
                    && remaining < judge.sampleError(Alignment.RIGID)) {
                offset = raised;
            }
        }
        return Hypothesis.ofBody(pairs, offset, options);
    }

    /** A late clock looks like a body that trails behind, so a body offset is blamed only for what the clock leaves. */
    private @Nullable Suspect allowingForTheClock(@Nullable Suspect bodyAlone) {
        return trials.pairing.hasTimes() && (trailsInTime() || aShiftHelps()) ? searchClock(bodyAlone) : bodyAlone;
    }

    private @Nullable Suspect searchClock(@Nullable Suspect bodyAlone) {
        Association both = trials.pairing.thinned(Trials.MOST_CONFIRMED);
        try {
            ClockOffset clock =
                    ClockOffset.between(both.reference(), both.estimate(), options.withEstimatedBodyOffset());
            return Math.abs(clock.seconds() - options.timeOffset) <= options.maxTimeDifference
                    ? bodyAlone
                    : withClock(clock, both, bodyAlone);
        } catch (InputException showsNoOffset) {
            return bodyAlone;
        }
    }

    /** Three fits tell whether the search for a clock offset, which takes a hundred, is worth its time. */
    private boolean aShiftHelps() {
        Association whole = trials.pairing.whole();
        BodyMotions motions = new BodyMotions(whole.reference(), whole.estimate(), options.timeOffset, TRIAL_SHIFT);
        if (!motions.canFit()) {
            return false;
        }
        double shifted = Math.min(
                motions.fit(options.timeOffset - TRIAL_SHIFT).misfit(),
                motions.fit(options.timeOffset + TRIAL_SHIFT).misfit());
        return shifted < SHIFT_HELPS * motions.fit(options.timeOffset).misfit();
    }

    private @Nullable Suspect withClock(ClockOffset clock, Association both, @Nullable Suspect bodyAlone) {
        String diagnosis = "The two clocks likely differ by " + Text.measured(Math.abs(clock.seconds())) + " s.";
        Hypothesis onTime = new Hypothesis(
                Suspect.Cause.BODY_FRAME, diagnosis, options.withTimeOffset(clock.seconds()), List.of(clock.setting()));
        onTime = options.longestGap == 0
                ? onTime.and(onTime.options().withInterpolation(), "withInterpolation()")
                : onTime;
        onTime = judge.aligned(onTime, (bodyAlone == null ? options : bodyAlone.options()).alignment());
        BodyOffset body = BodyOffset.between(both.reference(), both.estimate(), onTime.options());
        Hypothesis joint =
                Hypothesis.ofBody(pairs, body.pose(), onTime.options()).saying(diagnosis);
        for (String setting : onTime.settings()) {
            joint = joint.and(joint.options(), setting);
        }
        double withBoth = trials.onWhole(joint.options(), trials.relation);
        double toBeat =
                bodyAlone == null ? Judge.MOST * trials.error : bodyAlone.rmse().orElseThrow();
        boolean fitted = trials.pairing.body() != null && trials.pairing.body().fitted;
        double clockAlone = fitted ? withBoth : trials.onWhole(onTime.options(), trials.relation);
        if (clockAlone <= (bodyAlone == null ? 1 : Judge.NO_WORSE) * toBeat
                && !(body.isNotable() && withBoth < Judge.MOST * clockAlone)) {
            warnings.add(judge.suspect(onTime, clockAlone).toString());
            return null;
        }
        return body.isNotable() && withBoth < (bodyAlone == null ? 1 : Judge.PROMISING) * toBeat
                ? judge.suspect(joint, withBoth)
                : bodyAlone;
    }
}
