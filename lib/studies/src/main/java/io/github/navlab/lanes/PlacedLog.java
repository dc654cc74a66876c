package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.logs.LoggedPoses;
import io.github.navlab.result.Result;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A log as a fleet adapter would see it: in Open-RMF's frame, with each robot's settings, and each pose weighted. */
final class PlacedLog {
    /** Metres. Poses this near the first of them are one stay, and share one unit of weight. */
    static final double STAY = 0.25;

    /** What one robot on one level is judged by. A null level is unknown; a null transform changes nothing. */
    record Context(
            String robot,
            String levelName,
            @Nullable NavLevel level,
            MergeSettings settings,
            @Nullable Similarity toRmf) {}

    final NavGraph graph;
    final PoseLog log;
    final FleetConfig fleet;
    final List<Context> contexts = new ArrayList<>();
    final List<String> warnings = new ArrayList<>();

    /** The fleet's; a robot may have its own. */
    final MergeSettings settings;

    /** The lane distances that the log's robots use, ascending; the fleet's if the log has no pose. */
    final double[] laneDistances;

    /** For each context, its number of stays and the index of its first pose. */
    final int[] stays;

    final int[] firstPose;

    /** For each context, the first context of the same robot. */
    private final int[] robots;

    /** The poses by time; empty if each robot's are in that order already. */
    private final int[] byTime;

    /** They sum to the number of stays. */
    final double[] weights;

    final double totalWeight;

    PlacedLog(NavGraph graph, PoseLog whole, FleetConfig fleet) {
        this.graph = graph;
        this.fleet = fleet;
        log = ownFleet(whole);
        warnings.addAll(graph.warnings());
        warnings.addAll(log.warnings());
        warnOfUnlistedRobots();
        boolean allOlder = !log.tracks.isEmpty() && log.tracks.stream().allMatch(LoggedPoses.Track::olderAdapter);
        settings = allOlder ? fleet.olderSettings(graph, "") : fleet.settings(graph);
        Map<String, MergeSettings> byRobot = new HashMap<>();
        for (LoggedPoses.Track track : log.tracks) {
            String level = track.level() == null ? graph.onlyLevel().name() : track.level();
            Similarity toRmf = log.frame() == PoseLog.Frame.RMF
                    ? null
                    : fleet.transform(level).map(Similarity::inverse).orElse(null);
            contexts.add(new Context(
                    track.robot(),
                    level,
                    graph.findLevel(level).orElse(null),
                    track.olderAdapter()
                            ? fleet.olderSettings(graph, track.robot())
                            : byRobot.computeIfAbsent(track.robot(), robot -> fleet.settings(graph, robot)),
                    toRmf));
        }
        laneDistances = (contexts.isEmpty()
                        ? Stream.of(settings)
                        : contexts.stream().map(Context::settings))
                .mapToDouble(MergeSettings::laneDistance)
                .distinct()
                .sorted()
                .toArray();
        weights = new double[log.size()];
        stays = new int[contexts.size()];
        firstPose = new int[contexts.size()];
        totalWeight = weigh();
        Map<String, Integer> firstOfRobot = new HashMap<>();
        robots = IntStream.range(0, contexts.size())
                .map(track -> firstOfRobot.computeIfAbsent(contexts.get(track).robot, any -> track))
                .toArray();
        byTime = sortByTime();
    }

    /** The widest lane distance in use. */
    double laneDistance() {
        return laneDistances[laneDistances.length - 1];
    }

    /** "a lane distance of 0.3 m", or the range of the robots' own. */
    String laneDistancesInWords() {
        return (laneDistances.length == 1
                        ? "a lane distance of "
                        : "lane distances of " + Words.given(laneDistances[0]) + " to ")
                + Words.given(laneDistance());
    }

    /** A number for the robot of a pose, below the number of contexts. */
    int robotOf(int index) {
        return robots[log.poses.track(index)];
    }

    /** The index of the pose that comes at this step, if each robot's are taken by time. */
    int inTimeOrder(int step) {
        return byTime.length == 0 ? step : byTime[step];
    }

    /** A spreadsheet may have been sorted by another column, or newest first. */
    private int[] sortByTime() {
        double[] latest = new double[contexts.size()];
        Arrays.fill(latest, Double.NEGATIVE_INFINITY);
        for (int i = 0; i < log.size() && !holdsOnlyFailures(); i++) {
            if (log.poses.time(i) < latest[robotOf(i)]) {
                warnings.add(
                        "Time goes backwards at " + describe(i)
                                + ". Incidents follow the times, not the order of the file. If a clock was reset there, split the log.");
                int[] order = IntStream.range(0, log.size()).toArray();
                IntArrays.mergeSort(order, (a, b) -> Double.compare(log.poses.time(a), log.poses.time(b)));
                return order;
            }
            latest[robotOf(i)] = log.poses.time(i);
        }
        return new int[0];
    }

    List<Path> inputs() {
        return Result.inputsOf(graph, log, fleet);
    }

    /** Whether this is an adapter's log, which holds only what the adapter could not place. */
    boolean holdsOnlyFailures() {
        return !log.poses.losses.isEmpty();
    }

    /** The share of the travel that a weight stands for. */
    double share(double weight) {
        return totalWeight == 0 ? 0 : weight / totalWeight;
    }

    Context context(int index) {
        return contexts.get(log.poses.track(index));
    }

    Point position(int index) {
        Point reported = new Point(log.poses.x(index), log.poses.y(index));
        Similarity toRmf = context(index).toRmf;
        return toRmf == null ? reported : toRmf.apply(reported);
    }

    /** Says which pose this is, counting from 1. */
    String describe(int index) {
        String robot = context(index).robot;
        return "pose " + (index + 1) + (robot.isEmpty() ? "" : " of " + robot) + " at " + Words.place(position(index))
                + " on " + Text.quote(context(index).levelName);
    }

    /** About {@code count} positions on a level, spread evenly over its stays. */
    List<Point> sample(String level, int count) {
        boolean[] wanted = new boolean[contexts.size()];
        IntStream.range(0, wanted.length)
                .forEach(track -> wanted[track] = contexts.get(track).levelName.equals(level));
        double step = Math.max(
                1,
                IntStream.range(0, wanted.length)
                                .filter(track -> wanted[track])
                                .mapToDouble(track -> stays[track])
                                .sum()
                        / count);
        List<Point> points = new ArrayList<>();
        // Each robot keeps its own count, or robots that report in turn would take each other's places in the sample.
        double[] passed = IntStream.range(0, wanted.length)
                .mapToDouble(track -> ((0.5001 + 0.618 * track) % 1) * step)
                .toArray();
        for (int i = 0; i < weights.length; i++) {
            int track = log.poses.track(i);
            passed[track] += wanted[track] ? weights[i] : 0;
            if (passed[track] >= step) {
                passed[track] -= step;
                points.add(position(i));
            }
        }
        return points.stream().distinct().toList();
    }

    /** Where a position from the level {@code reportedOn} would be, had it been reported on {@code level}. */
    Point asIfOn(String level, String reportedOn, Point position) {
        return log.frame() == PoseLog.Frame.RMF
                ? position
                : fleet.transform(level)
                        .orElse(Similarity.IDENTITY)
                        .inverse()
                        .apply(fleet.transform(reportedOn)
                                .orElse(Similarity.IDENTITY)
                                .apply(position));
    }

    /** One topic carries every fleet of a site, but each fleet has its own graph. */
    private PoseLog ownFleet(PoseLog whole) {
        List<String> others = whole.robots().stream()
                .filter(robot -> robot.contains("/") && !robot.startsWith(fleet.name() + "/"))
                .toList();
        if (!others.isEmpty()
                && !fleet.name().isEmpty()
                && whole.robots().stream().anyMatch(robot -> robot.startsWith(fleet.name() + "/"))) {
            warnings.add("Skipped the robots that are not of the fleet " + Text.quote(fleet.name()) + ": "
                    + Text.oneLine(Words.list(others)) + ".");
            return whole.forRobot(fleet.name());
        }
        if (others.stream()
                        .map(robot -> robot.substring(0, robot.indexOf('/')))
                        .distinct()
                        .count()
                > 1) {
            warnings.add(
                    "The log holds several fleets, and all are judged against this one graph. Name a fleet or robot to keep only its poses.");
        }
        return whole;
    }

    /** A misspelt robot would lose its own distances unnoticed. */
    private void warnOfUnlistedRobots() {
        List<String> listed = fleet.robots();
        List<String> unlisted = log.robots().stream()
                .filter(robot -> !listed.isEmpty() && !listed.contains(robot))
                .map(robot -> robot.substring(robot.indexOf('/') + 1))
                .filter(robot -> !robot.isEmpty() && !listed.contains(robot))
                .toList();
        if (!unlisted.isEmpty()) {
            warnings.add("The fleet's own settings were used for robots that its config does not list: "
                    + Text.oneLine(Words.list(unlisted)) + ". " + Text.choices(unlisted.get(0), listed, "robots"));
        }
    }

    private int weigh() {
        int[] stayOf = new int[weights.length];
        int[] current = new int[contexts.size()];
        Point[] anchors = new Point[contexts.size()];
        IntArrayList sizes = new IntArrayList();
        for (int i = 0; i < weights.length; i++) {
            int track = log.poses.track(i);
            Point position = position(i);
            if (anchors[track] == null || anchors[track].distanceTo(position) >= STAY) {
                firstPose[track] = stays[track]++ == 0 ? i : firstPose[track];
                anchors[track] = position;
                current[track] = sizes.size();
                sizes.add(0);
            }
            stayOf[i] = current[track];
            sizes.elements()[stayOf[i]]++;
        }
        Arrays.setAll(weights, i -> 1.0 / sizes.getInt(stayOf[i]));
        return sizes.size();
    }
}
