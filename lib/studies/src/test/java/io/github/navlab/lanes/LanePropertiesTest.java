package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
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
                        ""))
                .toList();
        List<int[]> lanes = IntStream.range(0, 2 + random.nextInt(25))
                .mapToObj(i ->
                        new int[] {i == 0 ? 0 : random.nextInt(waypoints.size()), random.nextInt(waypoints.size())})
                .toList();
        return new NavGraph("random", List.of(), waypoints, lanes, Map.of(), Map.of(), List.of()).level("L1");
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
        assertThat(diagnosis.toString()).startsWith(diagnosis.cause() + ": ").doesNotContain("NaN", "Infinity");
        for (MergeChange change : diagnosis.changes()) {
            double less = Math.nextDown(change.value());
            if (change.setting().equals("max_merge_waypoint_distance")) {
                assertThat(level.locate(at, settings.withWaypointDistance(change.value()))
                                .cause())
                        .isEqualTo(PoseCause.ON_WAYPOINT);
                assertThat(level.locate(at, settings.withWaypointDistance(less)).cause())
                        .isNotEqualTo(PoseCause.ON_WAYPOINT);
            } else if (change.setting().equals("min_lane_length")) {
                assertThat(level.planStarts(at, settings.withMinLaneLength(change.value())))
                        .anyMatch(start -> start.lane().isPresent());
            } else if (change.effect().endsWith("a start")) {
                assertThat(level.planStarts(at, settings.withLaneDistance(change.value())))
                        .isNotEmpty();
                assertThat(level.planStarts(at, settings.withLaneDistance(less)))
                        .isEmpty();
            } else if (change.effect().endsWith("eligible")) {
                assertThat(level.locate(at, settings.withLaneDistance(change.value()))
                                .cause())
                        .isIn(PoseCause.ON_LANE, PoseCause.AMBIGUOUS);
                assertThat(level.locate(at, settings.withLaneDistance(less)).cause())
                        .isEqualTo(diagnosis.cause());
            } else if (diagnosis.cause() == PoseCause.AMBIGUOUS) {
                assertThat(level.locate(at, settings.withLaneDistance(change.value()))
                                .cause())
                        .isNotEqualTo(PoseCause.AMBIGUOUS);
                assertThat(level.locate(at, settings.withLaneDistance(Math.nextUp(change.value())))
                                .cause())
                        .isEqualTo(PoseCause.AMBIGUOUS);
            }
        }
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
