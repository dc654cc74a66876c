package io.github.navlab.trajectory;

import java.util.List;
import java.util.OptionalDouble;

/** One of the usual mistakes in a pair of inputs. It was tried on the data, and explains most of the error. */
public final class Suspect {
    /** What is wrong. */
    public enum Cause {
        /** The two trajectories follow different points of the robot, or differently turned axes. */
        BODY_FRAME,
        /** One trajectory maps world to body. */
        INVERSE_POSES,
        /** Latitude and longitude were taken for metres. */
        DEGREES,
        /** The measure uses orientations that are all the same, although the robot turns. */
        PLACEHOLDER_ORIENTATIONS,
        /** The estimate has another scale or unit. */
        SCALE,
        /** The w of a quaternion is at the other end. */
        QUATERNION_ORDER
    }

    private final Cause cause;
    private final double rmse;
    private final List<String> settings;
    private final MatchOptions options;
    private final String sentence;

    Suspect(Cause cause, double rmse, List<String> settings, MatchOptions options, String sentence) {
        this.cause = cause;
        this.rmse = rmse;
        this.settings = List.copyOf(settings);
        this.options = options;
        this.sentence = sentence;
    }

    public Cause cause() {
        return cause;
    }

    /**
     * The error that would remain, in the unit of the result; for {@link SegmentDrift}, its translation in percent. Empty
     * if the measure has no meaning without the missing orientations.
     */
    public OptionalDouble rmse() {
        return Double.isNaN(rmse) ? OptionalDouble.empty() : OptionalDouble.of(rmse);
    }

    /** What to change, in Java's words, such as "withEstimateAs(PoseConvention.INVERSE)"; empty if nothing helps. */
    public List<String> settings() {
        return settings;
    }

    /** The options of the result, with the fix applied. A setting of the relation is not part of them. */
    public MatchOptions options() {
        return options;
    }

    /** What is wrong, what to change, and the error that would remain. */
    @Override
    public String toString() {
        return sentence;
    }
}
