package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Umeyama;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * The transform that a Python fleet adapter fits to one level's {@code reference_coordinates}, and what is wrong with
 * them. It takes Open-RMF's frame to the robot's, by least squares, and never mirrors.
 */
public final class ReferenceFit extends Result {
    /** Metres. Errors below this are what careful surveying leaves. */
    private static final double NOTICEABLE = 0.1;

    /** An explanation must shrink the error by this factor. */
    private static final double CONVINCING = 4;

    private final List<Path> inputs;
    private final String level;
    private final List<Point> rmf;
    private final List<Point> robot;
    private final int surplus;
    private final Similarity transform;

    ReferenceFit(String level, List<Point> rmf, List<Point> robot, List<Path> inputs) {
        this.inputs = inputs;
        int pairs = Math.min(rmf.size(), robot.size());
        Limits.require(pairs, Limits.REFERENCE_PAIRS, "reference pairs", "Keep a few that lie far apart.");
        this.level = level;
        this.rmf = List.copyOf(rmf.subList(0, pairs));
        this.robot = List.copyOf(robot.subList(0, pairs));
        surplus = Math.abs(rmf.size() - robot.size());
        transform = Umeyama.planar(this.rmf, this.robot).similarity();
    }

    /** Fits one pair or more. As in the adapters, surplus points of either list are ignored. */
    public static ReferenceFit of(String level, List<Point> rmf, List<Point> robot) {
        return new ReferenceFit(level, rmf, robot, List.of());
    }

    public String level() {
        return level;
    }

    /** From Open-RMF's frame to the robot's. */
    public Similarity transform() {
        return transform;
    }

    /** The points in Open-RMF's frame. */
    public List<Point> rmfPoints() {
        return rmf;
    }

    /** The robot's points, carried back into Open-RMF's frame. */
    public List<Point> landedPoints() {
        return robot.stream().map(transform.inverse()::apply).toList();
    }

    /** How far each pair misses, in metres of Open-RMF's frame. */
    public double[] residuals() {
        return IntStream.range(0, rmf.size())
                .mapToDouble(i -> miss(transform, i))
                .toArray();
    }

    /** In the robot's units squared: the figure that the adapter logs and never checks. */
    public double meanSquaredError() {
        return Math.pow(rms() * transform.scale(), 2);
    }

    /** Whether a mirror image fits far better. Points on one line cannot show it. */
    public boolean isMirrored() {
        List<Point> flipped =
                robot.stream().map(point -> new Point(point.x(), -point.y())).toList();
        return rms() > NOTICEABLE && CONVINCING * of(level, rmf, flipped).rms() < rms();
    }

    /** The pair, counted from 0, without which the others agree. It takes four pairs to single one out. */
    public OptionalInt badPair() {
        if (rmf.size() < 4 || isMirrored()) {
            return OptionalInt.empty();
        }
        double[] rest = IntStream.range(0, rmf.size())
                .mapToDouble(i -> without(i).rms())
                .toArray();
        int worst = IntStream.range(0, rest.length)
                .boxed()
                .min(Comparator.comparingDouble(i -> rest[i]))
                .orElseThrow();
        double miss = miss(without(worst).transform, worst);
        return miss > 2 * NOTICEABLE && miss > 2 * CONVINCING * rest[worst]
                ? OptionalInt.of(worst)
                : OptionalInt.empty();
    }

    ReferenceFit without(int pair) {
        List<Point> fewerRmf = new ArrayList<>(rmf);
        List<Point> fewerRobot = new ArrayList<>(robot);
        fewerRmf.remove(pair);
        fewerRobot.remove(pair);
        return of(level, fewerRmf, fewerRobot);
    }

    /** What is wrong, as the end of a sentence about the pairs. */
    Optional<String> problem() {
        OptionalInt bad = badPair();
        if (isMirrored()) {
            return Optional.of(
                    "are mirror images, which no fitted transform can express. Negate one axis of the robot's positions in the adapter, and of these points.");
        } else if (bad.isPresent()) {
            ReferenceFit rest = without(bad.getAsInt());
            return Optional.of("hold a bad pair: number " + (bad.getAsInt() + 1) + " is "
                    + Words.rough(miss(rest.transform, bad.getAsInt())) + " m off, and the others agree to "
                    + Words.rough(rest.rms()) + " m. Measure it again, or remove it.");
        } else if (rms() > 2 * NOTICEABLE) {
            return Optional.of("disagree by " + Words.rough(rms())
                    + " m, and no single pair is to blame. Check their order, and measure them again.");
        } else if (surplus > 0) {
            return Optional.of("have " + Text.count(surplus, "point")
                    + " without a partner, which the adapter ignores. Give both lists one length.");
        } else if (rmf.stream().distinct().count() < 2
                || robot.stream().distinct().count() < 2) {
            return Optional.of(
                    "lie at one place, which gives a shift but no rotation or scale. Add pairs that lie far apart.");
        }
        return Optional.empty();
    }

    private double miss(Similarity fitted, int pair) {
        return fitted.apply(rmf.get(pair)).distanceTo(robot.get(pair)) / fitted.scale();
    }

    private double rms() {
        return Math.sqrt(
                Arrays.stream(residuals()).map(miss -> miss * miss).average().orElse(0));
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary("The reference coordinates of " + Text.quote(level) + " "
                + problem()
                        .orElse(
                                rmf.size() > 2
                                        ? "agree to " + Words.rough(rms()) + " m."
                                        : "are two pairs, which always fit, so nothing checks them."));
        summary.row("pair", "rmf", "robot", "residual");
        for (int i = 0; i < rmf.size(); i++) {
            summary.row(i + 1, rmf.get(i), robot.get(i), Words.rough(miss(transform, i)) + " m");
        }
        return summary.line("Fitted from Open-RMF to robot: " + Words.transform(transform) + ".");
    }
}
