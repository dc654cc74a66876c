package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputException;
import io.github.navlab.lanes.GraphFinding.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphAuditTest {
    private static final NavGraph WAREHOUSE = NavGraph.read(Fixtures.data("warehouse_graph.yaml"));

    @TempDir
    Path folder;

    private NavGraph graph(String vertices, String lanes) {
        return NavGraph.read(Fixtures.write(
                folder,
                "graph.yaml",
                "levels:\n  L1:\n    vertices: [" + vertices + "]\n    lanes: [" + lanes + "]\n"));
    }

    private GraphAudit audit(String vertices, String lanes) {
        // A graph in memory needs no charger.
        NavGraph read = graph(vertices, lanes);
        return GraphAudit.of(SampleLogs.inMemory(read), MergeSettings.defaults());
    }

    private FleetConfig fleet(String text) {
        return FleetConfig.read(Fixtures.write(folder, "fleet.yaml", text));
    }

    @Test
    void theWarehouseHasOneTightAisleAndFourCorners() {
        GraphAudit audit = GraphAudit.of(WAREHOUSE, MergeSettings.defaults());
        assertThat(audit.problems()).isEmpty();
        assertThat(audit.findings(Kind.PARALLEL_LANES))
                .singleElement()
                .satisfies(pair -> assertThat(pair.value().orElseThrow()).isCloseTo(0.4, within(1e-12)));
        assertThat(audit.findings(Kind.BLIND_WEDGE))
                .hasSize(4)
                .allMatch(wedge -> Math.abs(wedge.value().orElseThrow() - Math.PI / 2) < 1e-12);
        assertThat(GraphAudit.of(WAREHOUSE, MergeSettings.defaults().withLaneDistance(0.41))
                        .problems())
                .hasSize(1);
    }

    @Test
    void lanesThatOnlyLookJoined() {
        GraphAudit tee = audit("[0, 0], [6, 0], [3, 0.02], [3, 4, {name: store}]", "[0, 1], [1, 0], [2, 3], [3, 2]");
        assertThat(tee.problems().stream().map(GraphFinding::kind))
                .containsExactly(Kind.DISCONNECTED, Kind.LOOKS_JOINED);
        assertThat(tee.findings(Kind.LOOKS_JOINED).get(0).value().orElseThrow()).isCloseTo(0.02, within(1e-12));
        assertThat(audit("[0, 0], [6, 0], [3, -4], [3, 4]", "[0, 1], [2, 3]").toString())
                .contains("cross without a waypoint");
    }

    @Test
    void oneWayTraps() {
        assertThat(audit(
                                "[0, 0], [4, 0], [8, 0, {name: trap}], [0, 4, {name: source}]",
                                "[0, 1], [1, 0], [1, 2], [3, 0]")
                        .toString())
                .contains(
                        "(trap) can be reached from the main part (which holds #0), but no lane leads back",
                        "(source) cannot be reached from");
    }

    @Test
    void zeroLengthsAndPixels() {
        assertThat(audit("[0, 0], [0, 0], [300, 0]", "[0, 1], [1, 2], [2, 0]").problems().stream()
                        .map(GraphFinding::kind))
                .containsExactly(Kind.NO_MEASUREMENT, Kind.ZERO_LENGTH_LANE);
    }

    @Test
    void aBuildingIsScaledAlignedAndNumberedByFirstUse() {
        NavGraph graph = NavGraph.read(Fixtures.write(folder, "site.building.yaml", """
                levels:
                  G:
                    vertices: [[0, 0, 0, ""], [100, 0, 0, a], [100, 40, 0, b, {merge_radius: [3, 0.5]}]]
                    measurements: [[0, 1, {distance: [3, 5]}]]
                    fiducials: [[0, 0, p], [100, 0, q]]
                    lanes: [[2, 1, {bidirectional: [4, true], graph_idx: [2, 0]}], [0, 1, {graph_idx: [2, 1]}]]
                  U:
                    vertices: [[10, 10, 0, ""], [10, 210, 0, c]]
                    fiducials: [[10, 10, p], [10, 210, q]]
                    lanes: [[0, 1, {graph_idx: [2, 0]}]]
                  V:
                    vertices: [[0, 0, 0, ""], [9, 0, 0, ""]]
                    lanes: [[0, 1, {graph_idx: [2, 0]}]]
                """));
        assertThat(graph.waypoints().stream().map(one -> one.position().toString()))
                .containsExactly("(5, -2)", "(5, 0)", "(0, 0)", "(5, 0)", "(0, 0)", "(9, 0)");
        assertThat(graph.waypoint("b").mergeRadius()).hasValue(0.5);
        assertThat(graph.lanes()).hasSize(4);
        assertThat(graph.warnings()).singleElement().asString().contains("graphs [0, 1]");
        assertThat(GraphAudit.of(graph, MergeSettings.defaults()).findings(Kind.NO_MEASUREMENT))
                .singleElement()
                .asString()
                .contains("'V'", "fiducials");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "[0, 0], [1, 0] | [0, 2] | graph.yaml:4: this refers to vertex 2",
                "[0, 0, {name: a}], [1, 0, {name: a}] | [0, 1] | graph.yaml:3: the waypoint name",
                "[0, 0], [1, 0] | [0, 1, {orientation_constraint: up}] | Write forward or backward",
                "[0, 0, {lift: a}], [1, 0, {lift: b}] | [0, 1] | joins the lifts",
                "[0, 0, {lift: a}], [1, 0, {lift: a}] | [0, 1] | allows 0.1 m",
                "[0, x] | [0, 0] | a finite number"
            })
    void refusesWhatOpenRmfRefuses(String vertices, String lanes, String message) {
        assertThatThrownBy(() -> graph(vertices, lanes))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aMisspeltLevelListsThoseThatExist() {
        assertThatThrownBy(() -> WAREHOUSE.level("l1")).hasMessageContaining("Did you mean 'L1'? The levels are 'L1'.");
    }

    @Test
    void settingsThatAreNeverRead() {
        FleetConfig fleet = fleet("""
                max_merge_lane_distance: 2
                rmf_fleet:
                  lane_merge_distance: 1
                  max_merge_waypont_distance: 1
                  emergency_distance: 3
                  strict_lanes: [[dock, packing], [dock, pick]]
                  transforms: {l1: {rotation: 1}}
                """);
        assertThat(fleet.settings(WAREHOUSE))
                .hasToString(MergeSettings.defaults().withStrictLanes(0).toString());
        GraphAudit audit = GraphAudit.of(WAREHOUSE, fleet);
        assertThat(audit.findings(Kind.UNREAD_SETTING).stream()
                        .map(one -> one.message().substring(0, 12)))
                .containsExactly("fleet.yaml:1", "fleet.yaml:3", "fleet.yaml:4", "fleet.yaml:6");
        assertThat(audit.findings(Kind.BAD_TRANSFORM)).hasSize(2);
    }

    @Test
    void referencePairsThatAreGoodBadOrMirrored() {
        List<Point> rmf = List.of(new Point(0, 0), new Point(9, 0), new Point(9, 5), new Point(2, 7), new Point(4, 3));
        List<Point> robot = new ArrayList<>(rmf.stream()
                .map(Similarity.planar(20, 1, new Point(3, 4))::apply)
                .toList());
        ReferenceFit good = ReferenceFit.of("L1", rmf, robot);
        assertThat(good.problem()).isEmpty();
        assertThat(good.residuals()).containsOnly(new double[] {0}, within(1e-9));
        ReferenceFit mirrored = ReferenceFit.of(
                "L1",
                rmf,
                robot.stream().map(point -> new Point(point.y(), point.x())).toList());
        assertThat(mirrored.isMirrored()).isTrue();
        assertThat(mirrored.badPair()).isEmpty();
        robot.set(1, robot.get(1).plus(new Point(20, 0)));
        assertThat(ReferenceFit.of("L1", rmf, robot).toString()).contains("number 2 is 1 m off");
    }

    @Test
    void theVerdictComesFirstThenProblemsThenNotes() {
        assertThat(audit("[0, 0, {merge_radius: 0.5}], [30, 0]", "[0, 1], [1, 0]")
                        .summary()
                        .fullText())
                .startsWith("graph.yaml has no problem at a lane distance of 0.3 m.")
                .containsSubsequence("At 2 waypoints", "waypoint 0 has", "merge_radius covers 0.5 m", "waypoint 1 has");
        GraphAudit tee = audit("[0, 0], [6, 0], [3, 0.02], [3, 4]", "[0, 1], [1, 0], [2, 3], [3, 2]");
        assertThat(tee.finding())
                .endsWith("2 problems at a lane distance of 0.3 m: a disconnected part, lanes that only look joined.");
        assertThat(tee.findings()).extracting(GraphFinding::isProblem).startsWith(true, true, false);
        assertThat(tee.problemSummary().toString())
                .contains("lane 0 (#0 → #1) and lane 2 (#2 → #3) come within 0.02 m");
        assertThat(audit("[0, 0], [0, 0]", "[0, 1]").toString()).contains("length zero. Merge its ends");
    }

    @Test
    void aSummaryListsThreeProblemsOfAKindAndCountsTheRest() {
        String six = "[0, 0], [1, 0], [2, 0], [3, 0], [4, 0], [5, 0]";
        assertThat(audit(six, "").problemSummary().toString()).hasLineCount(5);
        assertThat(audit(six + ", [6, 0], [7, 0]", "").problemSummary().toString())
                .hasLineCount(5)
                .contains("list 4 more. [disconnected]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            waypoint_merge_radius: 1     | 'waypoint_merge_radius'. Write 'max_merge_waypoint_distance' directly under
            lane_merge_distance: 1       | 'lane_merge_distance'. Write 'max_merge_lane_distance' directly under
            reference_coordinates: {}    | 'reference_coordinates' here. Write 'reference_coordinates' at the top
            transform: {L1: {scale: 2}}  | 'transform'. Write 'transforms' directly under
            """)
    void anUnreadSettingSaysWhatToWriteAndWhere(String setting, String advice) {
        assertThat(fleet("rmf_fleet: {" + setting + "}\nother: {transform: true}")
                        .warnings())
                .singleElement()
                .asString()
                .contains(advice);
    }

    @Test
    void twoReferencePairsSufficeUnlessTheyLieAtOnePlace() {
        List<Point> apart = List.of(new Point(0, 0), new Point(4, 0));
        List<Point> together = List.of(new Point(1, 1), new Point(1, 1));
        assertThat(ReferenceFit.of("L1", apart, apart).toString()).contains("two pairs, which always fit");
        assertThat(ReferenceFit.of("L1", together, together).toString()).contains("lie at one place");
    }

    @Test
    void aFileThatIsNoGraphOrAnIndexThatIsNoLaneIsRefused() {
        assertThatThrownBy(() -> NavGraph.read(Fixtures.data("warehouse_fleet.yaml")))
                .hasMessageContaining("this is a fleet config");
        assertThatThrownBy(() -> WAREHOUSE.lane(26)).hasMessageContaining("has no lane 26. It has 26 lanes");
    }
}
