package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Segment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Level lanes 40 m long, where every distance can be read off a pose's y. */
class SharesAndAdviceTest {
    private static final MergeSettings SETTINGS = MergeSettings.defaults();

    private static NavGraph lanesAt(double... ys) {
        return NavGraph.of(
                "L1",
                Arrays.stream(ys)
                        .mapToObj(y -> new Segment(new Point(0, y), new Point(40, y)))
                        .toList());
    }

    private static LogDiagnosis diagnose(NavGraph graph, List<Point> poses) {
        return LogDiagnosis.of(graph, SampleLogs.log(poses), SETTINGS);
    }

    @Test
    void faultsAreCountedAndGatheredInSquares() {
        List<Point> poses = new ArrayList<>(List.of(new Point(4.25, 0.5), new Point(5.25, 1.5), new Point(8.5, 4)));
        IntStream.range(10, 32).forEach(x -> poses.add(new Point(x, 0)));
        LogDiagnosis log = diagnose(lanesAt(0), poses);
        assertThat(log.shares().share(PoseCause.LATERAL_OFFSET)).isEqualTo(0.12);
        assertThat(log.shares().lost()).isEqualTo(0.12);
        assertThat(log.shares().placedByRetry()).isEqualTo(0.08);
        assertThat(IntStream.range(0, 25).filter(log::placedByRetry)).containsExactly(0, 1);
        assertThat(log.hotspots())
                .extracting(Hotspot::centre, Hotspot::share)
                .containsExactly(tuple(new Point(4.75, 1), 0.08), tuple(new Point(8.5, 4), 0.04));
    }

    @Test
    void aPoseMidwayBetweenTwoLanesLeavesNoWindow() {
        MergeSweep sweep = diagnose(
                        lanesAt(0, 1),
                        List.of(new Point(1, 0), new Point(2, 0.25), new Point(3, 0.75), new Point(4, 0.5)))
                .sweep();
        assertThat(sweep.steps()).containsExactly(0, 0.25, 0.5, 0.75, 1);
        assertThat(sweep.lostShares(0, 0.25, 0.5, 0.6)).containsExactly(1, 0.75, 0.25, 0);
        assertThat(sweep.ambiguousShares(0.5, 0.6, 0.8, 3)).containsExactly(0, 0.25, 0.75, 1);
        assertThat(sweep.hasWindow()).isFalse();
        assertThatThrownBy(() -> sweep.lostShares(0.5, 0.25)).hasMessageContaining("ascending");
    }

    @Test
    void aRobotThatLeapsIsJudgedWhereItLands() {
        List<Point> places =
                List.of(new Point(9, 9), new Point(-9, 9), new Point(-9, -9), new Point(20, -9), new Point(20, 30));
        NavGraph islands = NavGraph.of(
                "L1",
                places.stream()
                        .map(place -> new Segment(place.minus(new Point(1, 0)), place.plus(new Point(1, 0))))
                        .toList());
        assertThat(diagnose(islands, places).shares().poses(PoseCause.ON_LANE)).isEqualTo(5);
    }

    @Test
    void eachFaultGetsTheChangesThatFitIt() {
        assertThat(changes(lanesAt(0), 1, 0.75))
                .containsExactly(
                        "max_merge_lane_distance 0.75", "max_merge_waypoint_distance 1.25", "merge_radius 1.25");
        assertThat(changes(lanesAt(0), 40.125, 0))
                .containsExactly("max_merge_waypoint_distance 0.125", "merge_radius 0.125", "min_lane_length 40.0");
        assertThat(changes(lanesAt(0), 43, 4))
                .containsExactly("max_merge_lane_distance 5.0", "max_merge_waypoint_distance 5.0", "merge_radius 5.0");
        assertThat(changes(lanesAt(0, 0.25), 9, 0.0625)).containsExactly("max_merge_lane_distance 0.1875");
        assertThat(changes(lanesAt(0, 0.25), 9, 0.125)).isEmpty();
        assertThat(changes(lanesAt(0), 9, 0.125)).isEmpty();
    }

    @Test
    void aChangeSaysWhatElseItAdmits() {
        List<MergeChange> changes =
                lanesAt(0, 1).locate("L1", new Point(1, -0.75), SETTINGS).changes();
        assertThat(changes.get(0).toString())
                .contains("ambiguous above 1.75 m", "1 more pair", "reach 7.5 m")
                .doesNotContain("At least");
        assertThat(changes.get(1).toString()).contains("4 waypoints would overlap");
        assertThat(changes.get(2).toString()).contains("takes in robots on lane 1");
        assertThat(lanesAt(0, 3)
                        .locate("L1", new Point(1, -0.75), SETTINGS)
                        .changes()
                        .toString())
                .doesNotContain("would overlap", "takes in");
    }

    private static List<String> changes(NavGraph graph, double x, double y) {
        return graph.locate("L1", new Point(x, y), SETTINGS).changes().stream()
                .map(change -> change.setting() + " " + (float) change.value())
                .toList();
    }
}
