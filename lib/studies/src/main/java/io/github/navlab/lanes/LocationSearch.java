package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.lanes.LocationUpdate.Status;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** EasyFullControl's location update, step by step: tracked waypoints, tracked lanes, then a widening search. */
final class LocationSearch {
    static final int WIDEST_RETRY = 10;
    private static final int[] RETRIES = {1, 2, 3, 5, WIDEST_RETRY};
    private static final LocationUpdate NO_UPDATE = new LocationUpdate(Status.NO_UPDATE, List.of(), 0, 0);

    private final NavGraph graph;
    private final String level;
    private final Point position;
    private final MergeSettings settings;

    LocationSearch(NavGraph graph, String level, Point position, MergeSettings settings) {
        this.graph = graph;
        this.level = level;
        this.position = position;
        this.settings = settings;
    }

    LocationUpdate run(NavCommand command) {
        if (!settings.retries()) {
            // Older adapters track no command and filter only closed lanes.
            List<PlanStart> found = graph.planStarts(level, position, settings);
            return finish(found, 1, found.size());
        }
        if (!allBelow(command.waypoints(), graph.waypoints().size())) {
            return NO_UPDATE;
        }
        List<PlanStart> starts = atTrackedWaypoint(command);
        if (starts.isEmpty()) {
            if (!allBelow(command.lanes(), graph.lanes().size())) {
                return NO_UPDATE;
            }
            starts = onTrackedLane(command);
        }
        return starts.isEmpty() ? fallback() : finish(starts, 0, starts.size());
    }

    private List<PlanStart> atTrackedWaypoint(NavCommand command) {
        Waypoint nearest =
                nearest(command.waypoints(), graph.waypoints(), this::distanceTo, settings.waypointDistance());
        if (nearest == null) {
            return List.of();
        }
        Stream<Lane> leaving = graph.lanesAt(nearest).stream()
                .distinct()
                .filter(lane -> lane.entry().index() == nearest.index() && mayJoin(lane));
        return Stream.concat(Stream.of(PlanStart.near(nearest)), leaving.map(PlanStart::along))
                .toList();
    }

    private List<PlanStart> onTrackedLane(NavCommand command) {
        Lane nearest = nearest(command.lanes(), graph.lanes(), this::trackedDistance, settings.laneDistance());
        return nearest == null
                ? List.of()
                : Stream.concat(Stream.of(nearest), graph.reverseOf(nearest).stream())
                        .map(PlanStart::along)
                        .toList();
    }

    private double trackedDistance(Lane lane) {
        double x = position.x();
        double y = position.y();
        if (!mayJoin(lane)) {
            return StartRule.NEVER;
        }
        return lane.length() < settings.minLaneLength()
                ? lane.distanceToEnds(x, y)
                : lane.isBeside(x, y) ? lane.across(x, y) : StartRule.NEVER;
    }

    /** The first search that finds anything is the last, even if the filters then leave nothing. */
    private LocationUpdate fallback() {
        for (int multiplier : RETRIES) {
            List<PlanStart> found =
                    graph.planStarts(level, position, settings.withLaneDistance(multiplier * settings.laneDistance()));
            if (!found.isEmpty()) {
                List<PlanStart> kept = new ArrayList<>();
                for (PlanStart start : found) {
                    PlanStart lowered = downTheStack(start);
                    if (lowered != null && respectsLifts(lowered) && !isOn(lowered, settings::isStrict)) {
                        kept.add(lowered);
                    }
                }
                return finish(kept, multiplier, found.size());
            }
        }
        return finish(List.of(), WIDEST_RETRY, 0);
    }

    /** Waypoints within the waypoint distance form a stack, and a start moves back to the first of it. */
    private @Nullable PlanStart downTheStack(PlanStart start) {
        Waypoint bottom = start.lane().isPresent()
                ? graph.lane(start.lane().getAsInt()).entry()
                : graph.waypoints().get(start.waypoint());
        Set<Waypoint> visited = new HashSet<>();
        for (Waypoint below = below(graph, bottom, settings); below != null; below = below(graph, bottom, settings)) {
            if (!visited.add(bottom)) {
                return start;
            }
            bottom = below;
        }
        if (visited.isEmpty()) {
            return start;
        }
        boolean tooFar = start.hasLocation() && distanceTo(bottom) > bottom.radiusOr(StartRule.NEVER);
        return tooFar ? null : new PlanStart(bottom.index(), OptionalInt.empty(), start.hasLocation());
    }

    /** The waypoint that this one is stacked on, if any. */
    static @Nullable Waypoint below(NavGraph graph, Waypoint waypoint, MergeSettings settings) {
        for (Lane lane : graph.lanesAt(waypoint)) {
            if (lane.length() <= settings.waypointDistance()
                    && lane.entry().index() != waypoint.index()
                    && lane.entry().level().equals(waypoint.level())) {
                return lane.entry();
            }
        }
        return null;
    }

    private boolean respectsLifts(PlanStart start) {
        if (start.lane().isPresent()) {
            return isOn(start, lane -> lane.entry().level().equals(level));
        }
        NavGraph.Cabin own = graph.site.cabins().get(graph.waypoints().get(start.waypoint()).lift);
        return !start.hasLocation()
                || (own != null
                        ? own.contains(position, 0)
                        : graph.site.cabins().values().stream().noneMatch(cabin -> cabin.contains(position, 0)));
    }

    private LocationUpdate finish(List<PlanStart> starts, int multiplier, int found) {
        List<PlanStart> open = new ArrayList<>(starts);
        open.removeIf(start -> isOn(start, settings::isClosed));
        return new LocationUpdate(open.isEmpty() ? Status.LOST : Status.LOCATED, open, multiplier, found);
    }

    private boolean isOn(PlanStart start, Predicate<Lane> kind) {
        return start.lane().isPresent() && kind.test(graph.lane(start.lane().getAsInt()));
    }

    private boolean mayJoin(Lane lane) {
        return !settings.isClosed(lane) && !settings.isStrict(lane);
    }

    private double distanceTo(Waypoint waypoint) {
        return waypoint.distanceTo(position.x(), position.y());
    }

    private static <T> @Nullable T nearest(
            List<Integer> tracked, List<T> all, ToDoubleFunction<T> distance, double limit) {
        return tracked.stream()
                .map(all::get)
                .filter(one -> distance.applyAsDouble(one) <= limit)
                .min(Comparator.comparingDouble(distance))
                .orElse(null);
    }

    private static boolean allBelow(List<Integer> indices, int count) {
        return indices.stream().allMatch(index -> index >= 0 && index < count);
    }
}
