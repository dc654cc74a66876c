package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where the audit's findings lie and how large they are. */
class AuditGeometryTest {
    private static Segment lane(double x0, double y0, double x1, double y1) {
        return new Segment(new Point(x0, y0), new Point(x1, y1));
    }

    private static List<GraphFinding> found(GraphFinding.Kind kind, Segment... lanes) {
        return GraphAudit.of(NavGraph.of("L1", List.of(lanes)), MergeSettings.defaults())
                .findings(kind);
    }

    /** A pose d into a gap g is (g − d) · cos θ from the slanted lane, so it is on both above g · cos θ / (1 + cos θ). */
    @ParameterizedTest
    @CsvSource({
        "5, 1.5, 15, 1.5, 0.5, 8, 1.25",
        "3, 1.9, 9, 1.3, 0.3, 9, 1.15",
        "-1, 1.9, 13, 1.2, 0.3, 11, 1.15",
        "13, 1.9, -1, 1.2, 0.3, 1, 1.15",
        "3, 1.1, 11, 0.7, 0, 5, 1",
        "1, 2.9, 11, 2.9, 1.9, 6, 1.95"
    })
    void lanesSideBySideAreTightestAtOnePlace(
            double x0, double y0, double x1, double y1, double gap, double x, double y) {
        double cosine = Math.cos(Math.atan((y1 - y0) / (x1 - x0)));
        assertThat(found(GraphFinding.Kind.PARALLEL_LANES, lane(1, 1, 11, 1), lane(x0, y0, x1, y1)))
                .singleElement()
                .satisfies(pair -> {
                    assertThat(pair.value().orElseThrow()).isCloseTo(gap * cosine / (1 + cosine), within(1e-9));
                    assertThat(pair.place().orElseThrow().distanceTo(new Point(x, y)))
                            .isLessThan(1e-9);
                });
    }

    @ParameterizedTest
    @CsvSource({"1, 3.05, 11, 3.05", "1, 3, 11, 3", "11.5, 1.2, 15, 1.2", "3, 1.2, 6, 2.2"})
    void lanesFarApartInLineOrAtAnAngleAreNotParallel(double x0, double y0, double x1, double y1) {
        assertThat(found(GraphFinding.Kind.PARALLEL_LANES, lane(1, 1, 11, 1), lane(x0, y0, x1, y1)))
                .isEmpty();
    }

    @Test
    void aSmallGapIsAFalseJoinUnlessAShortLaneBridgesIt() {
        Segment west = lane(0, 2, 3, 2);
        Segment east = lane(3.125, 2, 6, 2);
        assertThat(found(GraphFinding.Kind.LOOKS_JOINED, west, east))
                .extracting(join -> join.place().orElseThrow())
                .containsExactly(new Point(3.0625, 2));
        assertThat(found(GraphFinding.Kind.LOOKS_JOINED, west, east, lane(3, 2, 3.125, 2)))
                .isEmpty();
        assertThat(found(GraphFinding.Kind.LOOKS_JOINED, west, east, lane(0, 2, 6, 2)))
                .anyMatch(join -> join.place().orElseThrow().equals(new Point(3.0625, 2)));
        assertThat(found(GraphFinding.Kind.LOOKS_JOINED, west, lane(3.2, 2, 6, 2)))
                .isEmpty();
    }

    @Test
    void aBendLeavesAWedgeOfItsOwnAngle() {
        List<GraphFinding> wedges = found(GraphFinding.Kind.BLIND_WEDGE, lane(0, 0, 4, 0), lane(4, 0, 8, 4));
        assertThat(wedges).hasSize(3);
        assertThat(wedges.get(0).message()).contains("180° past its dead end");
        assertThat(wedges.get(1).message()).contains("45° outside its corner");
    }

    /** A square scaled by 11 along x and 9 along y is best fitted by 10, which misses each corner by (1, 1). */
    @Test
    void theAdaptersErrorIsInTheRobotsUnitsSquared() {
        List<Point> square = List.of(new Point(1, 1), new Point(-1, 1), new Point(-1, -1), new Point(1, -1));
        ReferenceFit fit = ReferenceFit.of(
                "L1",
                square,
                square.stream().map(p -> new Point(11 * p.x(), 9 * p.y())).toList());
        assertThat(fit.meanSquaredError()).isCloseTo(2, within(1e-9));
        assertThat(fit.residuals()).containsOnly(new double[] {Math.sqrt(2) / 10}, within(1e-9));
    }

    @ParameterizedTest
    @CsvSource({"3, 2, true, 10", "1, 0.5, false, 0", "1, 0, false, 0"})
    void lanesAreConfusedOnlyAboveHalfTheirGap(double gap, double distance, boolean confused, double area) {
        NavGraph graph = NavGraph.of("L1", List.of(lane(0, 0, 10, 0), lane(0, gap, 10, gap)));
        MergeSettings settings = MergeSettings.defaults().withLaneDistance(distance);
        assertThat(GraphAudit.of(graph, settings).findings(GraphFinding.Kind.PARALLEL_LANES))
                .extracting(GraphFinding::isProblem)
                .containsExactly(confused);
        CaptureZones zones = graph.level("L1").zones(settings);
        assertThat(zones.ambiguousArea()).isCloseTo(area, within(1e-9));
        assertThat(zones.outlines()).hasSize(distance == 0 ? 0 : 2);
    }
}
