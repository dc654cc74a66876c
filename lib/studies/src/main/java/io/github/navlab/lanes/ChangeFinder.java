package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Works out the {@link MergeChange}s for one position. */
final class ChangeFinder {
    private static final String LANE = FleetConfig.LANE_DISTANCE;

    /** Metres. A threshold that reaches this far hides a wrong frame or a lost robot, and fixes nothing. */
    static final double TOO_FAR = 2;

    private final NavLevel level;
    private final Point position;
    private final double x;
    private final double y;
    private final MergeSettings settings;
    private final Probe probe;
    private final List<MergeChange> changes = new ArrayList<>();

    ChangeFinder(NavLevel level, Point position, MergeSettings settings) {
        this.level = level;
        this.position = position;
        this.settings = settings;
        x = position.x();
        y = position.y();
        probe = new Probe(level, settings, Double.MAX_VALUE);
    }

    List<MergeChange> find() {
        PoseCause cause = probe.measure(x, y);
        if (cause == PoseCause.AMBIGUOUS) {
            narrowLanes();
        } else if (level.distanceTo(position) < TOO_FAR
                && (cause == PoseCause.LATERAL_OFFSET
                        || cause == PoseCause.BEYOND_ENDPOINT
                        || (!cause.isFault() && probe.placedAbove >= settings.laneDistance()))) {
            widenLanes();
            widenWaypoints();
            shortenLanes();
        }
        return List.copyOf(changes);
    }

    private void narrowLanes() {
        if (probe.placedAbove < probe.ambiguousAbove) {
            changes.add(
                    new MergeChange(
                            LANE,
                            probe.ambiguousAbove,
                            "at most " + Words.atMost(probe.ambiguousAbove) + " leaves only one corridor",
                            List.of(
                                    "The distance must stay above " + Words.atLeast(Math.max(0, probe.placedAbove))
                                            + " to place this pose. A pose that strays further than the new value is missed at the first try.")));
        }
    }

    private void widenLanes() {
        Optional<Lane> beside = level.lanes().stream()
                .filter(lane -> lane.isBeside(x, y) && !settings.isClosed(lane))
                .min(Comparator.comparingDouble(lane -> lane.across(x, y)));
        double across = beside.map(lane -> lane.across(x, y)).orElse(StartRule.NEVER);
        if (probe.placedAbove >= settings.laneDistance()
                && Double.isFinite(probe.placedAbove)
                && probe.placedAbove != across) {
            widenLanes(probe.placedAbove, "gives the pose a start");
        }
        if (beside.isPresent() && across >= settings.laneDistance()) {
            widenLanes(across, "makes " + beside.get() + " eligible");
        }
    }

    private void widenLanes(double above, String effect) {
        // A nanometre more takes in both directions of a corridor, whose distances round differently.
        MergeSettings wider = settings.withLaneDistance(above + 1e-9);
        List<String> side =
                new ArrayList<>(List.of("The starts are then: " + Words.list(level.planStarts(position, wider)) + "."));
        if (Double.isFinite(probe.ambiguousAbove)) {
            side.add(
                    probe.ambiguousAbove < wider.laneDistance()
                            ? "This pose is then ambiguous."
                            : "This pose turns ambiguous above " + Words.atMost(probe.ambiguousAbove) + ".");
        }
        List<ParallelLanes> confused = ParallelLanes.on(level, Math.min(above, MergeSweep.horizon(settings))).stream()
                .filter(pair -> pair.ambiguousAbove() >= settings.laneDistance())
                .toList();
        if (!confused.isEmpty()) {
            side.add((above > MergeSweep.horizon(settings) ? "At least " : "")
                    + Text.count(confused.size(), "more pair") + " of parallel lanes would overlap, first "
                    + confused.get(0) + ".");
        }
        if (settings.retries()) {
            side.add("Retries would reach " + Words.metres(wider.widestTry()) + ".");
        }
        changes.add(new MergeChange(LANE, Math.nextUp(above), "above " + Words.atLeast(above) + " " + effect, side));
    }

    private void widenWaypoints() {
        level.nearestWaypoint(position, waypoint -> !waypoint.hasRadius()).ifPresent(nearest -> {
            double above = nearest.distanceTo(x, y);
            long crowded = level.waypoints().stream()
                    .filter(one -> !one.hasRadius())
                    .filter(one -> level.nearestWaypoint(one.position(), other -> other.index() != one.index())
                            .filter(other -> other.distanceTo(one.x, one.y) < above + other.radiusOr(above))
                            .isPresent())
                    .count();
            List<String> side = new ArrayList<>(
                    List.of("Any robot within that distance of a waypoint then counts as standing exactly on it."));
            if (crowded > 0) {
                side.add(Text.count(crowded, "waypoint")
                        + " would overlap a neighbour, and the lower index wins, not the nearer.");
            }
            changes.add(new MergeChange(
                    FleetConfig.WAYPOINT_DISTANCE,
                    Math.nextUp(above),
                    "above " + Words.atLeast(above) + " puts the pose on " + nearest,
                    side));
        });
        level.nearestWaypoint(position, waypoint -> true).ifPresent(nearest -> {
            double above = nearest.distanceTo(x, y);
            List<Lane> covered = level.lanesNear(new Segment(nearest.position(), nearest.position()), above).stream()
                    .filter(lane -> !lane.touches(nearest) && lane.distanceTo(nearest.x, nearest.y) < above)
                    .toList();
            changes.add(new MergeChange(
                    "merge_radius",
                    Math.nextUp(above),
                    "above " + Words.atLeast(above) + " on " + nearest + " puts the pose there",
                    List.of(
                            covered.isEmpty()
                                    ? "That circle covers no other waypoint's lanes."
                                    : "That circle also takes in robots on " + Words.list(covered) + ".",
                            "Past the ends of its lanes, the radius replaces the lane distance and the retries.")));
        });
    }

    private void shortenLanes() {
        MergeSettings allShort = settings.withMinLaneLength(Double.MAX_VALUE);
        level.lanes().stream()
                .filter(lane -> lane.length() >= settings.minLaneLength() && !settings.isClosed(lane))
                .filter(lane -> StartRule.threshold(lane, x, y, allShort) < settings.laneDistance())
                .min(Comparator.comparingDouble(Lane::length))
                .ifPresent(shortest -> {
                    long shortened = level.lanes().stream()
                            .filter(lane -> lane.length() <= shortest.length())
                            .count();
                    changes.add(new MergeChange(
                            FleetConfig.MIN_LANE_LENGTH,
                            Math.nextUp(shortest.length()),
                            "above " + Words.atLeast(shortest.length()) + " starts the pose on " + shortest,
                            List.of(Text.count(shortened, "lane")
                                    + " would match only near an end, and miss robots in between.")));
                });
    }
}
