package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The static layer, the filters, the ways of combining, and the settings. */
class CostmapTest {
    private static final CostmapSettings MAPPED = CostmapSettings.defaults().withLayer("map", LayerKind.STATIC);

    /** One row of one-metre cells. */
    private static OccupancyMap strip(int... occupancies) {
        return OccupancyMap.of(occupancies.length, 1, 1, new Point(0, 0), (i, j) -> occupancies[i]);
    }

    private static int[] row(Costmap costmap, double robotX) {
        costmap.update(0, new PlanarPose(robotX, 0.5, 0));
        CostGrid costs = costmap.costs();
        return IntStream.range(0, costs.width()).map(i -> costs.cost(i, 0)).toArray();
    }

    @Test
    void theStaticLayerTurnsOccupancyIntoCost() {
        OccupancyMap map = strip(-1, 0, 50, 99, 100);
        assertThat(row(Costmap.of(MAPPED, map), 0)).containsExactly(0, 0, 0, 253, 254);
        CostmapSettings graded = MAPPED.with("track_unknown_space", true).with("trinary_costmap", false);
        assertThat(row(Costmap.of(graded, map), 0)).containsExactly(255, 0, 127, 253, 254);
        assertThat(row(Costmap.of(MAPPED.with("lethal_cost_threshold", 50), map), 0))
                .containsExactly(0, 0, 254, 254, 254);
        Costmap rolling = Costmap.of(
                MAPPED.with("rolling_window", true)
                        .with("resolution", 1)
                        .with("width", 2)
                        .with("height", 1),
                map);
        assertThat(row(rolling, 4)).containsExactly(253, 254);
        assertThat(row(rolling, 5)).containsExactly(254, 0);
        assertThat(row(rolling, 4)).containsExactly(253, 254);
    }

    @Test
    void aMapListedLastOverwritesUnlessItTakesTheMaximum() {
        CostmapSettings late = Robots.withLidar(CostmapSettings.defaults()).withLayer("map", LayerKind.STATIC);
        assertThat(marked(late, strip(0, 0, 100))).containsExactly(0, 0, 254);
        assertThat(marked(late.with("use_maximum", true), strip(0, 0, 100))).containsExactly(0, 254, 254);
    }

    @Test
    void methodTwoLeavesUnknownCellsAlone() {
        CostmapSettings settings = Robots.withLidar(MAPPED.with("track_unknown_space", true));
        assertThat(marked(settings, strip(100, -1, -1))).containsExactly(254, 254, 255);
        assertThat(marked(settings.with("lidar.combination_method", 2), strip(0, -1, -1)))
                .containsExactly(0, 255, 255);
        assertThat(marked(settings.with("lidar.combination_method", 0), strip(100, 0, 100)))
                .containsExactly(0, 254, 254);
    }

    private static int[] marked(CostmapSettings settings, OccupancyMap map) {
        Costmap costmap = Costmap.of(settings, map);
        Pose sensor = new PlanarPose(0.5, 0.5, 0).toPose();
        costmap.observe("lidar", "scan", SensorCloud.of(0, sensor, List.of(new Vector3(1.5, 0.5, 0.2))));
        return row(costmap, 0.5);
    }

    @Test
    void keepOutZonesAreInflatedOnlyAsALayer() {
        OccupancyMap free = strip(0, 0, 0, 0, 0, 0, 0);
        CostmapSettings filter = Robots.inflated(MAPPED).withFilter("zones", LayerKind.KEEPOUT);
        Map<String, OccupancyMap> masks = Map.of("zones", strip(-1, 1, 10, 50, 99, 0, 100));
        assertThat(row(Costmap.of(filter, free, masks), 0)).containsExactly(0, 3, 25, 127, 251, 0, 254);
        assertThat(row(Costmap.of(Robots.inflated(MAPPED.withLayer("zones", LayerKind.KEEPOUT)), free, masks), 0)[5])
                .isPositive();
        Costmap lenient = Costmap.of(filter.with("zones.override_lethal_cost", true), free, masks);
        assertThat(row(lenient, 6.5)).endsWith(0, 252);
        assertThat(row(lenient, 5.5)).endsWith(0, 254);
    }

    @Test
    void aSpeedLimitHoldsOverUnknownMask() {
        CostmapSettings percent = MAPPED.withFilter("slow", LayerKind.SPEED);
        Map<String, OccupancyMap> masks = Map.of("slow", strip(0, 25, 60, -1, 100));
        Costmap costmap = Costmap.of(percent, strip(0, 0, 0, 0, 0), masks);
        assertThat(IntStream.range(0, 5).mapToObj(i -> {
                    assertThat(row(costmap, i + 0.5)).containsOnly(0);
                    return costmap.allowedSpeed(2);
                }))
                .containsExactly(2.0, 1.5, 0.8, 0.8, 2.0);
        Costmap absolute = Costmap.of(
                percent.with("slow.type", 2).with("slow.base", 0).with("slow.multiplier", 0.02), strip(0), masks);
        absolute.update(0, new PlanarPose(1.5, 0.5, 0));
        assertThat(absolute.allowedSpeed(2)).isEqualTo(0.5);
    }

    @Test
    void namesWhatItDoesNotSimulate() {
        CostmapSettings settings = MAPPED.withLayer("sonar", LayerKind.ofPlugin("nav2_costmap_2d::RangeSensorLayer"));
        assertThat(Costmap.of(settings).warnings())
                .containsExactly(
                        "'map' is not simulated: it was given no map.",
                        "'sonar' is not simulated: navlab has no model of its class.");
    }

    @Test
    void aSnapshotOutlivesAClear() {
        Costmap costmap = Costmap.of(MAPPED, strip(100));
        costmap.update(1, PlanarPose.ORIGIN);
        CostGrid before = costmap.costs();
        costmap.clear();
        assertThat(before.cost(0, 0)).isEqualTo(254);
        assertThat(costmap.cost(new Point(0.5, 0.5))).isZero();
        costmap.update(2, PlanarPose.ORIGIN);
        assertThat(costmap.costs().lethalCells()).containsExactly(new Point(0.5, 0.5));
        assertThatThrownBy(() -> costmap.update(1, PlanarPose.ORIGIN)).hasMessageContaining("run forward");
    }

    @Test
    void settingsKnowTheirKeysTypesAndDefaults() {
        CostmapSettings settings = Robots.STVL;
        assertThat(settings.get("cam.voxel_decay")).isEqualTo(5.0);
        assertThat(settings.isDefault("cam.voxel_decay")).isFalse();
        assertThat(settings.isDefault("cam.decay_model")).isTrue();
        assertThat(settings.with("track_unknown_space", true).flag("cam.track_unknown_space"))
                .isTrue();
        assertThat(settings.without("cam").keys())
                .isEqualTo(CostmapSettings.defaults().keys());
        assertThatThrownBy(() -> settings.with("voxel_decay", 1))
                .hasMessageContaining("Did you mean 'cam.voxel_decay'");
        assertThatThrownBy(() -> settings.with("width", 2.5)).hasMessageContaining("a whole number");
        assertThatThrownBy(() -> settings.with("cam.enabled", "true")).hasMessageContaining("true or false");
        assertThatThrownBy(() -> Costmap.of(settings.with("cam.depth.data_type", "Pointcloud2")))
                .hasMessageContaining("Did you mean 'PointCloud2'");
    }

    @Test
    void softeningAZoneLeavesAWallInItLethal() {
        CostmapSettings lenient =
                MAPPED.withFilter("zones", LayerKind.KEEPOUT).with("zones.override_lethal_cost", true);
        Costmap costmap = Costmap.of(lenient, strip(0, 100, 0), Map.of("zones", strip(100, 100, 0)));
        assertThat(row(costmap, 0.5)).containsExactly(252, 254, 0);
    }

    @Test
    void softeningReachesEveryUnknownCellUnderTheMask() {
        CostmapSettings lenient = Robots.with(
                MAPPED.withFilter("zones", LayerKind.KEEPOUT),
                "track_unknown_space=true zones.override_lethal_cost=true");
        Costmap costmap = Costmap.of(lenient, strip(0, -1, -1), Map.of("zones", strip(100, 0, -1)));
        assertThat(row(costmap, 1.5)).containsExactly(254, 0, 255);
        assertThat(row(costmap, 0.5)).containsExactly(252, 252, 255);
    }

    @Test
    void inflationFromAPointRobotFallsExponentiallyHoweverFar() {
        CostmapSettings settings = Robots.with(
                Robots.inflated(MAPPED),
                "inflation.custom_inscribed_radius=0 inflation.inflation_radius=600 inflation.cost_scaling_factor=0.005");
        int[] wall = IntStream.range(0, 600).map(i -> i == 0 ? 100 : 0).toArray();
        assertThat(row(Costmap.of(settings, strip(wall)), 0))
                .isEqualTo(IntStream.range(0, 600)
                        .map(i -> i == 0 ? 254 : (int) (252 * Math.exp(-0.005 * i)))
                        .toArray());
    }

    @Test
    void aSearchForLethalCellsIncludesItsEdgesAndStopsAtTheGrids() {
        Costmap costmap = Costmap.of(MAPPED, OccupancyMap.of(2, 2, 1, new Point(0, 0), (i, j) -> i < j ? 100 : 0));
        costmap.update(0, PlanarPose.ORIGIN);
        assertThat(costmap.hasLethalCell(new Point(-9, -9), new Point(0.5, 1.5)))
                .isTrue();
        assertThat(costmap.hasLethalCell(new Point(1.5, 0.5), new Point(9, 9))).isFalse();
    }

    @Test
    void aDefaultsSpellingGivesItsType() {
        assertThat(Defaults.table("a=true b=false c=-15 d=-1.0 e= f=map g=PointCloud2")
                        .values())
                .containsExactly(true, false, -15, -1.0, "", "map", "PointCloud2");
    }

    @Test
    void onlyARayLayersTopicDefaultsToItsSourcesName() {
        CostmapSettings both = Robots.withStvl(Robots.withLidar(MAPPED));
        assertThat(both.text("lidar.scan.topic")).isEqualTo("scan");
        assertThat(both.text("cam.depth.topic")).isEmpty();
    }

    @Test
    void layersAndSourcesCountTowardsOneLimit() {
        String names = IntStream.range(0, 200).mapToObj(n -> "s" + n).collect(Collectors.joining(" "));
        assertThatThrownBy(() -> Robots.STVL.with("cam.observation_sources", names))
                .hasMessageStartingWith("201 layers and sources");
    }
}
