package io.github.navlab.navigation;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.LoggedRecovery;
import io.github.navlab.nav2.RecoveryLog;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.index.kdtree.KdNode;
import org.locationtech.jts.index.kdtree.KdTree;

/**
 * Where a log's recoveries began, from poses on the same clock. In the log's order, each joins the cluster whose first
 * recovery is nearest, if that is within the radius, and otherwise starts one. Immutable.
 */
public final class RecoveryPlaces extends Result {
    /** A recovery this many seconds before the first pose or after the last still takes that pose. */
    private static final double SLACK = 1;

    private static final int LISTED = 5;
    private static final int LISTED_IN_DETAILS = 100;

    private final RecoveryLog log;
    private final Trajectory poses;
    private final List<RecoveryCluster> clusters;
    private final Optional<OccupancyMap> map;

    private RecoveryPlaces(
            RecoveryLog log, Trajectory poses, List<RecoveryCluster> clusters, Optional<OccupancyMap> map) {
        this.log = log;
        this.poses = poses;
        this.clusters = clusters;
        this.map = map;
    }

    /** Clusters of 1 m radius. */
    public static RecoveryPlaces of(RecoveryLog log, Trajectory poses) {
        return of(log, poses, 1);
    }

    /**
     * Clusters of {@code radius} metres. Recoveries outside the poses' span are left out, with a warning.
     *
     * @throws InputException if there are recoveries, and none can be placed
     */
    public static RecoveryPlaces of(RecoveryLog log, Trajectory poses, double radius) {
        if (!poses.hasTimes()) {
            throw new InputException(poses.name() + " has no times, so recoveries cannot be placed on it."
                    + " Give poses with stamps, as in a TUM file.");
        }
        double first = poses.time(0);
        double last = poses.time(poses.size() - 1);
        Groups groups = new Groups(Limits.positive(radius, "The radius"));
        for (LoggedRecovery recovery : log.recoveries()) {
            double time = recovery.time().orElse(Double.NaN);
            if (time >= first - SLACK && time <= last + SLACK) {
                groups.add(
                        recovery,
                        poses.poseAt(Math.max(first, Math.min(last, time)))
                                .position()
                                .xy());
            }
        }
        if (groups.all.isEmpty() && !log.recoveries().isEmpty()) {
            throw unplaceable(log, poses, first, last);
        }
        List<RecoveryCluster> clusters = groups.all.stream()
                .sorted(Comparator.comparingInt(group -> -group.positions.size()))
                .map(group -> new RecoveryCluster(List.copyOf(group.recoveries), List.copyOf(group.positions)))
                .toList();
        return new RecoveryPlaces(log, poses, clusters, Optional.empty());
    }

    /** The same, charted over a map in the poses' frame. */
    public RecoveryPlaces withMap(OccupancyMap floor) {
        return new RecoveryPlaces(log, poses, clusters, Optional.of(floor));
    }

    /** The largest first. */
    public List<RecoveryCluster> clusters() {
        return clusters;
    }

    public Trajectory poses() {
        return poses;
    }

    public Optional<OccupancyMap> map() {
        return map;
    }

    /** How many recoveries have no stamp, or one outside the poses' span. */
    public int unplaced() {
        return log.recoveries().size()
                - clusters.stream().mapToInt(c -> c.positions().size()).sum();
    }

    @Override
    public List<String> warnings() {
        return unplaced() == 0
                ? List.of()
                : List.of(Text.format(
                        "%,d of the %,d recoveries are not placed, because %s has no pose at their time.",
                        unplaced(), log.recoveries().size(), poses.name()));
    }

    private static InputException unplaceable(RecoveryLog log, Trajectory poses, double first, double last) {
        var stamps = log.recoveries().stream()
                .flatMapToDouble(recovery -> recovery.time().stream())
                .summaryStatistics();
        return new InputException(
                stamps.getCount() == 0
                        ? log.name() + " has no stamps such as [1700000000.25], so its recoveries cannot be placed."
                                + " Use a log in ROS's default format."
                        : Text.format(
                                "The recoveries of %s run from %.1f to %.1f s, but the poses of %s from %.1f to %.1f s."
                                        + " Give poses of the same run, or move them to the log's clock with Trajectory.shifted(...).",
                                log.name(), stamps.getMin(), stamps.getMax(), poses.name(), first, last));
    }

    private record Group(List<LoggedRecovery> recoveries, List<Point> positions) {}

    private static final class Groups {
        final List<Group> all = new ArrayList<>();
        private final KdTree firsts;

        Groups(double radius) {
            // With a tolerance, the tree answers an insertion with the nearest point within it, if there is one.
            firsts = new KdTree(radius);
        }

        void add(LoggedRecovery recovery, Point at) {
            KdNode nearest = firsts.insert(new Coordinate(at.x(), at.y()), all.size());
            int index = (Integer) nearest.getData();
            if (index == all.size()) {
                Limits.require(index + 1, Limits.RECOVERY_CLUSTERS, "clusters", "Take a larger radius.");
                all.add(new Group(new ArrayList<>(), new ArrayList<>()));
            }
            all.get(index).recoveries.add(recovery);
            all.get(index).positions.add(at);
        }
    }

    @Override
    public List<Path> inputs() {
        return map.map(floor -> inputsOf(log, poses, floor)).orElseGet(() -> inputsOf(log, poses));
    }

    @Override
    public Summary summary() {
        if (clusters.isEmpty()) {
            return new Summary(log.name() + " holds no recoveries to place.");
        }
        Point worst = clusters.get(0).centre();
        Summary summary = new Summary(Text.format(
                "The worst place is near %s, with %,d of the %,d recoveries.",
                Text.position(worst.x(), worst.y()),
                clusters.get(0).positions().size(),
                log.recoveries().size()));
        rows(clusters.subList(0, Math.min(LISTED, clusters.size())), summary);
        if (clusters.size() > LISTED) {
            summary.line("Not listed: " + Text.count(clusters.size() - LISTED, "more place") + ".");
            rows(clusters.subList(LISTED, Math.min(LISTED_IN_DETAILS, clusters.size())), summary.thenDetails());
        }
        return summary;
    }

    private static void rows(List<RecoveryCluster> clusters, Summary summary) {
        summary.row("place", "recoveries", "causes");
        for (RecoveryCluster cluster : clusters) {
            summary.row(
                    Text.position(cluster.centre().x(), cluster.centre().y()),
                    cluster.positions().size(),
                    cluster.recoveries().stream()
                            .map(LoggedRecovery::cause)
                            .distinct()
                            .collect(Collectors.joining(", ")));
        }
    }
}
