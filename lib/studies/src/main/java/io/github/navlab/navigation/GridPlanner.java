package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import java.util.List;
import java.util.function.IntPredicate;

/**
 * Plans the cheapest route over a costmap for the robot's centre, with the weights of Nav2's NavFn: a metre costs 50,
 * plus 0.8 of the cell's cost. Inscribed and lethal cells are barred, but for the one that the robot starts in. Steps go
 * to the eight neighbours, and never round the corner of a barred cell. Immutable.
 */
public final class GridPlanner {
    private static final int NEUTRAL = 50;
    private static final int DEAREST = 253;

    private final double tolerance;
    private final int[] weights = new int[256];

    private GridPlanner(double tolerance) {
        this.tolerance = tolerance;
        for (int cost = 0; cost < CostGrid.INSCRIBED; cost++) {
            weights[cost] = NEUTRAL + (int) (0.8 * cost);
        }
        weights[CostGrid.UNKNOWN] = DEAREST;
    }

    /** Must reach the goal's own cell, and crosses unknown cells at the highest weight. */
    public static GridPlanner defaults() {
        return new GridPlanner(0);
    }

    /** Where the goal cannot be reached, settles for the nearest cell that can, up to this many metres from it. */
    public GridPlanner withTolerance(double metres) {
        return new GridPlanner(Limits.nonNegative(metres, "The goal tolerance"));
    }

    /**
     * The cheapest route, or why there is none.
     *
     * @throws InputException if the start or the goal lies outside the grid
     */
    public PlannedRoute plan(CostGrid grid, Point start, Point goal) {
        requireInside(grid, start, "start");
        requireInside(grid, goal, "goal");
        int from = cell(grid, start);
        int target = nearest(grid, goal, cell -> cell == from || !isBarred(grid, cell));
        if (target < 0) {
            return new PlannedRoute(grid, start, goal, List.of(), "the goal is in or too near an obstacle");
        }
        GridSearch search = new GridSearch(grid, weights, from, target);
        int end = search.reached(target) ? target : nearest(grid, goal, search::reached);
        if (end < 0) {
            String why = search.leftTheStart() ? "every way is blocked" : "the start is in or too near an obstacle";
            return new PlannedRoute(grid, start, goal, List.of(), why);
        }
        return new PlannedRoute(grid, start, goal, search.pathTo(end), "");
    }

    /** Whether the robot's centre cannot be in a cell, which is given by its index, row by row. */
    static boolean isBarred(CostGrid grid, int cell) {
        return isBarred(grid.cost(cell % grid.width(), cell / grid.width()));
    }

    static boolean isBarred(int cost) {
        return cost == CostGrid.INSCRIBED || cost == CostGrid.LETHAL;
    }

    /** The wanted cell under the point, or else the nearest within the tolerance, or else −1. */
    int nearest(CostGrid grid, Point point, IntPredicate wanted) {
        if (wanted.test(cell(grid, point))) {
            return cell(grid, point);
        }
        int best = -1;
        double least = tolerance;
        int right = Math.min(grid.width() - 1, grid.column(point.x() + tolerance));
        int top = Math.min(grid.height() - 1, grid.row(point.y() + tolerance));
        for (int j = Math.max(0, grid.row(point.y() - tolerance)); j <= top; j++) {
            for (int i = Math.max(0, grid.column(point.x() - tolerance)); i <= right; i++) {
                double distance = grid.centre(i, j).distanceTo(point);
                if (distance <= least && wanted.test(j * grid.width() + i)) {
                    best = j * grid.width() + i;
                    least = distance;
                }
            }
        }
        return best;
    }

    static int cell(CostGrid grid, Point point) {
        return grid.row(point.y()) * grid.width() + grid.column(point.x());
    }

    static Point centre(CostGrid grid, int cell) {
        return grid.centre(cell % grid.width(), cell / grid.width());
    }

    private static void requireInside(CostGrid grid, Point point, String what) {
        if (!grid.contains(point)) {
            Point far = grid.origin().plus(new Point(grid.width(), grid.height()).times(grid.resolution()));
            throw new InputException("The " + what + " " + point + " is outside the map, which covers " + grid.origin()
                    + " to " + far + ". Give it in metres, in the map's frame.");
        }
    }
}
