package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;

/** What a {@link GridPlanner} found: a route through the centres of neighbouring cells, or why there is none. */
public final class PlannedRoute extends Result {
    private final CostGrid grid;
    private final Point start;
    private final Point goal;
    private final List<Point> points;
    private final String failure;

    PlannedRoute(CostGrid grid, Point start, Point goal, List<Point> points, String failure) {
        this.grid = grid;
        this.start = start;
        this.goal = goal;
        this.points = List.copyOf(points);
        this.failure = failure;
    }

    public boolean isFound() {
        return !points.isEmpty();
    }

    /** From the start's cell to the last cell reached; empty if there is no route. */
    public List<Point> points() {
        return points;
    }

    /** In metres; 0 if there is no route. Steps in eight directions make it up to 8% longer than a smooth route. */
    public double length() {
        double length = 0;
        for (int i = 1; i < points.size(); i++) {
            length += points.get(i).distanceTo(points.get(i - 1));
        }
        return length;
    }

    /** The start as it was asked for. */
    public Point start() {
        return start;
    }

    /** The goal as it was asked for. */
    public Point goal() {
        return goal;
    }

    /** The costs that it was planned on. */
    public CostGrid grid() {
        return grid;
    }

    @Override
    public List<Path> inputs() {
        return grid.inputs();
    }

    @Override
    public Summary summary() {
        return new Summary(
                isFound()
                        ? "A route of " + Text.measured(length()) + " m leads " + ends(start, goal) + "."
                        : "There is no route " + ends(start, goal) + ": " + failure + ".");
    }

    static String ends(Point start, Point goal) {
        return "from " + Text.position(start.x(), start.y()) + " to " + Text.position(goal.x(), goal.y());
    }
}
