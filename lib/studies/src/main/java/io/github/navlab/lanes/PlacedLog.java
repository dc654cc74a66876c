package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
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

    /** They sum to the number of stays. */
    final double[] weights;

    final double totalWeight;

    PlacedLog(NavGraph graph, PoseLog whole, FleetConfig fleet) {
        this.graph = graph;
        this.fleet = fleet;
        log = ownFleet(whole);
        warnings.addAll(log.warnings());
        warnOfUnlistedRobots();
        Map<String, MergeSettings> settings = new HashMap<>();
        for (PoseLog.Track track : log.tracks) {
            String level = track.level() == null ? graph.onlyLevel().name() : track.level();
            Similarity toRmf = log.frame() == PoseLog.Frame.RMF
                    ? null
                    : fleet.transform(level).map(Similarity::inverse).orElse(null);
            contexts.add(new Context(
                    track.robot(),
                    level,
                    graph.findLevel(level).orElse(null),
                    settings.computeIfAbsent(track.robot(), robot -> fleet.settings(graph, robot)),
                    toRmf));
        }
        weights = new double[log.size()];
        totalWeight = weigh();
    }

    List<Path> inputs() {
        return Result.inputsOf(graph, log, fleet);
    }

    Context context(int index) {
        return contexts.get(log.track(index));
    }

    Point position(int index) {
        Point reported = new Point(log.x(index), log.y(index));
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
        IntPredicate here = i -> wanted[log.track(i)];
        double step = Math.max(
                1,
                IntStream.range(0, weights.length)
                                .filter(here)
                                .mapToDouble(i -> weights[i])
                                .sum()
                        / count);
        List<Point> points = new ArrayList<>();
        // Each robot keeps its own count, or robots that report in turn would take each other's places in the sample.
        double[] passed = IntStream.range(0, wanted.length)
                .mapToDouble(track -> ((0.5001 + 0.618 * track) % 1) * step)
                .toArray();
        for (int i = 0; i < weights.length; i++) {
            int track = log.track(i);
            passed[track] += wanted[track] ? weights[i] : 0;
            if (passed[track] >= step) {
                passed[track] -= step;
                points.add(position(i));
            }
        }
        return points.stream().distinct().toList();
    }

    /** Where a position that no transform has touched would be, had it been reported on {@code level}. */
    Point asIfOn(String level, Point position) {
        return log.frame() == PoseLog.Frame.RMF
                ? position
                : fleet.transform(level)
                        .map(toRobot -> toRobot.inverse().apply(position))
                        .orElse(position);
    }

    /** One topic carries every fleet of a site, but each fleet has its own graph. */
    private PoseLog ownFleet(PoseLog whole) {
        List<String> others = whole.robots().stream()
                .filter(robot -> robot.contains("/") && !robot.startsWith(fleet.name() + "/"))
                .toList();
        if (!others.isEmpty()
                && !fleet.name().isEmpty()
                && whole.robots().stream().anyMatch(robot -> robot.startsWith(fleet.name() + "/"))) {
            warnings.add("Left out the robots that are not of the fleet " + Text.quote(fleet.name()) + ": "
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
            int track = log.track(i);
            Point position = position(i);
            if (anchors[track] == null || anchors[track].distanceTo(position) >= STAY) {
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
