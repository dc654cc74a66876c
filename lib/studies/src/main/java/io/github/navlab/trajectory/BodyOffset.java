package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the reference's body sits on the estimate's: the pose X for which Q = P·X, once both are in one world. A marker,
 * a prism or an antenna is rarely at the point that the estimator tracks, and no alignment removes the difference.
 */
public final class BodyOffset extends Result {

    private static final int FEWEST_PAIRS = 5;
    private static final int SCALE_ROUNDS = 10;
    /** A smaller offset is within what a sound calibration leaves. */
    static final double NOTABLE_METRES = 0.02;

    private static final double NOTABLE_RADIANS = Math.toRadians(2);
    /** A direction involves an axis if it has more than this much of it. */
    private static final double INVOLVED = 0.3;

    private static final double ANGLE_STEPS_IN_A_RADIAN = 1e4;
    private static final List<String> NAMES = List.of("x", "y", "z", "roll", "pitch", "yaw");

    /** The directions along which the position is open. */
    final List<Vector3> openShifts;

    final boolean fitted;

    private final Pose pose;
    private final List<String> unobservable;
    private final List<String> warnings;
    private final Provenance reference;
    private final Provenance estimate;

    private BodyOffset(
            boolean fitted,
            Pose pose,
            Association pairs,
            List<Vector3> openShifts,
            List<String> unobservable,
            List<String> warnings) {
        this.fitted = fitted;
        this.pose = pose;
        reference = pairs.reference().provenance;
        estimate = pairs.estimate().provenance;
        this.openShifts = openShifts;
        this.unobservable = List.copyOf(unobservable);
        this.warnings = List.copyOf(warnings);
    }

    /**
     * Fits the offset to the motion (hand-eye calibration), whatever the two world frames and scales. The options say how
     * the poses pair; with {@link MatchOptions#withEstimatedTimeOffset} the clock offset is fitted together with it.
     *
     * @throws InputException if neither trajectory has orientations, or too few poses pair
     */
    public static BodyOffset between(Trajectory reference, Trajectory estimate, MatchOptions options) {
        return Objects.requireNonNull(Pairing.of(reference, estimate, options.withEstimatedBodyOffset())
                .body());
    }

    /** The pose of the reference's body in the estimate's body frame. */
    public Pose pose() {
        return pose;
    }

    /** "x", "y" and "z" in metres, then "roll", "pitch" and "yaw" in radians, as in URDF. */
    public Map<String, Double> parts() {
        double[] values = values(pose);
        Map<String, Double> parts = new LinkedHashMap<>();
        for (int i = 0; i < values.length; i++) {
            // Adding zero turns −0 into 0.
            parts.put(NAMES.get(i), values[i] + 0.0);
        }
        return Collections.unmodifiableMap(parts);
    }

    /** The names of the {@link #parts} that the motion cannot show, such as "z" on a flat floor. They were not fitted. */
    public List<String> unobservable() {
        return unobservable;
    }

    @Override
    public Summary summary() {
        return new Summary(finding()).advise(advice());
    }

    @Override
    public String finding() {
        return "The body of " + reference.name() + " is at " + Wording.position(pose.position())
                + " m in the body frame of " + estimate.name()
                + (pose.rotation().angle() == 0
                        ? "."
                        : ", turned by "
                                + Text.format(
                                        "%.1f", Math.toDegrees(pose.rotation().angle())) + "°.");
    }

    @Override
    public List<Path> inputs() {
        return reference.inputsWith(estimate);
    }

    /** Which parts the motion cannot show, and why. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    static BodyOffset given(Pose pose, Association pairs) {
        return new BodyOffset(false, pose, pairs, List.of(), List.of(), List.of());
    }

    static boolean canFit(Association pairs) {
        return pairs.size() >= FEWEST_PAIRS
                && (Placeholders.areReal(pairs.estimate(), pairs.reference())
                        || Placeholders.areReal(pairs.reference(), pairs.estimate()));
    }

    /** A quick guess from a few motions, to rule an offset out. It needs {@link #canFit}. */
    static Pose guess(Association pairs) {
        boolean onEstimate = Placeholders.areReal(pairs.estimate(), pairs.reference());
        boolean oriented = onEstimate && Placeholders.areReal(pairs.reference(), pairs.estimate());
        Trajectory first = onEstimate ? pairs.estimate() : pairs.reference();
        Trajectory second = onEstimate ? pairs.reference() : pairs.estimate();
        HandEye fit = new HandEye(pairs.size(), first::pose, second::pose, oriented, HandEye.Effort.GUESS);
        return new Pose(
                oriented ? fit.turn : Rotation.IDENTITY, onEstimate ? fit.shift : fit.shift.times(-1 / fit.scale));
    }

    /** What the motion cannot show is taken from {@code given}, or is zero. */
    static BodyOffset fit(Association pairs, @Nullable Pose given) {
        Pose known = given == null ? Pose.IDENTITY : given;
        Trajectory reference = pairs.reference();
        Trajectory estimate = pairs.estimate();
        if (!canFit(pairs)) {
            throw new InputException(
                    pairs.size() < FEWEST_PAIRS
                            ? "Fitting a body offset needs at least " + FEWEST_PAIRS + " pairs of poses, not "
                                    + pairs.size() + ". Give a longer run."
                            : "Fitting a body offset needs real orientations, and neither " + reference.name() + " nor "
                                    + estimate.name() + " has them. Add them to one of the two.");
        }
        boolean onEstimate = Placeholders.areReal(estimate, reference);
        boolean oriented = onEstimate && Placeholders.areReal(reference, estimate);
        // The known offset goes first, so that the fit adds nothing where it is blind. Its length is in the reference's
        // units.
        Pose inEstimateUnits =
                known.position().length() == 0 || !onEstimate ? known : scaled(known, 1 / scale(known, pairs));
        HandEye fit = (onEstimate
                        ? new HandEye(
                                pairs.size(),
                                i -> estimate.pose(i).times(inEstimateUnits),
                                reference::pose,
                                oriented,
                                HandEye.Effort.FULL)
                        : new HandEye(
                                pairs.size(),
                                i -> reference.pose(i).times(known.inverse()),
                                estimate::pose,
                                false,
                                HandEye.Effort.FULL))
                .withoutVagueParts();
        Pose pose = onEstimate
                ? known.times(new Pose(oriented ? fit.turn : Rotation.IDENTITY, fit.shift))
                : new Pose(Rotation.IDENTITY, fit.shift.times(-1 / fit.scale)).times(known);
        Rotation toEstimate = onEstimate ? known.rotation() : Rotation.IDENTITY;
        List<Vector3> openShifts =
                fit.openShifts.stream().map(toEstimate::apply).toList();
        List<String> shifts = names(openShifts, NAMES.subList(0, 3));
        List<String> turns = oriented
                ? names(fit.openTurns.stream().map(toEstimate::apply).toList(), NAMES.subList(3, 6))
                : NAMES.subList(3, 6);
        List<String> open = new ArrayList<>(shifts);
        open.addAll(turns);
        List<String> reasons = new ArrayList<>();
        if (!shifts.isEmpty()) {
            reasons.add(
                    fit.swingsInAPlane()
                            ? "the robot turns about one axis only, as on a flat floor, which hides the height"
                            : "the robot turns too little or too steadily for errors of this size");
        }
        if (!turns.isEmpty()) {
            reasons.add(
                    oriented
                            ? "the robot moves in too few directions"
                            : (onEstimate ? reference : estimate).name() + " has no real orientations");
        }
        // An open direction that lies between two axes leaves each of them partly fitted.
        String used = (given == null ? "Zero" : "The given offset")
                + (shifts.size() > openShifts.size()
                        ? " is used along the open direction, so these values may be off."
                        : " is used there.");
        String warning = "The motion cannot show the body offset's " + Wording.list(open) + ": "
                + String.join(", and ", reasons) + ". " + used
                + (given == null ? " To use a measured value, also give withBodyOffset(...)." : "");
        return new BodyOffset(true, pose, pairs, openShifts, open, open.isEmpty() ? List.of() : List.of(warning));
    }

    /** Moves the estimate onto the reference's body; or, if only the reference has real orientations, the other way. */
    static Association apply(Pose offset, Association pairs, boolean fitsScale) {
        Trajectory reference = pairs.reference();
        Trajectory estimate = pairs.estimate();
        if (!estimate.hasOrientations()
                || (Placeholders.in(estimate, reference) && Placeholders.areReal(reference, estimate))) {
            if (!reference.hasOrientations()) {
                throw new InputException("A body offset needs orientations, and neither " + reference.name() + " nor "
                        + estimate.name() + " has them. Add them to one of the two.");
            }
            return new Association(reference.transformedRight(offset.inverse()), estimate);
        }
        return new Association(
                reference, estimate.transformedRight(fitsScale ? scaled(offset, 1 / scale(offset, pairs)) : offset));
    }

    boolean isTurned() {
        return pose.rotation().angle() >= NOTABLE_RADIANS;
    }

    boolean isNotable() {
        return isNotable(pose);
    }

    static boolean isNotable(Pose pose) {
        return pose.position().length() >= NOTABLE_METRES || pose.rotation().angle() >= NOTABLE_RADIANS;
    }

    /** "0.27 m apart and turned by 90°", without a part that is too small to matter. */
    static String difference(Pose pose) {
        List<String> parts = new ArrayList<>();
        if (pose.position().length() >= NOTABLE_METRES) {
            parts.add(Text.coordinate(pose.position().length()) + " m apart");
        }
        if (pose.rotation().angle() >= NOTABLE_RADIANS) {
            parts.add("turned by " + Math.round(Math.toDegrees(pose.rotation().angle())) + "°");
        }
        return Wording.list(parts);
    }

    /** The parts, to the millimetre and a tenth of a milliradian, so that a trial uses what the advice prints. */
    static double[] rounded(Pose pose) {
        double[] values = values(pose);
        for (int i = 0; i < values.length; i++) {
            double steps = i < 3 ? 1e3 : ANGLE_STEPS_IN_A_RADIAN;
            values[i] = Math.rint(values[i] * steps) / steps;
        }
        return values;
    }

    /** The call that gives this offset. */
    static String setting(Pose pose) {
        double[] values = rounded(pose);
        boolean turned = values[3] != 0 || values[4] != 0 || values[5] != 0;
        return Arrays.stream(values)
                .limit(turned ? 6 : 3)
                .mapToObj(Text::given)
                .collect(Collectors.joining(", ", "withBodyOffset(", ")"));
    }

    String advice() {
        return "Give " + setting(pose) + " to use this offset for other runs.";
    }

    /** The scale that takes the estimate to the reference. The offset changes it, and its own length depends on it. */
    private static double scale(Pose offset, Association pairs) {
        Association sample = pairs.sample(PoseFilters.SAMPLE);
        double scale = sample.fit().similarity().scale();
        for (int round = 0; round < SCALE_ROUNDS; round++) {
            scale = new Association(sample.reference(), sample.estimate().transformedRight(scaled(offset, 1 / scale)))
                    .fit()
                    .similarity()
                    .scale();
        }
        return scale;
    }

    private static Pose scaled(Pose pose, double factor) {
        return new Pose(pose.rotation(), pose.position().times(factor));
    }

    /** Those of the three axes' names that any of the directions involves. */
    private static List<String> names(List<Vector3> directions, List<String> axes) {
        double[] squares = new double[3];
        for (Vector3 direction : directions) {
            squares[0] += direction.x() * direction.x();
            squares[1] += direction.y() * direction.y();
            squares[2] += direction.z() * direction.z();
        }
        return IntStream.range(0, 3)
                .filter(k -> squares[k] > INVOLVED * INVOLVED)
                .mapToObj(axes::get)
                .toList();
    }

    private static double[] values(Pose pose) {
        Vector3 p = pose.position();
        Vector3 angles = Turns.rollPitchYaw(pose.rotation());
        return new double[] {p.x(), p.y(), p.z(), angles.x(), angles.y(), angles.z()};
    }
}
