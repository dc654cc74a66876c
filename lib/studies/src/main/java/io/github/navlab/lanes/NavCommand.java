package io.github.navlab.lanes;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a navigation command tracks, in order and by Open-RMF's indices. Ties go to the first tracked. */
public final class NavCommand {
    private final List<Integer> lanes;
    private final List<Integer> waypoints;

    private NavCommand(List<Integer> lanes, List<Integer> waypoints) {
        this.lanes = lanes;
        this.waypoints = waypoints;
    }

    /** No command: nothing is tracked. */
    public static NavCommand idle() {
        return new NavCommand(List.of(), List.of());
    }

    /** Tracks these lanes of the graph, and their waypoints. */
    public static NavCommand along(NavGraph graph, int... lanes) {
        return idle().withLanes(lanes)
                .withWaypoints(Arrays.stream(lanes)
                        .mapToObj(graph::lane)
                        .flatMapToInt(lane ->
                                IntStream.of(lane.entry().index(), lane.exit().index()))
                        .distinct()
                        .toArray());
    }

    public NavCommand withLanes(int... indices) {
        return new NavCommand(Arrays.stream(indices).boxed().toList(), waypoints);
    }

    public NavCommand withWaypoints(int... indices) {
        return new NavCommand(lanes, Arrays.stream(indices).boxed().toList());
    }

    public List<Integer> lanes() {
        return lanes;
    }

    public List<Integer> waypoints() {
        return waypoints;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NavCommand that && lanes.equals(that.lanes) && waypoints.equals(that.waypoints);
    }

    @Override
    public int hashCode() {
        return Objects.hash(lanes, waypoints);
    }

    @Override
    public String toString() {
        return lanes.isEmpty() && waypoints.isEmpty()
                ? "with no command"
                : "tracking lanes " + Words.list(lanes) + " and waypoints " + Words.list(waypoints);
    }
}
