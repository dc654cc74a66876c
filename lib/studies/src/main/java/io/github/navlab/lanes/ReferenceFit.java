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
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The transform that a Python fleet adapter fits to one level's {@code reference_coordinates}, and what is wrong with
 * them. It takes Open-RMF's frame to the robot's, by least squares, and never mirrors.
 */
public final class ReferenceFit extends Result {
    /** Metres. Errors below this are what careful surveying leaves. */
    private static final double NOTICEABLE = 0.1;

    /** An explanation must shrink the error by this factor. */
    private static final double CONVINCING = 4;

    /** The pairs agree when their error is below twice the noticeable one, or below this share of their spread. */
    private static final double AGREEING_SHARE = 0.01;

    /** Swaps are tried among this many pairs, those that miss most. */
    private static final int SWAP_CANDIDATES = 12;

    /** Every order is tried of up to this many pairs. */
    private static final int FEW_PAIRS = 6;

    /** Metres. The fit is printed with enough digits for waypoints this far beyond the pairs. */
    private static final double SITE_SIZE = 1000;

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

    /** Empty if the pairs hold for every level. */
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

    /** Whether a mirror image fits well, and no swap of two points does. Points on one line cannot show it. */
    public boolean isMirrored() {
        return isRepairedBy(mirrored()) && swappedPairs().isEmpty();
    }

    /** The two pairs, counted from 0, that agree with the others once their robot points change places; else none. */
    public List<Integer> swappedPairs() {
        double[] residuals = residuals();
        List<Integer> worst = IntStream.range(0, rmf.size())
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -residuals[i]))
                .limit(SWAP_CANDIDATES)
                .toList();
        ReferenceFit mirror = mirrored();
        return worst.stream()
                .flatMap(i -> worst.stream().filter(j -> j > i).map(j -> List.of(i, j)))
                .min(Comparator.comparingDouble(pairs -> swapped(pairs).rms()))
                .filter(pairs -> isRepairedBy(swapped(pairs)) && !swapped(pairs).isRepairedBy(mirror))
                .orElse(List.of());
    }

    /** Whether these pairs disagree, and the changed ones agree. */
    private boolean isRepairedBy(ReferenceFit changed) {
        double spread = rmf.stream().mapToDouble(rmf.get(0)::distanceTo).max().orElse(0);
        return rms() > NOTICEABLE
                && CONVINCING * changed.rms() < rms()
                && changed.rms() < Math.max(2 * NOTICEABLE, AGREEING_SHARE * spread);
    }

    private ReferenceFit mirrored() {
        return of(
                level,
                rmf,
                robot.stream().map(point -> new Point(point.x(), -point.y())).toList());
    }

    /** Whether the pairs agree with the robot's points in the opposite order, from any of them, as a rectangle's corners do. */
    private boolean fitsBackwards() {
        return orderThatFits(-1).isPresent();
    }

    /** An order of the robot's points that agrees: from another start, forwards for a step of 1 and backwards for −1. */
    private Optional<List<Integer>> orderThatFits(int step) {
        int count = robot.size();
        return IntStream.range(0, count)
                .mapToObj(first -> IntStream.range(0, count)
                        .mapToObj(i -> Math.floorMod(first + step * i, count))
                        .toList())
                .filter(this::fitsIn)
                .findFirst();
    }

    private Optional<List<Integer>> orderThatFits() {
        if (!(rms() > NOTICEABLE)) {
            return Optional.empty();
        }
        return orderThatFits(1)
                .or(() -> orderThatFits(-1))
                .or(() -> robot.size() <= FEW_PAIRS
                        ? ordersFrom(List.of()).filter(this::fitsIn).findFirst()
                        : Optional.empty());
    }

    /** Every order of the points that begins like this. */
    private Stream<List<Integer>> ordersFrom(List<Integer> start) {
        return start.size() == robot.size()
                ? Stream.of(start)
                : IntStream.range(0, robot.size())
                        .boxed()
                        .filter(next -> !start.contains(next))
                        .flatMap(next -> ordersFrom(
                                Stream.concat(start.stream(), Stream.of(next)).toList()));
    }

    private boolean fitsIn(List<Integer> order) {
        return isRepairedBy(of(level, rmf, order.stream().map(robot::get).toList()));
    }

    ReferenceFit swapped(List<Integer> pairs) {
        List<Point> reordered = new ArrayList<>(robot);
        Collections.swap(reordered, pairs.get(0), pairs.get(1));
        return of(level, rmf, reordered);
    }

    /** The pair, counted from 0, without which the others agree. It takes four pairs to single one out. */
    public OptionalInt badPair() {
        return isMirrored() || !swappedPairs().isEmpty() || orderThatFits().isPresent()
                ? OptionalInt.empty()
                : pairThatStandsOut();
    }

    private OptionalInt pairThatStandsOut() {
        if (rmf.size() < 4) {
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
        return miss > 2 * NOTICEABLE && miss > 2 * CONVINCING * rest[worst] && rest[worst] < 2 * CONVINCING * NOTICEABLE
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

    /** What is wrong with the pairs, and what to do. */
    record Problem(String fault, String advice) {}

    Optional<Problem> problem() {
        OptionalInt bad = pairThatStandsOut();
        List<Integer> swap = swappedPairs();
        Optional<List<Integer>> order = orderThatFits();
        if (!swap.isEmpty()) {
            return problem(
                    "are in the wrong order: with robot points " + (swap.get(0) + 1) + " and " + (swap.get(1) + 1)
                            + " swapped, the pairs agree to "
                            + Words.metres(swapped(swap).rms()) + ".",
                    "Swap those two points."
                            + (isRepairedBy(mirrored())
                                    ? " These points are symmetric, so a mirrored robot frame would look the same. One more pair, off their axis, would decide."
                                    : ""));
        } else if (isMirrored()) {
            return problem(
                    "are mirror images, which no fitted transform can express. Mirrored back, the pairs agree to "
                            + Words.metres(mirrored().rms()) + ".",
                    (fitsBackwards()
                                    ? "Check their order first: these points are symmetric, so they also agree if the robot's are listed the other way round. If the order is right, negate"
                                    : "Negate")
                            + " one axis of the robot's positions in the adapter, and of these points.");
        } else if (order.isPresent()) {
            return problem(
                    "are in the wrong order: they agree once the robot's points are reordered.",
                    "List the robot's points in the order "
                            + order.get().stream()
                                    .map(i -> String.valueOf(i + 1))
                                    .collect(Collectors.joining(", ")) + ".");
        } else if (bad.isPresent()) {
            ReferenceFit rest = without(bad.getAsInt());
            return problem(
                    "hold a bad pair: number " + (bad.getAsInt() + 1) + " is "
                            + Words.metres(miss(rest.transform, bad.getAsInt())) + " off, and the others agree to "
                            + Words.metres(rest.rms()) + ".",
                    "Measure that pair again, or remove it.");
        } else if (rms() > 2 * NOTICEABLE) {
            return problem(
                    "disagree by " + Words.metres(rms()) + ", and no single pair or swap explains that.",
                    "Check their order, and measure them again.");
        } else if (surplus > 0) {
            return problem(
                    "have " + Text.count(surplus, "point") + " without a partner, which the adapter ignores.",
                    "Give both lists the same length.");
        } else if (rmf.stream().distinct().count() < 2
                || robot.stream().distinct().count() < 2) {
            return problem(
                    "lie at one place, which gives a shift but no rotation or scale.", "Add pairs that lie far apart.");
        }
        return Optional.empty();
    }

    private Optional<Problem> problem(String fault, String advice) {
        return Optional.of(new Problem(subject() + fault, advice));
    }

    private String subject() {
        return "The reference coordinates " + (level.isEmpty() ? "" : "of " + Text.quote(level) + " ");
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
        Optional<Problem> problem = problem();
        Summary summary = new Summary(problem.map(Problem::fault)
                .orElse(subject()
                        + (rmf.size() > 2
                                ? "agree to " + Words.metres(rms()) + "."
                                : "are two pairs, which always fit, so nothing checks them.")));
        problem.ifPresent(found -> summary.advise(found.advice));
        summary.row("pair", "rmf", "robot", "residual");
        for (int i = 0; i < rmf.size(); i++) {
            summary.row(i + 1, rmf.get(i), robot.get(i), Words.metres(miss(transform, i)));
        }
        return summary.line("Fitted from Open-RMF to robot: "
                + Words.transform(transform, Words.reach(rmf.stream()) + SITE_SIZE) + ".");
    }
}
