package io.github.navlab.costmap;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A costmap's costs at one moment, from 0 to 255. Cell (0, 0) is at the lower left. Immutable. */
public final class CostGrid extends Result {
    public static final int FREE = 0;

    /** With its centre in such a cell, the robot touches an obstacle whichever way it faces. */
    public static final int INSCRIBED = 253;

    /** The cell holds an obstacle. */
    public static final int LETHAL = 254;

    public static final int UNKNOWN = 255;

    private final Window window;
    private final byte[] costs;

    private final List<Path> inputs;

    CostGrid(Window window, byte[] costs, List<Path> inputs) {
        this.inputs = inputs;
        this.window = window;
        this.costs = costs;
    }

    /** The number of columns. */
    public int width() {
        return window.width();
    }

    /** The number of rows. */
    public int height() {
        return window.height();
    }

    /** The edge of a cell, in metres. */
    public double resolution() {
        return window.resolution();
    }

    /** The lower-left corner. */
    public Point origin() {
        return new Point(window.originX(), window.originY());
    }

    /** The cost of column {@code i} and row {@code j}, which must be in the grid. */
    public int cost(int i, int j) {
        return costs[Objects.checkIndex(j, height()) * width() + Objects.checkIndex(i, width())] & 0xFF;
    }

    /** The cost under a point; {@link #UNKNOWN} outside the grid. */
    public int cost(Point point) {
        int cell = window.index(point.x(), point.y());
        return cell < 0 ? UNKNOWN : costs[cell] & 0xFF;
    }

    public boolean contains(Point point) {
        return window.index(point.x(), point.y()) >= 0;
    }

    /** The column under an x, in metres; outside the grid it is negative or at least the width. */
    public int column(double x) {
        return (int) Math.floor((x - window.originX()) / resolution());
    }

    /** The row under a y, in metres; outside the grid it is negative or at least the height. */
    public int row(double y) {
        return (int) Math.floor((y - window.originY()) / resolution());
    }

    public Point centre(int i, int j) {
        return window.centre(i, j);
    }

    /** How many cells have exactly this cost. */
    public int count(int cost) {
        int count = 0;
        for (byte each : costs) {
            count += (each & 0xFF) == cost ? 1 : 0;
        }
        return count;
    }

    /** The centres of the lethal cells, row by row. */
    public List<Point> lethalCells() {
        return IntStream.range(0, costs.length)
                .filter(cell -> costs[cell] == LayerGrid.LETHAL)
                .mapToObj(cell -> centre(cell % width(), cell / width()))
                .toList();
    }

    /** The square metres in which the robot's centre cannot be: the lethal and inscribed cells. */
    public double blockedArea() {
        return (count(LETHAL) + count(INSCRIBED)) * resolution() * resolution();
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        return new Summary(Text.format(
                        "The costmap has %s, which keep the robot's centre out of %.2f m².",
                        Text.count(count(LETHAL), "lethal cell"), blockedArea()))
                .row("size", width() + " × " + height() + " cells of " + Text.number(resolution()) + " m")
                .row("origin", origin())
                .row("free cells", count(FREE))
                .row("unknown cells", count(UNKNOWN));
    }
}
