package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.Nav2Release;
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
    @CsvSource({"OBSTACLE, true, 0", "OBSTACLE, false, 2", "VOXEL, true, 2"})
    void anOverdueMarkingSourceStopsAllClearingInAnObstacleLayer(LayerKind kind, boolean marks, int freed) {
        Costmap costmap = Costmap.of(settings(kind)
                .with("rays.observation_sources", "scan silent")
                .with("rays.scan.clearing", true)
                .with("rays.scan.marking", false)
                .with("rays.silent.marking", marks)
                .with("rays.silent.expected_update_rate", 0.5));
        costmap.update(0, PlanarPose.ORIGIN);
        Vector3 end = SENSOR.plus(new Vector3(kind == LayerKind.VOXEL ? 3 : 1, 0, 0));
        costmap.observe("rays", "scan", SensorCloud.of(0.6, new Pose(Rotation.IDENTITY, SENSOR), List.of(end)));
        costmap.update(0.6, PlanarPose.ORIGIN);
        assertThat(costmap.costs().count(CostGrid.FREE)).isEqualTo(freed);
    }

    @ParameterizedTest
    @CsvSource({
        // In 3-D, this point is out of range.
        "OBSTACLE, 1, 2.4, 1.9, KILTED, 0",
        "OBSTACLE, 1, 2.4, 1.9, JAZZY, 1",
        // This one is out of range in metres, but not in whole cells.
        "OBSTACLE, 1, 3.2, 0, HUMBLE, 1",
        "OBSTACLE, 1, 3.2, 0, JAZZY, 0",
        "OBSTACLE, 3, 2, 0, HUMBLE, 0",
        "OBSTACLE, 3, 2, 0, JAZZY, 1",
        "VOXEL, 2, 2, 0, HUMBLE, 0",
        // Below the layer's own min_obstacle_height.
        "VOXEL, 1, 2, -1.5, HUMBLE, 1",
        "VOXEL, 1, 2, -1.5, JAZZY, 0"
    })
    void releasesMarkDifferently(LayerKind kind, int method, double dx, double dz, Nav2Release release, int lethal) {
        CostmapSettings settings = settings(kind)
                .with("track_unknown_space", false)
                .with("rays.max_obstacle_height", 9)
                .with("rays.combination_method", method)
                .withRelease(release);
        assertThat(after(settings, dx, 0, dz).costs().count(CostGrid.LETHAL)).isEqualTo(lethal);
    }

    @ParameterizedTest
    @CsvSource({"JAZZY, 0, 0", "KILTED, 254, 0", "LYRICAL, 254, 253"})
    void releasesDifferInTheStaticLayer(Nav2Release release, int whereTheRobotStood, int ofOccupancy99) {
        CostmapSettings settings = CostmapSettings.defaults()
                .withLayer("map", LayerKind.STATIC)
                .with("map.footprint_clearing_enabled", true)
                .withRelease(release);
        Costmap costmap = Costmap.of(settings, OccupancyMap.of(5, 1, 1, new Point(0, 0), (i, j) -> i == 4 ? 99 : 100));
        costmap.update(0, new PlanarPose(0.5, 0.5, 0));
        costmap.update(1, new PlanarPose(2.5, 0.5, 0));
        assertThat(costmap.costs().cost(0, 0)).isEqualTo(whereTheRobotStood);
        assertThat(costmap.costs().cost(4, 0)).isEqualTo(ofOccupancy99);
    }

    @ParameterizedTest
    @CsvSource({"JAZZY, 6", "KILTED, 5"})
    void releasesCentreARollingWindowDifferently(Nav2Release release, double originX) {
        Costmap costmap = Costmap.of(
                settings(LayerKind.OBSTACLE).with("rolling_window", true).withRelease(release));
        costmap.update(0, new PlanarPose(10.4, 0, 0));
        assertThat(costmap.costs().origin().x()).isEqualTo(originX);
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

    /** The sensor stands in cell (0, 0), then on the voxels' floor, then on their top; last, a ray ends in (0, 0). */
    @ParameterizedTest
    @CsvSource({
        "OBSTACLE, origin_x=2 origin_y=4, 20, 0, 9",
        "VOXEL, origin_x=2 origin_y=4, 20, 0, 9",
        "VOXEL, rays.origin_z=1.125, 20, 0, 5",
        "VOXEL, rays.origin_z=0.125, 20, -1, 0",
        "OBSTACLE, origin_y=4, -20, 0, 5",
        "VOXEL, origin_y=4, -20, 0, 5"
    })
    void theGridIncludesItsLowerEdgesButNotItsTop(LayerKind kind, String changes, double dx, double dz, int cells) {
        CostmapSettings settings = Robots.with(settings(kind), "rays.scan.clearing=true " + changes);
        assertThat(after(settings, dx, 0, dz).costs().count(CostGrid.FREE)).isEqualTo(cells);
    }

    @Test
    void theFirstCellIsMarkedAndTheLastRowCleared() {
        for (LayerKind kind : List.of(LayerKind.OBSTACLE, LayerKind.VOXEL)) {
            CostGrid corner = after(Robots.with(settings(kind), "origin_x=0 origin_y=4"), -2, 0, 0)
                    .costs();
            assertThat(corner.cost(0, 0)).isEqualTo(CostGrid.LETHAL);
            CostGrid fine = after(Robots.with(settings(kind), "resolution=0.5 rays.scan.clearing=true"), 0, 20, 0)
                    .costs();
            assertThat(fine.cost(9, 13)).isZero();
        }
    }

    @Test
    void aTriangularFootprintFreesTheCellsUnderIt() {
        CostmapSettings settings =
                Robots.with(settings(LayerKind.OBSTACLE), "origin_x=-0.5 origin_y=-0.5 footprint=[[0,0],[2,0],[0,2]]");
        assertThat(settings.footprint()).hasSize(3);
        assertThat(settings.withDefault("footprint").footprint()).hasSize(16);
        assertThat(after(settings, 20, 0, 0).costs().count(CostGrid.FREE)).isZero();
        CostGrid freed = after(settings.with("rays.footprint_clearing_enabled", true), 20, 0, 0)
                .costs();
        assertThat(freed.count(CostGrid.FREE)).isEqualTo(3 + 2 + 1);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "-0.25, 1"})
    void aRayErasesOnlyTheLevelThatItCrosses(double dz, int left) {
        Costmap costmap = after(settings(LayerKind.VOXEL).with("rays.scan.clearing", true), 2, 0, dz);
        castEast(costmap, PlanarPose.ORIGIN);
        assertThat(costmap.voxels()).hasSize(left);
        assertThat(costmap.costs().count(CostGrid.LETHAL)).isEqualTo(left);
    }

    /** The ray leaves three of the four levels unknown, and two in the column whose bottom voxel is marked. */
    @ParameterizedTest
    @CsvSource({"3, 0, 0", "2, 0, 255", "1, 255, 255"})
    void aColumnWithTooManyUnknownVoxelsStaysUnknown(int threshold, int marked, int crossed) {
        CostmapSettings settings = Robots.with(
                settings(LayerKind.VOXEL),
                "rays.scan.clearing=true rays.mark_threshold=1 rays.unknown_threshold=" + threshold);
        Costmap costmap = after(settings, 1, 0, -0.5);
        castEast(costmap, PlanarPose.ORIGIN);
        assertThat(List.of(costmap.costs().cost(5, 3), costmap.costs().cost(6, 3)))
                .containsExactly(marked, crossed);
    }

    @Test
    void voxelsStayWhereTheyAreWhenTheWindowRolls() {
        Costmap costmap =
                after(Robots.with(settings(LayerKind.VOXEL), "rolling_window=true origin_x=-4 origin_y=-3"), -1, -2, 0);
        castEast(costmap, new PlanarPose(2.5, 1.5, 0));
        assertThat(costmap.costs().origin()).isEqualTo(new Point(-2, -2));
        assertThat(costmap.voxels()).containsExactly(new Vector3(1.5, 2.5, 1.125));
    }

    private static void castEast(Costmap costmap, PlanarPose robot) {
        List<Vector3> far = List.of(SENSOR.plus(new Vector3(20, 0, 0)));
        costmap.observe("rays", "scan", SensorCloud.of(1, new Pose(Rotation.IDENTITY, SENSOR), far));
        costmap.update(1, robot);
    }
}
