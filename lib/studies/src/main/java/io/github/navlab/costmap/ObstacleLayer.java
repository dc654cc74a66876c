package io.github.navlab.costmap;

import io.github.navlab.costmap.LayerGrid.Merge;
import io.github.navlab.geometry.Vector3;
import java.util.Arrays;

/** Nav2's ObstacleLayer: frees the cells along the ray to each point, in the plane, and then marks the points. */
class ObstacleLayer extends SensorLayer {
    final double lowest;
    final double highest;
    private final boolean freesFootprint;

    ObstacleLayer(Block keys, Window window) {
        super(keys, new LayerGrid(window, LayerGrid.blank(keys.costmap(), "track_unknown_space"), merge(keys)));
        lowest = keys.number("min_obstacle_height");
        highest = keys.number("max_obstacle_height");
        freesFootprint = keys.flag("footprint_clearing_enabled");
    }

    private static Merge merge(Block keys) {
        return switch (keys.integer("combination_method")) {
            case 0 -> Merge.OVERWRITE;
            case 2 -> Merge.MAXIMUM_KEEPING_UNKNOWN;
            default -> Merge.MAXIMUM;
        };
    }

    /** The source's height limits discard a point for clearing as well as for marking. */
    @Override
    final void receive(Source source, SensorCloud cloud) {
        double low = source.keys.number("min_obstacle_height");
        double high = source.keys.number("max_obstacle_height");
        float[] xyz = source.returns(cloud).xyz;
        float[] kept = new float[xyz.length];
        int length = 0;
        for (int p = 0; p < xyz.length; p += 3) {
            if (xyz[p + 2] >= low && xyz[p + 2] <= high) {
                kept[length++] = xyz[p];
                kept[length++] = xyz[p + 1];
                kept[length++] = xyz[p + 2];
            }
        }
        source.add(cloud.withPoints(Arrays.copyOf(kept, length)));
    }

    @Override
    public void update(Cycle cycle, DirtyBox box) {
        grid.roll(cycle.window());
        for (Source source : sources) {
            source.age(cycle.time());
            if (source.clearing) {
                LineWalk ray = new LineWalk(
                        cycle.window().inCells(source.keys.number("raytrace_min_range")),
                        cycle.window().inCells(source.keys.number("raytrace_max_range")),
                        eraser(box));
                source.buffer.forEach(cloud -> castRays(cloud, ray));
            }
        }
        for (Source source : sources) {
            if (source.marking) {
                double near = source.keys.number("obstacle_min_range");
                double far = source.keys.number("obstacle_max_range");
                source.buffer.forEach(cloud -> mark(cloud, near, far, box));
            }
        }
        if (freesFootprint) {
            for (int cell : cycle.footprint()) {
                grid.set(cell, LayerGrid.FREE, box);
            }
        }
    }

    /** What a ray does to each place that it visits. */
    LineWalk.Visitor eraser(DirtyBox box) {
        int width = grid.window().width();
        return (i, j, k) -> grid.set(j * width + i, LayerGrid.FREE, box);
    }

    void castRays(SensorCloud cloud, LineWalk ray) {
        Window window = grid.window();
        Vector3 from = cloud.sensor().position();
        if (window.index(from.x(), from.y()) < 0) {
            return;
        }
        for (int p = 0; p < cloud.xyz.length; p += 3) {
            double x = cloud.xyz[p];
            double y = cloud.xyz[p + 1];
            double dx = x - from.x();
            double dy = y - from.y();
            // The edges clip in Nav2's order, which decides the last cell of a ray that leaves by a corner.
            if (x < window.originX()) {
                x = window.originX();
                y = from.y() + dy * ((x - from.x()) / dx);
            }
            if (y < window.originY()) {
                y = window.originY();
                x = from.x() + dx * ((y - from.y()) / dy);
            }
            if (x > window.endX()) {
                x = window.endX() - 0.001;
                y = from.y() + dy * ((window.endX() - from.x()) / dx);
            }
            if (y > window.endY()) {
                y = window.endY() - 0.001;
                x = from.x() + dx * ((window.endY() - from.y()) / dy);
            }
            if (window.index(x, y) >= 0) {
                ray.walk(window.column(from.x()), window.row(from.y()), 0, window.column(x), window.row(y), 0);
            }
        }
    }

    void mark(SensorCloud cloud, double near, double far, DirtyBox box) {
        Window window = grid.window();
        Vector3 from = cloud.sensor().position();
        double sensorI = Math.floor((from.x() - window.originX()) / window.resolution());
        double sensorJ = Math.floor((from.y() - window.originY()) / window.resolution());
        for (int p = 0; p < cloud.xyz.length; p += 3) {
            double x = cloud.xyz[p];
            double y = cloud.xyz[p + 1];
            int cell = window.index(x, y);
            if (cell >= 0 && cloud.xyz[p + 2] >= lowest && cloud.xyz[p + 2] <= highest) {
                double metres = length(x - from.x(), y - from.y());
                int cells = (int) length(window.column(x) - sensorI, window.row(y) - sensorJ);
                if (metres >= near && metres <= far && cells >= window.inCells(near) && cells <= window.inCells(far)) {
                    grid.set(cell, LayerGrid.LETHAL, box);
                }
            }
        }
    }

    private static double length(double x, double y) {
        return Math.sqrt(x * x + y * y);
    }
}
