package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import java.util.ArrayList;
import java.util.List;

/**
 * A guess at what is wrong with a pair of inputs, as a change of the options.
 *
 * @param diagnosis the sentence that names the mistake
 * @param settings the same change in Java's words
 */
record Hypothesis(Suspect.Cause cause, String diagnosis, MatchOptions options, List<String> settings) {
    /** That one of the two trajectories is written in this convention. */
    static Hypothesis of(Association pairs, boolean ofReference, PoseConvention convention, MatchOptions options) {
        String name = (ofReference ? pairs.reference() : pairs.estimate()).name();
        Suspect.Cause cause = switch (convention) {
            case QW_FIRST, QW_LAST -> Suspect.Cause.QUATERNION_ORDER;
            case LAT_LON, LON_LAT -> Suspect.Cause.DEGREES;
            case INVERSE -> Suspect.Cause.INVERSE_POSES;
        };
        String diagnosis = switch (convention) {
            case QW_FIRST -> "The quaternion order of " + name + " is likely wrong: qw seems to come first.";
            case QW_LAST -> "The quaternion order of " + name + " is likely wrong: qw seems to come last.";
            case LAT_LON -> name + " likely holds latitude and longitude in degrees, so this error is not in metres.";
            case LON_LAT -> name + " likely holds longitude and latitude in degrees, so this error is not in metres.";
            case INVERSE -> name + " likely holds inverse poses, from world to body, as a camera's extrinsics are.";
        };
        return new Hypothesis(
                cause,
                diagnosis,
                ofReference ? options.withReferenceAs(convention) : options.withEstimateAs(convention),
                List.of((ofReference ? "withReferenceAs" : "withEstimateAs") + "(PoseConvention." + convention + ")"));
    }

    static Hypothesis ofBody(Association pairs, Pose offset, MatchOptions options) {
        double[] v = BodyOffset.rounded(offset);

        String diagnosis = pairs.reference().name() + " and " + pairs.estimate().name()
                + " likely follow different body frames of the robot, " + BodyOffset.difference(offset) + ".";
        return new Hypothesis(
                Suspect.Cause.BODY_FRAME,
                diagnosis,
                options.withBodyOffset(v[0], v[1], v[2], v[3], v[4], v[5]),
                List.of(BodyOffset.setting(offset)));
    }

    /** The same with a further change. */
    Hypothesis and(MatchOptions changed, String setting) {
        List<String> all = new ArrayList<>(settings);
        all.add(setting);
        return new Hypothesis(cause, diagnosis, changed, all);
    }

    Hypothesis saying(String more) {
        return new Hypothesis(cause, diagnosis + " " + more, options, settings);
    }
}
