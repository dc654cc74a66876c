package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StvlCellsTest {
    private static final CostmapSettings SETTINGS = CostmapSettings.defaults()
            .with("rolling_window", true)
            .with("resolution", 0.5)
            .with("width", 3)
            .with("height", 2)
            .withLayer("cam", LayerKind.STVL)
            .with("cam.voxel_size", 0.5)
            .with("cam.voxel_decay", 9)
            .with("cam.update_footprint_enabled", false)
            .with("cam.observation_sources", "depth")
            .with("cam.depth.clear_after_reading", true)
            .with("cam.depth.obstacle_range", 50);

    private static Costmap marked(CostmapSettings settings, List<Vector3> points) {
        Costmap costmap = Costmap.of(settings);
        costmap.observe(SensorCloud.of(0, Pose.IDENTITY, points));
        costmap.update(0, PlanarPose.ORIGIN);
        return costmap;
    }

    @Test
    void theVoxelFilterCountsPointsInEachVoxelWithinTheHeights() {
        CostmapSettings pairs = SETTINGS.with("cam.depth.filter", "voxel")
                .with("cam.depth.voxel_min_points", 2)
                .with("cam.depth.min_obstacle_height", 0.5)
                .with("cam.depth.max_obstacle_height", 0.75);
        Vector3 corner = new Vector3(1.1, 2.1, 0.5);
        assertThat(marked(pairs, List.of(corner, new Vector3(1.4, 2.4, 0.75))).voxels())
                .containsExactly(new Vector3(1.25, 2.25, 0.75));
        for (Vector3 apart :
                List.of(new Vector3(1.6, 2.1, 0.6), new Vector3(1.1, 2.6, 0.6), new Vector3(1.1, 2.1, 0.8))) {
            assertThat(marked(pairs, List.of(corner, apart)).voxels()).isEmpty();
        }
        assertThat(marked(pairs.with("cam.depth.max_obstacle_height", 3), List.of(corner, new Vector3(1.1, 2.1, 1.1)))
                        .voxels())
                .isEmpty();
    }

    /** A carpet of 400 columns, far more than the window's 24 cells, with every third one missing. */
    @Test
    void aWindowThatRollsOverOldMarksShowsThemAll() {
        List<Vector3> carpet = IntStream.range(0, 400)
                .filter(n -> n % 3 != 0)
                .mapToObj(n -> new Vector3(n % 20 * 0.5 + 0.25, Math.floor(n / 20.0) * 0.5 + 0.25, 1))
                .toList();
        Costmap costmap = marked(SETTINGS, carpet);
        costmap.update(1, PlanarPose.ORIGIN);
        costmap.update(2, new PlanarPose(6.5, 4, 0));
        assertThat(costmap.costs().lethalCells())
                .hasSize(16)
                .isEqualTo(carpet.stream()
                        .map(Vector3::xy)
                        .filter(p -> Math.abs(p.x() - 6.5) < 1.5 && Math.abs(p.y() - 4) < 1)
                        .toList());
    }

    @ParameterizedTest
    @CsvSource({"1, 0.25, 0", "1, 0.5, 1", "3, 4, 1", "1, 4.25, 0", "3.25, 4, 0"})
    void heightsAndRangeIncludeTheirEnds(double x, double z, int voxels) {
        CostmapSettings band = Robots.with(
                SETTINGS,
                "cam.depth.min_obstacle_height=0.5 cam.depth.max_obstacle_height=4 cam.depth.obstacle_range=5");
        assertThat(marked(band, List.of(new Vector3(x, 0, z))).voxels()).hasSize(voxels);
    }

    /** Half-metre voxels reach 2²² m across and 2¹⁴ m up. */
    @ParameterizedTest
    @CsvSource({"5e6, 0", "0, 2e4"})
    void aPointBeyondTheLastVoxelIsRefusedUnlessOutOfRange(double x, double z) {
        List<Vector3> stray = List.of(new Vector3(x, 0, z));
        assertThat(marked(SETTINGS, stray).voxels()).isEmpty();
        assertThatThrownBy(() -> marked(SETTINGS.with("cam.depth.obstacle_range", 1e7), stray))
                .hasMessageContainingAll("only 41943", "16384 m from the floor");
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1000, 1.7e9})
    void decayDoesNotDependOnWhereTheClockStarts(double start) {
        Costmap costmap = Costmap.of(SETTINGS);
        costmap.observe(SensorCloud.of(start, Pose.IDENTITY, List.of(new Vector3(1, 0, 1))));
        for (double age : new double[] {0, 9, 9.25}) {
            costmap.update(start + age, PlanarPose.ORIGIN);
            assertThat(costmap.voxels()).hasSize(age <= 9 ? 1 : 0);
        }
    }

    @ParameterizedTest
    @CsvSource({"0.4, 1, 0.1, true", "0.4, 1, 0.3, false", "6.26, -1, 0, false", "6.28, -1, 0, true"})
    void aLidarsFrustumIsASectorUnlessNearlyAFullCircle(double angle, double x, double y, boolean inside) {
        CostmapSettings lidar = SETTINGS.with("cam.depth.model_type", 1).with("cam.depth.horizontal_fov_angle", angle);
        assertThat(StvlDecay.frustum(lidar.block("cam.depth"), Pose.IDENTITY).holds(new Vector3(x, y, 0)))
                .isEqualTo(inside);
    }
}
