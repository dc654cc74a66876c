package io.github.navlab.navigation;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.maps.SampleMaps;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GridPlannerTest {
    private static final CostmapSettings BARE = CostmapSettings.defaults()
            .withLayer("static", LayerKind.STATIC)
            .with("track_unknown_space", true)
            .with("trinary_costmap", false);
    private static final CostmapSettings INFLATED =
            BARE.withLayer("inflation", LayerKind.INFLATION).with("robot_radius", 0.3);
    private static final OccupancyMap ROOM = OccupancyMap.free(new Point(0, 0), new Point(6, 4), 0.1);
    private static final Point WEST = new Point(1.05, 2.05);
    private static final Point EAST = new Point(5.05, 2.05);

    @Test
    void openFloorIsCrossedInAStraightLine() {
        PlannedRoute route = GridPlanner.defaults().plan(costs(INFLATED, ROOM), WEST, EAST);
        assertThat(route.length()).isCloseTo(4, within(1e-9));
        assertThat(GridPlanner.defaults().plan(route.grid(), WEST, WEST).points())
                .hasSize(1);
    }

    @Test
    void theRouteKeepsToTheMiddleOfTheNarrowAisle() {
        PlannedRoute route = GridPlanner.defaults()
                .plan(costs(INFLATED, SampleMaps.warehouse()), new Point(2.5, 1.5), new Point(12, 5));
        assertThat(route.points())
                .filteredOn(point -> point.x() > 5.5)
                .isNotEmpty()
                .allMatch(point -> Math.abs(point.y() - 5) < 0.05);
    }

    @Test
    void aFailureNamesItsCause() {
        CostGrid walled = costs(INFLATED, ROOM.withBox(new Point(3, 0), new Point(3.1, 4), OCCUPIED));
        Point atWall = new Point(2.85, 2.05);
        assertThat(GridPlanner.defaults().plan(walled, WEST, EAST).toString()).contains("every way is blocked");
        assertThat(GridPlanner.defaults().plan(walled, WEST, atWall).toString()).contains("the goal is in");
        assertThat(GridPlanner.defaults()
                        .plan(walled, new Point(2.95, 2.05), WEST)
                        .toString())
                .contains("the start is in");
        assertThatThrownBy(() -> GridPlanner.defaults().plan(walled, WEST, new Point(6.5, 2)))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("The goal (6.5, 2) is outside the map, which covers (0, 0) to (6, 4).");
    }

    @Test
    void aToleranceSettlesForTheNearestCellThatCanBeReached() {
        CostGrid walled = costs(BARE, ROOM.withBox(new Point(3, 0), new Point(3.1, 4), OCCUPIED));
        List<Point> points = GridPlanner.defaults()
                .withTolerance(0.35)
                .plan(walled, WEST, new Point(3.25, 2.05))
                .points();
        assertThat(points.get(points.size() - 1).distanceTo(new Point(2.95, 2.05)))
                .isLessThan(1e-9);
        assertThat(GridPlanner.defaults()
                        .withTolerance(0.25)
                        .plan(walled, WEST, new Point(3.25, 2.05))
                        .isFound())
                .isFalse();
    }

    @Test
    void unknownCellsAreCrossed() {
        CostGrid foggy = costs(BARE, ROOM.withBox(new Point(3, 0), new Point(3.1, 4), UNKNOWN));
        assertThat(GridPlanner.defaults().plan(foggy, WEST, EAST).isFound()).isTrue();
    }

    @Test
    void aRouteCostsNoMoreThanExhaustiveRelaxationFinds() {
        Random random = new Random(1);
        int found = 0;
        for (int trial = 0; trial < 200; trial++) {
            OccupancyMap map = OccupancyMap.of(
                    12,
                    9,
                    1,
                    new Point(0, 0),
                    (i, j) -> i + j == 0
                            ? FREE
                            : random.nextInt(5) == 0 ? OCCUPIED : random.nextInt(2) * random.nextInt(99));
            CostGrid grid = costs(BARE, map);
            List<Point> points = GridPlanner.defaults()
                    .plan(grid, grid.centre(0, 0), grid.centre(11, 8))
                    .points();
            double cost = points.isEmpty() ? Double.POSITIVE_INFINITY : 0;
            for (int k = 1; k < points.size(); k++) {
                Point from = points.get(k - 1);
                cost += step(
                        grid,
                        (int) from.x(),
                        (int) from.y(),
                        (int) points.get(k).x(),
                        (int) points.get(k).y());
            }
            assertThat(cost).isEqualTo(relaxed(grid));
            found += points.isEmpty() ? 0 : 1;
        }
        assertThat(found).isBetween(50, 190);
    }

    private static double relaxed(CostGrid grid) {
        double[] least = new double[12 * 9];
        Arrays.fill(least, 1, least.length, Double.POSITIVE_INFINITY);
        for (double[] before = {}; !Arrays.equals(before, least); ) {
            before = least.clone();
            for (int a = 0; a < least.length; a++) {
                for (int b = Math.max(0, a - 13); b < Math.min(least.length, a + 14); b++) {
                    least[b] = Math.min(least[b], least[a] + step(grid, a % 12, a / 12, b % 12, b / 12));
                }
            }
        }
        return least[least.length - 1];
    }

    private static double step(CostGrid grid, int i, int j, int toI, int toJ) {
        boolean barred = Math.max(Math.abs(i - toI), Math.abs(j - toJ)) != 1
                || Math.max(grid.cost(toI, toJ), Math.max(grid.cost(i, toJ), grid.cost(toI, j))) >= CostGrid.INSCRIBED;
        return barred
                ? Double.POSITIVE_INFINITY
                : (i == toI || j == toJ ? 5 : 7) * Math.floor(50 + 0.8 * grid.cost(toI, toJ));
    }

    private static CostGrid costs(CostmapSettings settings, OccupancyMap map) {
        Costmap costmap = Costmap.of(settings, map);
        costmap.update(0, new PlanarPose(-10, -10, 0));
        return costmap.costs();
    }
}
