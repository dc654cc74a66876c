package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputException;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The teaching scene: two lanes 0.25 m apart, as drawn and in a frame that is shifted and turned by 25°. */
class TwoLanesTest {
    private static final double[] THRESHOLDS = {0.03125, 0.09375, 0.21875};
    private static final NavGraph GRAPH = NavGraph.read(Fixtures.data("two_lanes.yaml"));
    private static final List<Similarity> FRAMES =
            List.of(Similarity.IDENTITY, Similarity.planar(1, Math.toRadians(25), new Point(3, -2)));
    private static final Point BEYOND = new Point(2.0625, 0.0625);

    private static MergeSettings both(double distance) {
        return MergeSettings.defaults().withLaneDistance(distance).withWaypointDistance(distance);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0.0625, 0.5, 0.0625, 0.1875, /0/0 1, //, lateral_offset on_lane ambiguous",
        "1, 0.125, 0.5, 0.125, 0.125, //0 1, //, lateral_offset lateral_offset ambiguous",
        "2.0625, 0.0625, 1.03125, 0.0625, 0.1875, //, /B0/B0 B1, beyond_endpoint on_waypoint on_waypoint"
    })
    void offsetMidwayAndBeyond(
            double x,
            double y,
            double factor,
            double toLower,
            double toUpper,
            String lanes,
            String waypoints,
            String causes) {
        for (Similarity frame : FRAMES) {
            NavLevel floor = GRAPH.transformed(frame).level("L1");
            Point at = frame.apply(new Point(x, y));
            for (Lane lane : floor.lanes()) {
                assertThat(lane.project(at).factor()).isCloseTo(factor, within(1e-12));
                assertThat(lane.project(at).distanceToLine())
                        .isCloseTo(lane.index() == 0 ? toLower : toUpper, within(1e-12));
            }
            assertThat(each(
                            "/",
                            t -> floor.eligible(at, both(t)).lanes().stream().map(Lane::index)))
                    .isEqualTo(lanes);
            assertThat(each(
                            "/",
                            t -> floor.sweep(at).lanesAt(t).stream()
                                    .map(Lane::index)
                                    .sorted()))
                    .isEqualTo(lanes);
            assertThat(each(
                            "/",
                            t -> floor.eligible(at, both(t)).waypoints().stream()
                                    .map(Waypoint::name)))
                    .isEqualTo(waypoints);
            assertThat(each("/", t -> floor.sweep(at).waypointsAt(t).stream().map(Waypoint::name)))
                    .isEqualTo(waypoints);
            assertThat(each(" ", t -> Stream.of(floor.locate(at, both(t)).cause())))
                    .isEqualTo(causes);
        }
    }

    private static String each(String separator, Function<Double, Stream<?>> set) {
        return Arrays.stream(THRESHOLDS)
                .mapToObj(t -> set.apply(t).map(Object::toString).collect(Collectors.joining(" ")))
                .collect(Collectors.joining(separator));
    }

    @Test
    void setsChangeAtExactThresholds() {
        for (Similarity frame : FRAMES) {
            NavLevel floor = GRAPH.transformed(frame).level("L1");
            assertThat(floor.sweep(frame.apply(new Point(1, 0.0625))).laneThresholds())
                    .containsExactly(new double[] {0.0625, 0.1875}, within(1e-12));
            assertThat(floor.sweep(frame.apply(new Point(1, 0.125))).laneThresholds())
                    .containsExactly(new double[] {0.125}, within(1e-12));
            assertThat(floor.sweep(frame.apply(BEYOND)).laneThresholds()).isEmpty();
            assertThat(Arrays.copyOf(floor.sweep(frame.apply(BEYOND)).waypointThresholds(), 2))
                    .containsExactly(new double[] {0.088388, 0.197642}, within(5e-7));
        }
    }

    @Test
    void geometryIncludesTheThresholdAndOpenRmfDoesNot() {
        PoseDiagnosis edge = GRAPH.locate("L1", new Point(1, 0.0625), both(0.0625));
        assertThat(edge.eligible().orElseThrow().lanes()).hasSize(1);
        assertThat(edge.starts()).isEmpty();
        assertThat(edge.cause()).isEqualTo(PoseCause.LATERAL_OFFSET);
        assertThat(edge.update().multiplier()).isEqualTo(2);
        assertThat(edge.toString()).contains("Only a retry places");
        assertThat(edge.during(NavCommand.along(GRAPH, 0)).update().usedFallback())
                .isFalse();
    }

    @Test
    void theTwoThresholdsAreSeparate() {
        Eligibility sets = GRAPH.level("L1").eligible(BEYOND, both(5).withWaypointDistance(0.01));
        assertThat(sets.lanes()).isEmpty();
        assertThat(sets.waypoints()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 0, 0", "0.03125, 0.25, 0", "0.125, 1, 0", "0.21875, 1.375, 0.375"})
    void theFloorOnOneLaneAndOnTwo(double distance, double covered, double twice) {
        for (Similarity frame : FRAMES) {
            CaptureZones zones = GRAPH.transformed(frame).level("L1").zones(both(distance));
            assertThat(zones.area()).isCloseTo(covered, within(1e-9));
            assertThat(zones.ambiguousArea()).isCloseTo(twice, within(1e-9));
        }
    }

    @Test
    void aLaneOfLengthZeroLoadsAndOnlyProjectingThrows() {
        Point place = new Point(1, 1);
        NavGraph graph = NavGraph.of("L1", List.of(new Segment(place, place)));
        assertThat(graph.locate("L1", new Point(1.1, 1), MergeSettings.defaults())
                        .starts())
                .containsExactly(new PlanStart(0, OptionalInt.of(0), true));
        assertThat(graph.level("L1").eligible(place, both(1)).lanes()).isEmpty();
        assertThatThrownBy(() -> graph.lane(0).project(place))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("no line to project onto");
    }
}
