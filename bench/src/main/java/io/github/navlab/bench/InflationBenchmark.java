package io.github.navlab.bench;

import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.maps.OccupancyMap;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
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

/** Inflating a whole map of 5 m rooms, beside a baseline that stamps a disc of costs on each wall cell. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 2, time = 1)
@Fork(1)
@State(Scope.Thread)
public class InflationBenchmark {
    private static final double CELL = 0.05;

    @Param({"400", "4000"})
    int side;

    /** In metres. From 2.5 every cell is within reach of a wall. */
    @Param({"0.5", "2.5", "5"})
    double radius;

    private Costmap costmap = Costmap.of(CostmapSettings.defaults());
    private int[] walls = {};
    private int[] disc = {};
    private int[] costs = {};
    private int reach;

    private static boolean isWall(int i, int j) {
        return (i % 100 == 0 && j % 100 > 30) || (j % 100 == 0 && i % 100 > 30);
    }

    @Setup
    public void build() {
        CostmapSettings settings = CostmapSettings.defaults()
                .withLayer("map", LayerKind.STATIC)
                .withLayer("inflation", LayerKind.INFLATION)
                .with("inflation.cost_scaling_factor", 1.0)
                .with("inflation.inflation_radius", radius);
        costmap = Costmap.of(
                settings, OccupancyMap.of(side, side, CELL, new Point(0, 0), (i, j) -> isWall(i, j) ? 100 : 0));
        costmap.update(0, PlanarPose.ORIGIN);
        walls = IntStream.range(0, side * side)
                .filter(cell -> isWall(cell % side, cell / side))
                .toArray();
        reach = (int) Math.ceil(radius / CELL);
        int across = 2 * reach + 1;
        double inscribed = settings.inscribedRadius();
        disc = IntStream.range(0, across * across)
                .mapToDouble(cell -> Math.hypot(cell % across - reach, cell / across - reach))
                .mapToInt(d -> d > reach
                        ? 0
                        : d == 0 ? 254 : d * CELL <= inscribed ? 253 : (int) (252 * Math.exp(inscribed - d * CELL)))
                .toArray();
        costs = new int[side * side];
    }

    /** A clear makes the whole grid dirty. The time includes copying the static layer. */
    @Benchmark
    public Costmap inflate() {
        costmap.clear();
        costmap.update(0, PlanarPose.ORIGIN);
        return costmap;
    }

    @Benchmark
    public int[] stampDiscs() {
        Arrays.fill(costs, 0);
        for (int wall : walls) {
            int x = wall % side;
            int y = wall / side;
            for (int j = Math.max(0, y - reach); j <= Math.min(side - 1, y + reach); j++) {
                int row = (j - y + reach) * (2 * reach + 1) + reach - x;
                for (int i = Math.max(0, x - reach); i <= Math.min(side - 1, x + reach); i++) {
                    costs[j * side + i] = Math.max(costs[j * side + i], disc[row + i]);
                }
            }
        }
        return costs;
    }
}
