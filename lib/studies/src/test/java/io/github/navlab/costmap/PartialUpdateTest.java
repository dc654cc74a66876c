package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** After the first update, only the cells round a change are worked out again. */
class PartialUpdateTest {
    private static final CostmapSettings ROWS =
            Robots.with(CostmapSettings.defaults(), "resolution=1 width=8 height=2");

    @Test
    void aMarkInTheMiddleOfAZoneLeavesTheRestAlone() {
        OccupancyMap floor = OccupancyMap.of(12, 10, 0.5, new Point(0, 0), (i, j) -> 0);
        OccupancyMap zone = OccupancyMap.of(12, 10, 0.5, new Point(0, 0), (i, j) -> j == 6 ? 50 : 0);
        CostmapSettings settings = Robots.withLidar(CostmapSettings.defaults().withLayer("map", LayerKind.STATIC))
                .with("lidar.scan.clearing", false)
                .with("lidar.footprint_clearing_enabled", false)
                .withLayer("inflation", LayerKind.INFLATION)
                .with("inflation.inflation_radius", 0.5)
                .with("inflation.custom_inscribed_radius", 0.5)
                .withFilter("zones", LayerKind.KEEPOUT);
        Costmap costmap = Costmap.of(settings, floor, Map.of("zones", zone));
        costmap.update(0, PlanarPose.ORIGIN);
        costmap.observe(
                "lidar",
                "scan",
                SensorCloud.of(1, new PlanarPose(2, 2, 0).toPose(), List.of(new Vector3(3.25, 2.75, 0.2))));
        costmap.update(1, PlanarPose.ORIGIN);
        for (int j = 0; j < 10; j++) {
            for (int i = 0; i < 12; i++) {
                int steps = Math.abs(i - 6) + Math.abs(j - 5);
                int expected = steps <= 1 ? CostGrid.LETHAL - steps : j == 6 ? 127 : 0;
                assertThat(costmap.costs().cost(i, j)).as("cell (%d, %d)", i, j).isEqualTo(expected);
            }
        }
    }

    @Test
    void marksStayWhereTheyAreWhenTheWindowRolls() {
        Costmap costmap = Costmap.of(Robots.LIDAR.with("resolution", 0.25).with("lidar.scan.clearing", false));
        costmap.observe("lidar", "scan", SensorCloud.of(0, Pose.IDENTITY, List.of(new Vector3(0.6, 0.9, 0.2))));
        costmap.update(0, PlanarPose.ORIGIN);
        costmap.observe("lidar", "scan", SensorCloud.of(1, Pose.IDENTITY, List.of()));
        costmap.update(1, new PlanarPose(-0.5, 1, 0));
        assertThat(costmap.costs().lethalCells()).containsExactly(new Point(0.625, 0.875));
    }

    @Test
    void aMarkAtTheEdgeIsNotInflatedIntoTheNextRow() {
        CostmapSettings settings = Robots.inflated(Robots.withLidar(ROWS)).with("inflation.inflation_radius", 1);
        // 252 / e^(3 · (1 − 0.5)) is 56.2.
        CostGrid costs = afterMarks(settings.with("inflation.custom_inscribed_radius", 0.5), 7.5);
        assertThat(IntStream.range(0, 8).map(i -> costs.cost(i, 1))).containsExactly(0, 56, 0, 0, 0, 0, 0, 56);
    }

    @Test
    void aLayerAfterTheInflationIsNeverInflated() {
        CostmapSettings settings = Robots.withLidar(Robots.inflated(ROWS))
                .with("inflation.inflation_radius", 3)
                .with("inflation.cost_scaling_factor", 0);
        CostGrid costs = afterMarks(settings, 2.5, 4.5);
        assertThat(IntStream.range(0, 8).map(i -> costs.cost(i, 0))).containsExactly(0, 254, 254, 0, 254, 0, 0, 0);
    }

    /** Marks the bottom row at x = 1.5 in one update, and at each of {@code later} in the next. */
    private static CostGrid afterMarks(CostmapSettings settings, double... later) {
        Costmap costmap =
                Costmap.of(Robots.with(settings, "lidar.scan.clearing=false lidar.scan.obstacle_max_range=9"));
        for (double[] marks : List.of(new double[] {1.5}, later)) {
            List<Vector3> points =
                    Arrays.stream(marks).mapToObj(x -> new Vector3(x, 0.5, 0.2)).toList();
            costmap.observe("lidar", "scan", SensorCloud.of(0, Pose.IDENTITY, points));
            costmap.update(0, PlanarPose.ORIGIN);
        }
        return costmap.costs();
    }
}
