package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Limits;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** How the two sets of {@link Eligibility} grow with their thresholds, for one position. Thresholds are in metres. */
public final class EligibilitySweep extends Result {
    /** Distances that differ by less are one step, as for the two directions of a corridor. */
    private static final double ROUNDING = 1e-12;

    private static final int STEPS_SHOWN = 4;

    private final List<Path> inputs;
    private final Point position;
    private final NavigableMap<Double, List<Lane>> lanes;
    private final NavigableMap<Double, List<Waypoint>> waypoints;

    EligibilitySweep(NavLevel level, Point position) {
        this.position = position;
        inputs = level.inputs();
        lanes = steps(level.lanes(), lane -> Eligibility.threshold(lane, position));
        waypoints = steps(level.waypoints(), waypoint -> waypoint.position().distanceTo(position));
    }

    /** The lane distances at which a lane joins, ascending; none if the position is beside no lane. */
    public double[] laneThresholds() {
        return lanes.keySet().stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** The waypoint distances at which a waypoint joins, ascending. */
    public double[] waypointThresholds() {
        return waypoints.keySet().stream().mapToDouble(Double::doubleValue).toArray();
    }

    /** The lanes eligible at a threshold, nearest first. */
    public List<Lane> lanesAt(double threshold) {
        return lanes.headMap(Limits.nonNegative(threshold, "The threshold"), true).values().stream()
                .flatMap(List::stream)
                .toList();
    }

    /** The waypoints eligible at a threshold, nearest first. */
    public List<Waypoint> waypointsAt(double threshold) {
        return waypoints.headMap(Limits.nonNegative(threshold, "The threshold"), true).values().stream()
                .flatMap(List::stream)
                .toList();
    }

    private static <T> NavigableMap<Double, List<T>> steps(List<T> items, ToDoubleFunction<T> threshold) {
        TreeMap<Double, List<T>> steps = new TreeMap<>();
        for (T item :
                items.stream().sorted(Comparator.comparingDouble(threshold)).toList()) {
            double at = threshold.applyAsDouble(item);
            if (Double.isFinite(at)) {
                boolean tied = !steps.isEmpty() && at - steps.lastKey() < ROUNDING;
                List<T> step = tied ? steps.pollLastEntry().getValue() : new ArrayList<>();
                step.add(item);
                steps.put(at, step);
            }
        }
        return steps;
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(
                lanes.isEmpty()
                        ? "No lane distance makes a lane eligible at " + position + "."
                        : "The first lane becomes eligible at " + position + " from a lane distance of "
                                + Words.atLeast(lanes.firstKey()) + ".");
        summary.row("from", "becomes eligible");
        Stream.of(lanes, waypoints)
                .flatMap(steps -> steps.entrySet().stream().limit(STEPS_SHOWN))
                .forEach(step -> summary.row(Words.atLeast(step.getKey()), Words.list(step.getValue())));
        return summary;
    }
}
