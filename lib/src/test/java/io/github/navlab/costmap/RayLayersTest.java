package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One point at a time on an unknown grid of 9 by 7 one-metre cells, seen from 1.125 m over the middle of cell (4, 3). */
class RayLayersTest {
    private static final Vector3 SENSOR = new Vector3(2.5, 4.5, 1.125);

    private static CostmapSettings settings(LayerKind kind) {
        CostmapSettings settings = CostmapSettings.defaults()
                .with("resolution", 1)
                .with("width", 9)
                .with("height", 7)
                .with("origin_x", -2)
                .with("origin_y", 1)
                .with("track_unknown_space", true)
                .withLayer("rays", kind)
                .with("rays.footprint_clearing_enabled", false)
                .with("rays.observation_sources", "scan")
                .with("rays.scan.min_obstacle_height", -50)
                .with("rays.scan.max_obstacle_height", 50)
                .with("rays.scan.obstacle_min_range", 1)
                .with("rays.scan.obstacle_max_range", 3)
                .with("rays.scan.raytrace_max_range", 50);
        return kind == LayerKind.VOXEL
                ? settings.with("rays.origin_z", 0.5)
                        .with("rays.z_resolution", 0.25)
                        .with("rays.z_voxels", 4)
                : settings;
    }

    private static Costmap after(CostmapSettings settings, double dx, double dy, double dz) {
        Costmap costmap = Costmap.of(settings);
        costmap.observe(
                "rays",
                "scan",
                SensorCloud.of(0, new Pose(Rotation.IDENTITY, SENSOR), List.of(SENSOR.plus(new Vector3(dx, dy, dz)))));
        costmap.update(0, PlanarPose.ORIGIN);
        return costmap;
    }

    @ParameterizedTest
    @CsvSource({"-20, 10, 0, 5, 5", "20, 10, 8, 5, 5", "10, -20, 6, 0, 4", "-10, 20, 2, 6, 4"})
    void aRayThatLeavesTheGridClearsToItsEdge(double dx, double dy, int i, int j, int cells) {
        for (LayerKind kind : List.of(LayerKind.OBSTACLE, LayerKind.VOXEL)) {
            CostGrid costs = after(settings(kind).with("rays.scan.clearing", true), dx, dy, 0)
                    .costs();
            assertThat(costs.cost(i, j)).as("%s", kind).isZero();
            assertThat(costs.count(CostGrid.FREE)).as("%s", kind).isEqualTo(cells);
        }
    }

    /** The grid's top is 0.375 m above the sensor, and its floor 0.625 m below. */
    @ParameterizedTest
    @CsvSource({"4, 0, 3", "20, 8, 2", "20, 4, 3", "20, -10, 2", "20, -4, 4"})
    void aVoxelRayStopsTwoCellsShortOrAtTheTopOrFloor(double dx, double dz, int cells) {
        CostGrid costs = after(settings(LayerKind.VOXEL).with("rays.scan.clearing", true), dx, 0, dz)
                .costs();
        assertThat(costs.count(CostGrid.FREE)).isEqualTo(cells);
        assertThat(costs.cost(3 + cells, 3)).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "0.75, 0, 0, 0, 0",
        "1, 0, 0, 1, 1",
        "2, -2, 0, 1, 1",
        "-2.5, 2, 0, 0, 0",
        "3.25, 0, 0, 0, 0",
        // The VoxelLayer measures in space, and leaves out the maximum itself.
        "0, -3, 0, 1, 0",
        "2.9, 0, -0.875, 1, 0"
    })
    void onlyPointsWithinRangeAreMarked(double dx, double dy, double dz, int flat, int voxel) {
        assertThat(after(settings(LayerKind.OBSTACLE), dx, dy, dz).costs().count(CostGrid.LETHAL))
                .isEqualTo(flat);
        assertThat(after(settings(LayerKind.VOXEL), dx, dy, dz).costs().count(CostGrid.LETHAL))
                .isEqualTo(voxel);
    }

    @ParameterizedTest
    @CsvSource({"-0.25, 0", "-0.125, 1", "0.125, 1", "0.25, 0"})
    void heightLimitsIncludeTheirEnds(double dz, int marks) {
        for (LayerKind kind : List.of(LayerKind.OBSTACLE, LayerKind.VOXEL)) {
            for (String owner : List.of("rays.", "rays.scan.")) {
                CostmapSettings band =
                        settings(kind).with(owner + "min_obstacle_height", 1).with(owner + "max_obstacle_height", 1.25);
                assertThat(after(band, 2, 0, dz).costs().count(CostGrid.LETHAL))
                        .as("%s %s", kind, owner)
                        .isEqualTo(marks);
            }
        }
    }

    @Test
    void lowPointsTakeTheBottomVoxelAndHighOnesNone() {
        CostmapSettings settings = settings(LayerKind.VOXEL);
        assertThat(after(settings, 2, 1, -1).voxels()).containsExactly(new Vector3(4.5, 5.5, 0.625));
        assertThat(after(settings, 2, 1, 0.3).voxels()).containsExactly(new Vector3(4.5, 5.5, 1.375));
        assertThat(after(settings, 2, 1, 0.375).voxels()).isEmpty();
    }
}
