package io.github.navlab.bench;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.navigation.GridPlanner;
import io.github.navlab.navigation.PlannedRoute;
import io.github.navlab.navigation.RouteClosure;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** Planning from corner to corner of a floor of racks, and finding the error that closes that route. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
@State(Scope.Thread)
public class PlannerBenchmark {
    private static final Point START = new Point(3, 3);
    private static final CostmapSettings GLOBAL = CostmapSettings.defaults()
            .with("robot_radius", 0.3)
            .withLayer("map", LayerKind.STATIC)
            .withLayer("lidar", LayerKind.OBSTACLE)
            .with("lidar.observation_sources", "scan")
            .with("lidar.scan.max_obstacle_height", 2.0)
            .withLayer("inflation", LayerKind.INFLATION);

    /** In cells of 5 cm; each has about ten times the cells of the last. */
    @Param({"400", "1300", "4000"})
    int side;

    private OccupancyMap map = OccupancyMap.free(new Point(0, 0), START, 1);
    private CostGrid costs = Costmap.of(GLOBAL).costs();
    private Point goal = START;

    @Setup
    public void build() {
        map = OccupancyMap.of(side, side, 0.05, new Point(0, 0), (i, j) -> j % 100 < 20 && i % 200 >= 20 ? 100 : 0);
        goal = map.upperRight().minus(new Point(2, 2));
        Costmap costmap = Costmap.of(GLOBAL, map);
        costmap.update(0, PlanarPose.ORIGIN);
        costs = costmap.costs();
    }

    @Benchmark
    public PlannedRoute plan() {
        return GridPlanner.defaults().plan(costs, START, goal);
    }

    @Benchmark
    public RouteClosure closure() {
        return RouteClosure.of(map, GLOBAL, START, goal);
    }
}
