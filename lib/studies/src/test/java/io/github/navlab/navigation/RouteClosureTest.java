package io.github.navlab.navigation;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.Scene;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.maps.SampleMaps;
import io.github.navlab.nav2.Nav2Parameters;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RouteClosureTest {
    private static final CostmapSettings GLOBAL = global(LayerKind.OBSTACLE);
    private static final Point WEST = new Point(1, 2);
    private static final Point EAST = new Point(7, 2);

    /** The inscribed radius of 0.304 m bars six cells beside each wall, and the error must cover the rest. */
    @ParameterizedTest
    @CsvSource({"0.7, 0.1", "0.8, 0.2", "1.0, 0.4", "1.5, 0.9"})
    void aCorridorClosesAtItsWidthLessTheRobots(double width, double error) {
        RouteClosure closure = RouteClosure.of(corridor(width), GLOBAL, WEST, EAST);
        assertThat(closure.error().orElseThrow()).isCloseTo(error, within(1e-9));
        assertThat(closure.offset().orElseThrow().x()).isZero();
        assertThat(closure.place().orElseThrow().x()).isCloseTo(3, within(0.2));
        assertThat(closure.detour()).isEmpty();
        assertThat(closure.warnings()).isEmpty();
        assertThat(closure.replan(error).isFound()).isFalse();
        assertThat(closure.replan(error - 0.05).isFound()).isTrue();
    }

    @Test
    void aRobotThatDrivesUpScanByScanMeetsTheSameClosure() {
        OccupancyMap map = corridor(0.7);
        Point offset = RouteClosure.of(map, GLOBAL, WEST, EAST).offset().orElseThrow();
        assertThat(staysOpen(map, offset)).isFalse();
        assertThat(staysOpen(map, offset.times(0.5))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {20, 45, 90, 135})
    void theAnswerHoldsWhenTheCorridorIsTurned(int degrees) {
        PlanarPose turn = new PlanarPose(0, 0, Math.toRadians(degrees));
        OccupancyMap floor = OccupancyMap.free(new Point(-4, -4), new Point(4, 4), 0.05);
        OccupancyMap map = floor.withCells((i, j) -> {
            Point along = turn.inverse().apply(floor.centre(i, j));
            return Math.abs(along.x()) < 1 && Math.abs(along.y()) > 0.5 ? OCCUPIED : FREE;
        });
        RouteClosure closure = RouteClosure.of(map, GLOBAL, turn.apply(new Point(-3, 0)), turn.apply(new Point(3, 0)));
        assertThat(closure.error().orElseThrow()).isCloseTo(0.4, within(0.06));
    }

    @Test
    void tenCentimetresCloseAPinchedAisleAndForceADetour() {
        RouteClosure closure = RouteClosure.of(
                SampleMaps.warehouse().withBox(new Point(8, 5.2), new Point(10, 5.5), OCCUPIED),
                GLOBAL,
                new Point(2.5, 1.5),
                new Point(12, 5));
        assertThat(closure.place().orElseThrow().distanceTo(new Point(8, 4.85))).isLessThan(0.2);
        assertThat(closure.error().orElseThrow()).isCloseTo(0.1, within(1e-9));
        assertThat(closure.detour().orElseThrow().length())
                .isGreaterThan(closure.legs().get(0).length() + 1);
        assertThat(closure.toString()).contains("detour of 27.1 m");
    }

    @Test
    void theNarrowestOfSeveralLegsDecides() {
        OccupancyMap map = corridor(1.2).withBox(new Point(4.5, 2.25), new Point(5, 3), OCCUPIED);
        RouteClosure closure = RouteClosure.of(map, GLOBAL, WEST, new Point(3.5, 2), EAST);
        assertThat(closure.error().orElseThrow()).isCloseTo(0.25, within(1e-9));
        assertThat(closure.place().orElseThrow().x()).isCloseTo(4.5, within(0.2));
    }

    @Test
    void withoutToleranceAGoalIsCoveredBeforeItsCorridorCloses() {
        ClosureOptions exact = ClosureOptions.defaults().withTolerance(0);
        RouteClosure closure = RouteClosure.of(corridor(1), GLOBAL, List.of(WEST, new Point(4.01, 2.01)), exact);
        assertThat(closure.error().orElseThrow()).isCloseTo(0.2, within(1e-9));
    }

    @Test
    void aKeepOutZoneTakesRoomButIsNotInflated() {
        OccupancyMap mask = corridor(1).withCells((i, j) -> FREE).withBox(new Point(4, 2), new Point(4.5, 3), OCCUPIED);
        RouteClosure closure = RouteClosure.of(
                corridor(1),
                GLOBAL,
                List.of(WEST, EAST),
                ClosureOptions.defaults().withKeepOut(mask));
        assertThat(closure.error().orElseThrow()).isCloseTo(0.2, within(1e-9));
    }

    @Test
    void theCostmapsOwnSettingsDecide() {
        assertThat(RouteClosure.of(corridor(0.8), global(LayerKind.STVL).with("lidar.voxel_decay", 5.0), WEST, EAST)
                        .error()
                        .orElseThrow())
                .isCloseTo(0.2, within(0.051));
        RouteClosure blind =
                RouteClosure.of(corridor(0.7), GLOBAL.with("lidar.scan.max_obstacle_height", 0.0), WEST, EAST);
        assertThat(blind.error()).isEmpty();
        assertThat(blind.warnings()).singleElement().asString().contains("marked nothing");
        assertThat(RouteClosure.of(corridor(0.7), GLOBAL.without("inflation"), WEST, EAST)
                        .warnings())
                .anyMatch(warning -> warning.contains("No inflation layer"));
        assertThatThrownBy(() -> RouteClosure.of(corridor(1), GLOBAL.without("map"), WEST, EAST))
                .hasMessageContaining("static layer");
    }

    @Test
    void aLayerThatErasesTheMapsWallsMovesTheCorridorInsteadOfClosingIt() {
        OccupancyMap thinWalls = corridor(0.7)
                .withBox(new Point(3.05, 2.4), new Point(4.95, 4), FREE)
                .withBox(new Point(3.05, 0), new Point(4.95, 1.6), FREE);
        CostmapSettings erasing = GLOBAL.with("track_unknown_space", true).with("lidar.combination_method", 0);
        assertThat(RouteClosure.of(thinWalls, GLOBAL, WEST, EAST).error().orElseThrow())
                .isCloseTo(0.1, within(1e-9));
        RouteClosure closure = RouteClosure.of(thinWalls, erasing, WEST, EAST);
        assertThat(closure.error()).isEmpty();
        assertThat(closure.warnings()).singleElement().asString().contains("combination_method");
        assertThat(closure.toString()).startsWith("The search found no error");
    }

    @Test
    void aWideCorridorOutlastsTheSearch() {
        RouteClosure closure = RouteClosure.of(corridor(2), GLOBAL, WEST, EAST);
        assertThat(closure.place()).isEmpty();
        assertThat(closure.toString()).startsWith("No localisation error up to 1 m");
    }

    @Test
    void aRouteThatNeverOpensIsRefused() {
        assertThatThrownBy(() -> RouteClosure.of(corridor(0.5), GLOBAL, WEST, EAST))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("without any localisation error");
        assertThatThrownBy(() -> RouteClosure.of(corridor(1), GLOBAL, WEST, new Point(9, 2)))
                .hasMessageStartingWith("The goal (9, 2) is outside the map");
    }

    @ParameterizedTest
    @ValueSource(strings = {"humble", "jazzy", "main"})
    void theSandboxClosesUnderNav2sOwnParameters(String release) {
        OccupancyMap sandbox = OccupancyMap.read(Fixtures.reference("costmap/data/maps/tb3_sandbox.yaml"));
        CostmapSettings settings = Nav2Parameters.read(
                        Fixtures.reference("costmap/data/params/nav2_params_" + release + ".yaml"))
                .costmap("global_costmap");
        RouteClosure closure = RouteClosure.of(sandbox, settings, new Point(-2, -0.5), new Point(2, 0.5));
        double error = closure.error().orElseThrow();
        assertThat(error).isBetween(0.2, 0.8);
        assertThat(closure.replan(error - 0.1).isFound()).isTrue();
        assertThat(closure.replan(error).points())
                .isEqualTo(closure.detour().map(PlannedRoute::points).orElse(List.of()));
    }

    private static boolean staysOpen(OccupancyMap map, Point offset) {
        Costmap costmap = Costmap.of(GLOBAL, map);
        for (int step = 0; step <= 15; step++) {
            PlanarPose truth = new PlanarPose(1 + 0.1 * step, 2, 0);
            PlanarPose believed = new PlanarPose(truth.x() + offset.x(), truth.y() + offset.y(), 0);
            costmap.observe(PlanarLidar.defaults()
                    .sense(Scene.of().withWalls(map), step, truth)
                    .misplaced(truth, believed));
            costmap.update(step, believed);
        }
        return GridPlanner.defaults().plan(costmap.costs(), WEST, EAST).isFound();
    }

    private static OccupancyMap corridor(double width) {
        return OccupancyMap.free(new Point(0, 0), new Point(8, 4), 0.05)
                .withBox(new Point(3, 0), new Point(5, 4), OCCUPIED)
                .withBox(new Point(3, 2.01 - width / 2), new Point(5, 2.01 + width / 2), FREE);
    }

    private static CostmapSettings global(LayerKind sensing) {
        return CostmapSettings.defaults()
                .with("robot_radius", 0.3)
                .withLayer("map", LayerKind.STATIC)
                .withLayer("lidar", sensing)
                .with("lidar.observation_sources", "scan")
                .with("lidar.scan.clearing", true)
                .with("lidar.scan.max_obstacle_height", 2.0)
                .withLayer("inflation", LayerKind.INFLATION);
    }
}
