package io.github.navlab.lanes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What loading a building adds to the lanes that were drawn. */
class LiftsAndDocksTest {
    @TempDir
    Path folder;

    private NavGraph read(String text) {
        return NavGraph.read(Fixtures.write(folder, "site.building.yaml", text));
    }

    private static List<String> lanes(NavGraph graph) {
        return graph.lanes().stream()
                .map(lane -> lane.entry().index() + ">" + lane.exit().index())
                .toList();
    }

    /** The cabin is turned, so with its margin it reaches 0.55 m along x and 1.05 m along y. */
    private NavGraph tower(double x, double y) {
        return read("""
                coordinate_system: cartesian_meters
                levels:
                  A: {elevation: -4, vertices: [[0, 0, 0, ""], [10, 3, 0, ""]], lanes: [[0, 1, {}]]}
                  B: {elevation: 0, vertices: [[0, 0, 0, ""], [10.48, 2.96, 0, ""]], lanes: [[0, 1, {}]]}
                  C: {elevation: 4, vertices: [[0, 0, 0, ""], [%s, %s, 0, ""]], lanes: [[0, 1, {}]]}
                  D: {elevation: 8, vertices: [[0, 0, 0, ""], [10, 3, 0, ""]], lanes: [[0, 1, {}]]}
                lifts:
                  up: {x: 10, y: 2, yaw: 1.5707963, width: 2, depth: 1, lowest_floor: B, highest_floor: C, level_doors: {B: [d]}}
                """.formatted(x, y));
    }

    @Test
    void aLiftChainsTheFloorsThatItServesAtTheirMeanPlace() {
        NavGraph graph = tower(10.52, 3.04);
        assertThat(lanes(graph)).containsExactly("0>1", "2>3", "4>5", "6>7", "3>5", "5>3");
        assertThat(graph.lane(4).entry().position().distanceTo(new Point(10.5, 3)))
                .isLessThan(1e-12);
        assertThat(GraphAudit.of(graph, MergeSettings.defaults()).findings(GraphFinding.Kind.ZERO_LENGTH_LANE))
                .hasSize(2)
                .noneMatch(GraphFinding::isProblem);
        assertThat(tower(10.56, 3).lanes()).hasSize(4);
        assertThat(tower(10.5, 3.06).lanes()).hasSize(4);
    }

    @ParameterizedTest
    @CsvSource({"2, 0>2 2>1 1>0", "6, 0>1 1>0"})
    void aLaneThroughADoorToADockIsSplit(int door, String lanes) {
        NavGraph graph = read("""
                coordinate_system: cartesian_meters
                levels:
                  A:
                    vertices: [[0, 0, 0, ""], [4, 0, 0, "", {dock_name: [1, bay]}], [%s, -1, 0, ""], [%s, 1, 0, ""]]
                    doors: [[2, 3, {name: [1, gate]}]]
                    lanes: [[0, 1, {bidirectional: [4, true]}]]
                """.formatted(door, door));
        assertThat(lanes(graph)).containsExactly(lanes.split(" ", -1));
        assertThat(GraphAudit.of(graph, MergeSettings.defaults()).findings(GraphFinding.Kind.ZERO_LENGTH_LANE))
                .noneMatch(GraphFinding::isProblem);
    }

    /** The upper drawing is twice as large and turned by a right angle; its second vertex lies over (100, 40). */
    @Test
    void threeFiducialsAlignALevel() {
        NavGraph graph = read("""
                levels:
                  G:
                    vertices: [[0, 0, 0, ""], [100, 0, 0, ""]]
                    measurements: [[0, 1, {distance: [3, 5]}]]
                    fiducials: [[0, 0, p], [100, 0, q], [0, 40, r]]
                  U:
                    vertices: [[10, 10, 0, ""], [-70, 210, 0, far]]
                    fiducials: [[10, 10, p], [10, 210, q], [-70, 10, r]]
                    lanes: [[0, 1, {}]]
                """);
        assertThat(graph.waypoint("far").position().distanceTo(new Point(5, -2)))
                .isLessThan(1e-12);
    }

    @Test
    void aLiftsStopsMayLieATenthOfAMetreApart() {
        NavGraph graph = read("""
                levels:
                  A: {vertices: [[0, 0, {lift: up}], [0, 0]], lanes: [[1, 0, {dock_name: cabin}]]}
                  B: {vertices: [[0.1, 0, {lift: up}]], lanes: []}
                """);
        assertThat(graph.waypoints())
                .extracting(one -> one.lift().orElse("none"))
                .containsExactly("up", "none", "none", "up");
        assertThat(GraphAudit.of(graph, MergeSettings.defaults()).findings(GraphFinding.Kind.ZERO_LENGTH_LANE))
                .extracting(note -> note.message().replaceAll(".* makes it ", ""))
                .containsExactly("for a dock.", "for a lift.", "for a lift.");
    }

    @Test
    void theGeneratorDropsGraphNine() {
        Path file = Fixtures.write(folder, "nine.building.yaml", """
                levels: {G: {vertices: [[0, 0, 0, ""], [9, 0, 0, ""]], lanes: [[0, 1, {graph_idx: [2, 8]}], [1, 0, {graph_idx: [2, 9]}]]}}
                """);
        assertThat(NavGraph.read(file).warnings()).singleElement().asString().contains("outside 0 to 8");
        assertThatThrownBy(() -> NavGraph.read(file, 9)).hasMessageContaining("Choose one of [8]");
    }

    @ParameterizedTest
    @CsvSource({"0, 9, 9, :3: this measurement", "5, 0, 9, :4: two fiducials", "5, 9, 0, :5: two fiducials"})
    void whatGivesNoScaleIsRefusedOnItsLine(int metres, int reference, int upper, String message) {
        assertThatThrownBy(() -> read("""
                levels:
                  G: {vertices: [[0, 0, 0, ""], [9, 0, 0, ""]], lanes: [[0, 1, {}]],
                      measurements: [[0, 1, {distance: [3, %s]}]],
                      fiducials: [[0, 0, p], [%s, 0, q]]}
                  U: {fiducials: [[0, 0, p], [%s, 0, q]]}
                """.formatted(metres, reference, upper))).hasMessageContaining(message);
    }
}
