package io.github.navlab.lanes.frames;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.Progress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Rough changes of frame from anywhere to anywhere. Two straight runs of the log meet at an angle, so they can lie only on
 * two lanes that meet at the same angle. Each such pair fixes the rotation and the shift, and bounds the scale.
 */
final class FrameSeeds {

    private static final int MOST_TRIALS = 2_000_000;
    private static final int KEPT = 20;
    private static final int PROBES = 20;
    private static final double LEAST_SINE = Math.sin(Math.toRadians(15));
    private static final double SAME_SINE = Math.sin(Math.toRadians(3));
    private static final double SCALE_STEP = 1.03;

    /** A run's middle may land this share of a lane's length past its end. */
    private static final double OVERHANG = 0.1;

    /** A probe counts as on a lane within this share of the log's extent. */
    private static final double PROBE_TOLERANCE = 0.04;

    /** It has no factor in common with the number of probes. */
    private static final int PROBE_STRIDE = 7;

    private record Corridor(Point start, Point direction, double length) {}

    private record Seed(FrameGuess guess, double cost) {}

    private final LaneLines level;
    private final List<Corridor> corridors;
    private final List<Point> probes;
    private final double extent;
    private final double leastScale;
    private final double mostScale;
    private final List<Seed> kept = new ArrayList<>();
    private int trials;

    /** Tries scales from {@code leastScale} to {@code mostScale} for points that span {@code extent}. */
    FrameSeeds(LaneLines level, List<Point> points, double extent, double leastScale, double mostScale) {
        this.level = level;
        this.extent = extent;
        this.leastScale = leastScale;
        this.mostScale = mostScale;
        corridors = level.corridors().stream()
                .sorted(Comparator.comparingDouble(lane -> -lane.length()))
                .limit(FrameSearch.MOST_CORRIDORS)
                .map(lane -> new Corridor(lane.start(), direction(lane), lane.length()))
                .toList();
        // Consecutive probes lie far apart, so that a wrong guess fails early.
        probes = IntStream.range(0, PROBES)
                .mapToObj(i -> points.get(i * PROBE_STRIDE % PROBES * points.size() / PROBES))
                .toList();
    }

    /** The best few for runs of which the earlier are the better founded. */
    List<FrameGuess> from(List<List<StraightRun>> runSets) {
        for (List<StraightRun> runs : runSets) {
            for (int second = 0; second < runs.size(); second++) {
                for (int first = 0; first < second; first++) {
                    Progress.checkInterrupt();
                    tryCorner(runs.get(first), runs.get(second), FrameGuess.NONE);
                    tryCorner(runs.get(first), runs.get(second), FrameGuess.Y_NEGATED);
                }
            }
        }
        return kept.stream().map(Seed::guess).toList();
    }

    private void tryCorner(StraightRun one, StraightRun other, FrameGuess mirror) {
        if (Math.abs(one.direction().cross(other.direction())) < LEAST_SINE) {
            return;
        }
        Point corner = crossing(one.anchor(), one.direction(), other.anchor(), other.direction());
        Point firstArm = mirror.apply(one.anchor().minus(corner));
        Point secondArm = mirror.apply(other.anchor().minus(corner));
        Point first = mirror.apply(one.direction());
        Point second = mirror.apply(other.direction());
        for (int i = 0; i < corridors.size() && trials < MOST_TRIALS; i++) {
            Corridor a = corridors.get(i);
            double yaw = Math.atan2(first.cross(a.direction()), first.dot(a.direction()));
            PlanarPose turn = new PlanarPose(0, 0, yaw);
            Point wanted = turn.apply(second);
            double firstReach = turn.apply(firstArm).dot(a.direction());
            Point turnedArm = turn.apply(secondArm);
            for (Corridor b : corridors) {
                if (Math.abs(wanted.cross(b.direction())) < SAME_SINE) {
                    Point meeting = crossing(a.start, a.direction(), b.start, b.direction());
                    for (int sign = -1; sign <= 1; sign += 2) {
                        double[] scales = {leastScale, mostScale};
                        keepOnLane(scales, a, meeting, sign * firstReach);
                        keepOnLane(scales, b, meeting, sign * turnedArm.dot(b.direction()));
                        for (double scale = scales[0]; scale <= scales[1]; scale *= SCALE_STEP) {
                            offer(mirror.pinned(sign < 0 ? yaw + Math.PI : yaw, scale, corner, meeting));
                        }
                    }
                }
            }
        }
    }

    /** Narrows the scales to those at which an anchor, {@code reach} from the corner, lands on the lane. */
    private static void keepOnLane(double[] scales, Corridor lane, Point meeting, double reach) {
        double at = meeting.minus(lane.start).dot(lane.direction);
        double toEntry = (-OVERHANG * lane.length() - at) / reach;
        double toExit = ((1 + OVERHANG) * lane.length() - at) / reach;
        scales[0] = Math.max(scales[0], Math.min(toEntry, toExit));
        scales[1] = Math.min(scales[1], Math.max(toEntry, toExit));
    }

    private void offer(FrameGuess guess) {
        trials++;
        double tolerance = PROBE_TOLERANCE * guess.scale() * extent;
        double worst = kept.size() < KEPT ? 0.5 * PROBES : kept.get(KEPT - 1).cost;
        double cost = 0;
        for (int i = 0; i < PROBES && cost < worst; i++) {
            cost += level.distance(guess.apply(probes.get(i)), tolerance) / tolerance;
        }
        Seed seed = new Seed(guess, cost);
        Predicate<Seed> twin = other -> other.guess.distanceTo(guess, probes) < tolerance / 2;
        if (cost < worst && kept.stream().noneMatch(other -> other.cost <= seed.cost && twin.test(other))) {
            kept.removeIf(twin);
            kept.add(seed);
            kept.sort(Comparator.comparingDouble(Seed::cost));
            kept.subList(Math.min(KEPT, kept.size()), kept.size()).clear();
        }
    }

    static Point direction(Segment lane) {
        return lane.end().minus(lane.start()).times(1 / lane.length());
    }

    private static Point crossing(Point one, Point direction, Point other, Point otherDirection) {
        return one.plus(direction.times(other.minus(one).cross(otherDirection) / direction.cross(otherDirection)));
    }
}
