package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Looks for the changes of frame that put a sample of a log on a level's lanes. Any log fits somewhere if it is shrunk
 * enough or the lanes are dense enough, so a fit must also be tight for its size and far better than chance.
 */
final class FrameSearch {
    private static final double TOLERANCE = 0.5;
    private static final double ON_LANES = 0.85;
    private static final double LEAST_EXTENT = 1.5;
    private static final double NEAR = 2;
    private static final int FEWEST_FOR_SCALE = 10;

    /** A guess that fits, with its points' mean distance from the lanes in the log's units, each capped at the tolerance. */
    private record Fit(FrameGuess guess, double cost) {}

    private final NavLevel level;
    private final List<Point> points;
    private final Point centre;
    private final double extent;
    private final double[] before;

    FrameSearch(NavLevel level, List<Point> points) {
        this.level = level;
        this.points = points;
        centre = new Point(
                Quantile.of(points.stream().mapToDouble(Point::x).toArray(), 0.5),
                Quantile.of(points.stream().mapToDouble(Point::y).toArray(), 0.5));
        extent = 2 * Quantile.of(points.stream().mapToDouble(centre::distanceTo).toArray(), 0.9);
        before = distances(FrameGuess.NONE);
    }

    /** Each point's distance from the lanes after a guess. */
    double[] distances(FrameGuess guess) {
        return points.stream()
                .map(guess::apply)
                .mapToDouble(point -> point.distanceTo(level.nearestOnLane(point)))
                .toArray();
    }

    /** Whether the poses are close enough to the graph for a robot simply to have driven there. */
    boolean isNearGraph() {
        return Quantile.of(before, 0.9) < NEAR;
    }

    boolean isStraight() {
        return StraightRun.among(points, Math.max(0.15, 0.02 * extent)).stream()
                .anyMatch(run -> run.size() >= ON_LANES * points.size());
    }

    boolean fits(FrameGuess guess) {
        double[] after = distances(guess);
        double median = Quantile.of(after, 0.5);
        double tolerance = tolerance(guess);
        // Poses beside the graph are probably in metres and where they seem, so a leap away takes strong evidence.
        boolean leap = isNearGraph() && guess.distanceTo(FrameGuess.NONE, points) > NEAR;
        double gain = leap ? 6 : 2.5;
        double unit = isNearGraph() ? guess.scale() : Math.max(1, guess.scale());
        return guess.scale() * extent >= LEAST_EXTENT
                && Quantile.of(after, ON_LANES) < tolerance
                && median < 0.3 * tolerance
                && gain * median / unit < Quantile.of(before, 0.5)
                && 4 * median
                        < nudged(guess, 3 * tolerance)
                                .mapToDouble(off -> Quantile.of(distances(off), 0.5))
                                .average()
                                .orElse(0);
    }

    /** The different changes that fit about equally well, the simplest first; none if none fits. */
    List<FrameGuess> solutions() {
        List<Fit> fits = refine(Stream.of(FrameGuess.NONE));
        List<List<StraightRun>> runs =
                List.of(StraightRun.among(points, 0.01 * extent), StraightRun.among(points, 0.0015 * extent));
        // One corner beside the graph is more likely a swerve than a corner from elsewhere.
        if (!fits.isEmpty()
                || (Quantile.of(before, 0.5) > 0.15
                        && !(isNearGraph() && runs.get(0).size() < 3))) {
            fits.addAll(refine(Stream.concat(
                    new FrameSeeds(level, points, extent, 1, 1).from(runs).stream(), alongLongestLane(runs.get(0)))));
            if (points.size() >= FEWEST_FOR_SCALE) {
                fits.addAll(refine(
                        new FrameSeeds(level, points, extent, 2 * LEAST_EXTENT / extent, 2 * level.diagonal() / extent)
                                .from(runs).stream()));
            }
        }
        if (fits.isEmpty()) {
            return List.of();
        }
        FrameGuess simplest = distinct(fits).get(0);
        Stream<FrameGuess> resized = DoubleStream.of(0.8, 1.2)
                .mapToObj(factor ->
                        simplest.pinned(simplest.yaw(), factor * simplest.scale(), centre, simplest.apply(centre)));
        List<FrameGuess> rivals = Stream.concat(
                        nudged(simplest, 2 * tolerance(simplest)), simplest.rigid() ? Stream.empty() : resized)
                .toList();
        fits.addAll(refine(rivals.stream()));
        return distinct(fits);
    }

    private List<FrameGuess> distinct(List<Fit> fits) {
        double bound = 2 * fits.stream().mapToDouble(Fit::cost).min().orElse(0) + 2e-4 * extent;
        List<Fit> good = fits.stream()
                .filter(fit -> fit.cost <= bound)
                .sorted(Comparator.comparingDouble(Fit::cost))
                .toList();
        boolean rigid = good.stream().anyMatch(fit -> fit.guess.rigid());
        List<FrameGuess> distinct = new ArrayList<>();
        for (Fit fit : good) {
            if (fit.guess.rigid() == rigid
                    && distinct.stream().allMatch(other -> other.distanceTo(fit.guess, points) > tolerance(other))) {
                distinct.add(fit.guess);
            }
        }
        distinct.sort(Comparator.comparing(FrameGuess::mirrored)
                .thenComparingDouble(guess -> guess.distanceTo(FrameGuess.NONE, points)));
        return distinct;
    }

    private List<Fit> refine(Stream<FrameGuess> seeds) {
        return seeds.map(seed -> seed.refined(level, points))
                .flatMap(guess -> guess.rigid() && points.size() >= FEWEST_FOR_SCALE
                        ? Stream.of(guess, guess.freed().refined(level, points))
                        : Stream.of(guess))
                .filter(this::fits)
                .map(guess -> new Fit(
                        guess,
                        Arrays.stream(distances(guess))
                                        .map(distance -> Math.min(distance, tolerance(guess)))
                                        .average()
                                        .orElse(0)
                                / guess.scale()))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** A log with no corner has no other seed. */
    private Stream<FrameGuess> alongLongestLane(List<StraightRun> runs) {
        Lane longest = Collections.max(level.lanes(), Comparator.comparingDouble(Lane::length));
        return runs.stream()
                .limit(1)
                .flatMap(run -> DoubleStream.of(0, Math.PI)
                        .mapToObj(half -> FrameGuess.NONE.pinned(
                                half
                                        + Math.atan2(
                                                run.direction().cross(longest.direction()),
                                                run.direction().dot(longest.direction())),
                                1,
                                run.anchor(),
                                longest.segment().at(0.5))));
    }

    private static Stream<FrameGuess> nudged(FrameGuess guess, double distance) {
        return IntStream.range(0, 4)
                .mapToObj(quarter ->
                        guess.shifted(new PlanarPose(0, 0, 0.6 + quarter * Math.PI / 2).apply(new Point(distance, 0))));
    }

    /** In the graph's units, which are pixels if the log must grow to fit it. */
    private double tolerance(FrameGuess guess) {
        return Math.min(TOLERANCE * Math.max(1, guess.scale()), 0.05 * guess.scale() * extent);
    }
}
