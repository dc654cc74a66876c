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
                && (cause.isOffLanes() || (!cause.isFault() && probe.placedAbove >= settings.laneDistance()))) {
            widenLanes();
            widenWaypoints();
            shortenLanes();
        }
        return List.copyOf(changes);
    }

    private void narrowLanes() {
        if (probe.placedAbove < probe.ambiguousAbove) {
            changes.add(new MergeChange(
                    LANE,
                    probe.ambiguousAbove,
                    "Set " + LANE + " to " + Words.given(Words.roundedDown(probe.ambiguousAbove)) + " or less.",
                    "Then only one lane remains.",
                    "Below " + Words.above(Math.max(0, probe.placedAbove)) + ", the first try misses this pose.",
                    List.of("The first try also misses every pose that is farther from its lane than the new value.")));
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
            widenLanes(probe.placedAbove, "Then the pose gets a start.");
        }
        if (beside.isPresent() && across >= settings.laneDistance()) {
            widenLanes(across, "Then " + beside.get() + " is eligible.");
        }
    }

    private void widenLanes(double above, String effect) {
        // A nanometre more takes in both directions of a corridor, whose distances round differently.
        MergeSettings wider = settings.withLaneDistance(above + 1e-9);
        boolean ambiguous = probe.ambiguousAbove < wider.laneDistance();
        List<ParallelLanes> confused = ParallelLanes.on(level, Math.min(above, MergeSweep.horizon(settings))).stream()
                .filter(pair -> pair.ambiguousAbove() >= settings.laneDistance())
                .toList();
        String risk = confused.isEmpty()
                ? ""
                : "Side effect: a robot midway between " + confused.get(0).one() + " and "
                        + confused.get(0).other() + " is then on both.";
        List<String> side = new ArrayList<>();
        if (confused.size() > 1) {
            side.add((above > MergeSweep.horizon(settings) ? "At least " : "") + confused.size()
                    + " pairs of parallel lanes begin to overlap.");
        }
        if (Double.isFinite(probe.ambiguousAbove)) {
            side.add(
                    ambiguous
                            ? "This pose is then on two lanes."
                            : "Above " + Words.atMost(probe.ambiguousAbove) + ", this pose is on two lanes.");
        }
        side.add("A plan can then start " + Words.starts(level.planStarts(position, wider)) + ".");
        if (settings.retries()) {
            side.add("Retries then reach " + Words.metres(wider.widestTry()) + ".");
        }
        raise(LANE, LANE, above, effect, risk, side);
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
            raise(
                    FleetConfig.WAYPOINT_DISTANCE,
                    FleetConfig.WAYPOINT_DISTANCE,
                    above,
                    "Then the pose is on " + nearest + ".",
                    "But any robot within that distance of a waypoint then counts as exactly on it.",
                    crowded == 0
                            ? List.of()
                            : List.of(
                                    Text.count(crowded, "waypoint")
                                            + " would overlap a neighbour. Open-RMF takes the lower index, not the nearer waypoint."));
        });
        level.nearestWaypoint(position, waypoint -> true).ifPresent(nearest -> {
            double above = nearest.distanceTo(x, y);
            List<Lane> covered = level.lanesNear(new Segment(nearest.position(), nearest.position()), above).stream()
                    .filter(lane -> !lane.touches(nearest) && lane.distanceTo(nearest.x, nearest.y) < above)
                    .toList();
            raise(
                    "merge_radius",
                    "the merge_radius of " + nearest,
                    above,
                    "Then the pose is on " + nearest + ".",
                    covered.isEmpty() ? "" : "But that circle also covers a part of " + Words.list(covered) + ".",
                    List.of(
                            "Past the ends of that waypoint's lanes, the radius replaces the lane distance and the retries."));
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
                    raise(
                            FleetConfig.MIN_LANE_LENGTH,
                            FleetConfig.MIN_LANE_LENGTH,
                            shortest.length(),
                            "Then a plan can start on " + shortest + ".",
                            "But " + Text.count(shortened, "lane") + " would then place a robot only near an end.",
                            List.of());
                });
    }

    /** Open-RMF compares with {@code <}, so both the value and the printed one lie beyond {@code above}. */
    private void raise(String setting, String inWords, double above, String effect, String risk, List<String> side) {
        changes.add(new MergeChange(
                setting,
                Math.nextUp(above),
                "Set " + inWords + " to " + Words.above(above) + " or more.",
                effect,
                risk,
                side));
    }
}
