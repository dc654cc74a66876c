package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** After the first update, only the cells round a change are worked out again. */
class PartialUpdateTest {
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
}
