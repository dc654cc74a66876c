package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.Point;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Optional;
import java.util.function.IntPredicate;

/**
 * The ways that still count as one planned route: those that stay a short walk from it. A walk, and not a distance,
 * since the next aisle may be near but is another route.
 */
final class Corridor {
    private static final double LEEWAY = 1;
    /** Walls move by the whole error, and a walk along the grid is up to √2 longer than the straight line. */
    private static final double LEEWAY_PER_ERROR = 1.5;

    private final PlannedRoute route;
    private final CostGrid grid;
    private final Flood near;
    private final Flood ahead;
    private final IntList starts;
    private final IntList ends;

    /** It borrows the two floods, so only the newest corridor made with them may be used. */
    Corridor(PlannedRoute route, ClosureOptions options, Flood near, Flood ahead) {
        this.route = route;
        this.near = near;
        this.ahead = ahead;
        grid = route.grid();
        IntList path = IntArrayList.toList(route.points().stream().mapToInt(point -> GridPlanner.cell(grid, point)));
        near.run(path, cell -> !GridPlanner.isBarred(grid, cell), leeway(options.largestError));
        starts = around(route.start(), path.getInt(0), options.tolerance);
        ends = around(route.goal(), path.getInt(path.size() - 1), options.tolerance);
    }

    /** The last point of the route that the robot gets level with; empty if it gets through. */
    Optional<Point> blockage(IntPredicate barred, double error) {
        int leeway = leeway(error);
        // A layer that overwrites can open cells that the map barred, and those lie beside the route too.
        IntPredicate beside =
                cell -> near.reached(cell) ? near.steps(cell) <= leeway : GridPlanner.isBarred(grid, cell);
        ahead.run(starts, cell -> beside.test(cell) && !barred.test(cell), Integer.MAX_VALUE);
        if (ends.intStream().anyMatch(ahead::reached)) {
            return Optional.empty();
        }
        int farthest = ahead.cells()
                .intStream()
                .filter(near::reached)
                .map(near::seed)
                .max()
                .orElse(0);
        return Optional.of(route.points().get(farthest));
    }

    private int leeway(double error) {
        return (int) Math.ceil((LEEWAY + LEEWAY_PER_ERROR * error) / grid.resolution());
    }

    private IntList around(Point point, int own, double tolerance) {
        return IntArrayList.toList(near.cells()
                .intStream()
                .filter(cell -> cell == own || GridPlanner.centre(grid, cell).distanceTo(point) <= tolerance));
    }
}
