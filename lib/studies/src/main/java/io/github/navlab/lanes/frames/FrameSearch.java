package io.github.navlab.lanes.frames;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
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
 *
 * @hidden
 */
public final class FrameSearch {
    /** Only this many of the longest corridors are paired with the log's corners. */
    public static final int MOST_CORRIDORS = 1000;

    /** Metres. A robot may simply have driven this far from a lane. */
    private static final double NEAR = 2;

    /** The share of the points that count as the whole log; the others may be stray. */
    private static final double BULK = 0.9;

    // What makes a fit.

    /** A point is on a lane within this many metres, or within this share of the log's extent if that is less. */
    private static final double TOLERANCE = 0.5;

    private static final double TOLERANCE_OF_EXTENT = 0.05;

    /** The share of the points that must be on a lane, or on one line for the log to be straight. */
    private static final double ON_LANES = 0.85;

    /** The median distance from the lanes must be below this share of the tolerance. */
    private static final double MEDIAN_OF_TOLERANCE = 0.3;

    /** Metres. A log that is shrunk to less fits anywhere. */
    private static final double LEAST_EXTENT = 1.5;

    /** The median distance must fall by this factor, and by the second if poses beside the graph are moved far. */
    private static final double LEAST_GAIN = 2.5;

    private static final double LEAST_GAIN_TO_MOVE_FAR = 6;

    /** Shifted by this many tolerances, a fit must get worse by the second factor, or it was chance. */
    private static final double CHANCE_SHIFT = 3;

    private static final double GAIN_OVER_CHANCE = 4;

    // Where candidates come from.

    /** A straight log is this many metres to each side of its line, or this share of its extent if that is more. */
    private static final double STRAIGHT_WIDTH = 0.15;

    private static final double STRAIGHT_WIDTH_OF_EXTENT = 0.02;

    /** Straight runs are sought at two widths, as shares of the extent: for noisy logs, and for logs of large sites. */
    private static final double WIDE_RUN = 0.01;

    private static final double NARROW_RUN = 0.0015;

    /** Metres. Below this median distance, the poses are where they should be. */
    private static final double LEAST_MEDIAN_MISS = 0.15;

    private static final int RUNS_OF_TWO_CORNERS = 3;
    private static final int FEWEST_FOR_SCALE = 10;

    // What makes a rival.

    /** Rivals are sought this many tolerances away, and at sizes that differ by this share. */
    private static final double RIVAL_SHIFT = 2;

    private static final double RIVAL_RESIZE = 0.2;

    /** A rival may cost this multiple of the best fit, plus this share of the extent. */
    private static final double RIVAL_COST = 2;

    private static final double RIVAL_COST_OF_EXTENT = 2e-4;

    /** Radians. Shifts go askew, so that none runs along the aisles of a rectangular site. */
    private static final double ASKEW = 0.6;

    /** A guess that fits, with its points' mean distance from the lanes in the log's units, each capped at the tolerance. */
    private record Fit(FrameGuess guess, double cost) {}

    private final LaneLines level;
    private final List<Point> points;
    private final Point centre;
    private final double extent;
    private final double[] before;

    public FrameSearch(LaneLines level, List<Point> points) {
        this.level = level;
        this.points = points;
        centre = new Point(
                Quantile.median(points.stream().mapToDouble(Point::x).toArray()),
                Quantile.median(points.stream().mapToDouble(Point::y).toArray()));
        extent = 2 * Quantile.of(points.stream().mapToDouble(centre::distanceTo).toArray(), BULK);
        before = distances(FrameGuess.NONE);
    }

    /** The points' median distance from the lanes after a guess. */
    public double medianDistance(FrameGuess guess) {
        return Quantile.median(distances(guess));
    }

    /**
     * Whether a robot may simply have driven here: it comes nearer to the graph than its drive is long, or it drives in
     * line with a lane that is no farther away than the site is large.
     */
    public boolean approachesGraph() {
        double gap = Quantile.of(before, 0);
        return gap < Math.max(NEAR, extent)
                || (gap < level.diagonal() && level.corridors().stream().anyMatch(this::isInLineWith));
    }

    private boolean isInLineWith(Segment lane) {
        Point along = FrameSeeds.direction(lane);
        return points.stream()
                        .filter(point -> Math.abs(along.cross(point.minus(lane.start()))) < TOLERANCE)
                        .count()
                >= ON_LANES * points.size();
    }

    public boolean isStraight() {
        return StraightRun.among(points, Math.max(STRAIGHT_WIDTH, STRAIGHT_WIDTH_OF_EXTENT * extent)).stream()
                .anyMatch(run -> run.size() >= ON_LANES * points.size());
    }

    public boolean fits(FrameGuess guess) {
        double[] after = distances(guess);
        double median = Quantile.median(after);
        double tolerance = tolerance(guess);
        // Poses beside the graph are probably in metres and where they seem, so moving them far takes strong evidence.
        boolean movesFar = isNearGraph() && guess.distanceTo(FrameGuess.NONE, points) > NEAR;
        double unit = isNearGraph() ? guess.scale() : Math.max(1, guess.scale());
        return guess.scale() * extent >= LEAST_EXTENT
                && Quantile.of(after, ON_LANES) < tolerance
                && median < MEDIAN_OF_TOLERANCE * tolerance
                && (movesFar ? LEAST_GAIN_TO_MOVE_FAR : LEAST_GAIN) * median / unit < Quantile.median(before)
                && GAIN_OVER_CHANCE * median
                        < nudged(guess, CHANCE_SHIFT * tolerance)
                                .mapToDouble(this::medianDistance)
                                .average()
                                .orElse(0);
    }

    /** The different changes that fit about equally well, the simplest first; none if none fits. */
    public List<FrameGuess> solutions() {
        List<Fit> fits = refine(Stream.of(FrameGuess.NONE));
        List<List<StraightRun>> runs =
                List.of(StraightRun.among(points, WIDE_RUN * extent), StraightRun.among(points, NARROW_RUN * extent));
        // One corner beside the graph is more likely a swerve than a corner from elsewhere.
        boolean swerve = isNearGraph() && runs.get(0).size() < RUNS_OF_TWO_CORNERS;
        if (!fits.isEmpty() || (Quantile.median(before) > LEAST_MEDIAN_MISS && !swerve)) {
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
        Stream<FrameGuess> resized = DoubleStream.of(1 - RIVAL_RESIZE, 1 + RIVAL_RESIZE)
                .mapToObj(factor ->
                        simplest.pinned(simplest.yaw(), factor * simplest.scale(), centre, simplest.apply(centre)));
        fits.addAll(refine(Stream.concat(
                nudged(simplest, RIVAL_SHIFT * tolerance(simplest)), simplest.rigid() ? Stream.empty() : resized)));
        return distinct(fits).stream().map(this::withoutNeedlessTurn).toList();
    }

    /** Far from the origin, a turn that is only noise would change the shift by kilometres. */
    private FrameGuess withoutNeedlessTurn(FrameGuess guess) {
        FrameGuess unturned = guess.pinned(0, guess.scale(), centre, guess.apply(centre));
        return unturned.distanceTo(guess, points) <= medianDistance(guess) / 2 && fits(unturned) ? unturned : guess;
    }

    private boolean isNearGraph() {
        return Quantile.of(before, BULK) < NEAR;
    }

    private double[] distances(FrameGuess guess) {
        return points.stream()
                .map(guess::apply)
                .mapToDouble(point -> point.distanceTo(level.nearest(point)))
                .toArray();
    }

    private List<FrameGuess> distinct(List<Fit> fits) {
        double bound =
                RIVAL_COST * fits.stream().mapToDouble(Fit::cost).min().orElse(0) + RIVAL_COST_OF_EXTENT * extent;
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
                .map(guess -> new Fit(guess, cost(guess)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    private double cost(FrameGuess guess) {
        return Arrays.stream(distances(guess))
                        .map(distance -> Math.min(distance, tolerance(guess)))
                        .average()
                        .orElse(0)
                / guess.scale();
    }

    /** A log with no corner has no other seed. */
    private Stream<FrameGuess> alongLongestLane(List<StraightRun> runs) {
        Segment longest = Collections.max(level.corridors(), Comparator.comparingDouble(Segment::length));
        Point along = FrameSeeds.direction(longest);
        return runs.stream().limit(1).flatMap(run -> {
            double yaw =
                    Math.atan2(run.direction().cross(along), run.direction().dot(along));
            return Stream.of(yaw, yaw + Math.PI)
                    .map(turn -> FrameGuess.NONE.pinned(turn, 1, run.anchor(), longest.at(0.5)));
        });
    }

    private static Stream<FrameGuess> nudged(FrameGuess guess, double distance) {
        return IntStream.range(0, 4)
                .mapToObj(quarter -> guess.shifted(
                        new PlanarPose(0, 0, ASKEW + quarter * Math.PI / 2).apply(new Point(distance, 0))));
    }

    /** In the graph's units, which are pixels if the log must grow to fit it. */
    private double tolerance(FrameGuess guess) {
        return Math.min(TOLERANCE * Math.max(1, guess.scale()), TOLERANCE_OF_EXTENT * guess.scale() * extent);
    }
}
