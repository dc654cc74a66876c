package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Random graphs on a coarse grid, so that ties, zero lengths and exact boundaries are common. */
class LanePropertiesTest {
    private static NavLevel level(Random random) {
        List<Waypoint> waypoints = IntStream.range(0, 2 + random.nextInt(30))
                .mapToObj(i -> new Waypoint(
                        i,
                        i > 0 && random.nextInt(8) == 0 ? "L2" : "L1",
                        new Point(random.nextInt(12) / 2.0, random.nextInt(12) / 2.0),
                        "",
                        random.nextInt(4) == 0 ? random.nextInt(6) / 4.0 : Double.NaN,
                        "",
                        false))
                .toList();
        List<int[]> lanes = IntStream.range(0, 2 + random.nextInt(25))
                .mapToObj(i ->
                        new int[] {i == 0 ? 0 : random.nextInt(waypoints.size()), random.nextInt(waypoints.size())})
                .toList();
        return new NavGraph("random", List.of(), waypoints, lanes, NavGraph.Site.NONE).level("L1");
    }

    private static MergeSettings settings(Random random) {
        return MergeSettings.defaults()
                .withWaypointDistance(random.nextInt(3) / 8.0)
                .withLaneDistance(random.nextInt(6) / 8.0)
                .withMinLaneLength(random.nextInt(3) / 2.0)
                .withClosedLanes(random.nextInt(2));
    }

    private static Point point(Random random) {
        return random.nextBoolean()
                ? new Point(random.nextInt(64) / 8.0 - 1, random.nextInt(64) / 8.0 - 1)
                : new Point(random.nextDouble(-2, 8), random.nextDouble(-2, 8));
    }

    @Property(seed = "1", tries = 200)
    void theIndexAnswersAsAPlainScanDoes(@ForAll long seed) {
        Random random = new Random(seed);
        NavLevel level = level(random);
        MergeSettings settings = settings(random);
        for (int i = 0; i < 60; i++) {
            Point at = point(random);
            assertThat(level.planStarts(at, settings)).isEqualTo(PlainScan.starts(level, at, settings));
            assertThat(level.locate(at, settings).cause()).isEqualTo(PlainScan.cause(level, at, settings));
        }
    }

    @Property(seed = "1", tries = 20)
    void theIndexIsExactFarFromTheOrigin(@ForAll long seed) {
        Random random = new Random(seed);
        Similarity toUtm = Similarity.planar(1, 0.3, new Point(400_000, 5_600_000));
        NavLevel level = level(random).graph.transformed(toUtm).level("L1");
        MergeSettings settings = settings(random);
        for (int i = 0; i < 60; i++) {
            Point at = toUtm.apply(point(random));
            assertThat(level.planStarts(at, settings)).isEqualTo(PlainScan.starts(level, at, settings));
        }
    }

    @Property(seed = "1", tries = 40)
    void oneSweepAgreesWithTryingEachDistance(@ForAll long seed) {
        Random random = new Random(seed);
        NavLevel level = level(random);
        MergeSettings settings = settings(random);
        Point at = point(random);
        MergeSweep sweep = LogDiagnosis.of(
                        level.graph, SampleLogs.log(List.of(at)).withLevel("L1"), settings)
                .sweep();
        for (double step : DoubleStream.concat(Arrays.stream(sweep.steps()), DoubleStream.of(0, 0.25, 1))
                .toArray()) {
            for (double distance : new double[] {step, Math.nextUp(step)}) {
                MergeSettings tried = settings.withLaneDistance(distance);
                boolean lost = PlainScan.starts(level, at, tried).stream()
                        .allMatch(start -> start.lane().isPresent()
                                && tried.isClosed(level.graph.lane(start.lane().getAsInt())));
                assertThat(sweep.lostShare(distance)).isEqualTo(lost ? 1 : 0);
                assertThat(sweep.ambiguousShare(distance))
                        .isEqualTo(PlainScan.cause(level, at, tried) == PoseCause.AMBIGUOUS ? 1 : 0);
            }
        }
    }

    @Property(seed = "1", tries = 150)
    void everySuggestedChangeWorksAndNoSmallerOneDoes(@ForAll long seed) {
        Random random = new Random(seed);
        NavLevel level = level(random);
        MergeSettings settings = settings(random).withClosedLanes();
        Point at = point(random);
        PoseDiagnosis diagnosis = level.locate(at, settings);
        assertThat(diagnosis.summary().fullText())
                .contains(diagnosis.cause().toString())
                .doesNotContain("NaN", "Infinity");
        assertThat(diagnosis.toString()).doesNotContain("lateral_", "beyond_", "on_");
        for (MergeChange change : diagnosis.changes()) {
            double less = Math.nextDown(change.value());
            double printed = Double.parseDouble(change.instruction().replaceAll(".* to (\\S+) m or .*", "$1"));
            assertThat(diagnosis.cause() == PoseCause.AMBIGUOUS ? printed <= change.value() : printed >= change.value())
                    .as(change.instruction())
                    .isTrue();
            if (change.setting().equals("max_merge_waypoint_distance")) {
                assertThat(level.locate(at, settings.withWaypointDistance(change.value()))
                                .cause())
                        .isEqualTo(PoseCause.ON_WAYPOINT);
                assertThat(level.locate(at, settings.withWaypointDistance(less)).cause())
                        .isNotEqualTo(PoseCause.ON_WAYPOINT);
            } else if (change.setting().equals("min_lane_length")) {
                assertThat(level.planStarts(at, settings.withMinLaneLength(change.value())))
                        .anyMatch(start -> start.lane().isPresent());
            } else if (change.effect().endsWith("a start.")) {
                assertThat(level.planStarts(at, settings.withLaneDistance(change.value())))
                        .isNotEmpty();
                assertThat(level.planStarts(at, settings.withLaneDistance(less)))
                        .isEmpty();
            } else if (change.effect().endsWith("eligible.")) {
                assertThat(level.locate(at, settings.withLaneDistance(change.value()))
                                .cause())
                        .isIn(PoseCause.ON_LANE, PoseCause.AMBIGUOUS);
                assertThat(level.locate(at, settings.withLaneDistance(less)).cause())
                        .isEqualTo(diagnosis.cause());
            } else if (!change.setting().equals("merge_radius")) {
                assertThat(level.locate(at, settings.withLaneDistance(change.value()))
                                .cause())
                        .isNotEqualTo(PoseCause.AMBIGUOUS);
                assertThat(level.locate(at, settings.withLaneDistance(Math.nextUp(change.value())))
                                .cause())
                        .isEqualTo(PoseCause.AMBIGUOUS);
            }
        }
    }

    @Property(seed = "1", tries = 100)
    void aLogsShortCutsAgreeWithTheAdaptersWholeSearch(@ForAll long seed) {
        Random random = new Random(seed);
        NavLevel level = level(random);
        MergeSettings usual =
                settings(random).withStrictLanes(random.nextInt(2)).withRetries(random.nextInt(4) > 0);
        MergeSettings settings = random.nextBoolean() ? usual : usual.withClosedLanes();
        List<Point> points = Stream.generate(() -> point(random)).limit(5).toList();
        LogDiagnosis log = LogDiagnosis.of(level.graph, SampleLogs.log(points).withLevel("L1"), settings);
        for (int i = 0; i < points.size(); i++) {
            LocationUpdate update = log.explain(i).update();
            assertThat(log.isLost(i)).isEqualTo(update.status() == LocationUpdate.Status.LOST);
            assertThat(log.placedByRetry(i)).isEqualTo(update.placedByRetry());
        }
    }

    /** Poses level with a slanted lane's end, or exactly the lane distance from it, where only rounding decides. */
    @Property(seed = "1", tries = 200)
    void causeSentenceAndEligibilityAgreeOnTheEdges(@ForAll long seed) {
        Random random = new Random(seed);
        Point start = new Point(random.nextInt(5), random.nextInt(5));
        Point along = new Point(1 + random.nextInt(7), random.nextInt(15) - 7);
        Point side = new Point(-along.y(), along.x()).times((random.nextInt(9) - 4) / 64.0);
        Segment lane = new Segment(start, start.plus(along));
        NavGraph graph =
                NavGraph.of("L1", random.nextBoolean() ? List.of(lane) : List.of(lane, new Segment(lane.end(), start)));
        for (double factor : new double[] {0, 0.5, 1}) {
            for (double distance : new double[] {side.length(), Math.nextUp(side.length()), 1}) {
                assertConsistent(graph.locate(
                        "L1",
                        lane.at(factor).plus(side),
                        MergeSettings.defaults().withLaneDistance(distance)));
            }
        }
    }

    @Example
    void roundingIsNamedWhereItDecides() {
        PoseDiagnosis pose = NavGraph.of("L1", List.of(new Segment(new Point(0, 0), new Point(1, 5))))
                .locate("L1", new Point(0.921875, 5.015625), MergeSettings.defaults());
        assertConsistent(pose);
        assertThat(pose.finding()).contains("past the end of lane 0", "only Open-RMF's rounding");
    }

    private static void assertConsistent(PoseDiagnosis pose) {
        boolean eligible = !pose.eligible().orElseThrow().lanes().isEmpty();
        String finding = pose.finding();
        assertThat(finding).doesNotContain("length zero");
        switch (pose.cause()) {
            case ON_LANE ->
                assertThat(eligible && finding.contains("is on lane"))
                        .as(finding)
                        .isTrue();
            case LATERAL_OFFSET ->
                assertThat(finding).contains("to the side", eligible ? "The lane is eligible, but" : "lane distance");
            case BEYOND_ENDPOINT ->
                assertThat(!eligible && finding.contains("past the end"))
                        .as(finding)
                        .isTrue();
            default -> assertThat(finding).contains("is on waypoint");
        }
        assertThat(!eligible && finding.contains("as eligible")).as(finding).isFalse();
    }

    @Property(seed = "1", tries = 40)
    void anyGraphCanBeAudited(@ForAll long seed) {
        Random random = new Random(seed);
        NavLevel level = level(random);
        MergeSettings settings = settings(random);
        assertThat(GraphAudit.of(level.graph, settings).toString()).doesNotContain("NaN", "Infinity");
        assertThat(level.zones(settings).ambiguousArea())
                .isBetween(0.0, level.zones(settings).area() + 1e-9);
    }
}
