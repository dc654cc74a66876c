package io.github.navlab.costmap;

import io.github.navlab.costmap.LayerGrid.Merge;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.nav2.ReleaseDifference;
import java.util.Arrays;

/** Nav2's ObstacleLayer: frees the cells along the ray to each point, in the plane, and then marks the points. */
class ObstacleLayer extends SensorLayer {
    /** The size of the table of recent rays' end cells, a power of two. */
    private static final int RECENT_ENDS = 1024;

    final double lowest;
    final double highest;
    private final boolean freesFootprint;
    private final boolean rangeIn3d;
    private final boolean rangeInCellsOnly;
    private final int[] recentEnds = new int[RECENT_ENDS];

    ObstacleLayer(Block keys, Window window) {
        super(keys, new LayerGrid(window, LayerGrid.blank(keys.costmap(), "track_unknown_space"), merge(keys)));
        boolean hasNoMinimum = keys.costmap().kind(keys.path()) == LayerKind.VOXEL
                && Costmap.follows(ReleaseDifference.VOXEL_LAYER_IGNORES_MIN_HEIGHT, keys.costmap());
        lowest = hasNoMinimum ? Double.NEGATIVE_INFINITY : keys.number("min_obstacle_height");
        rangeIn3d = Costmap.follows(ReleaseDifference.OBSTACLE_RANGE_IN_3D, keys.costmap());
        rangeInCellsOnly = Costmap.follows(ReleaseDifference.OBSTACLE_RANGE_IN_CELLS, keys.costmap());
        highest = keys.number("max_obstacle_height");
        freesFootprint = keys.flag("footprint_clearing_enabled");
    }

    private static Merge merge(Block keys) {
        int method = keys.integer("combination_method");
        if (method > 1 && Costmap.follows(ReleaseDifference.METHOD_ABOVE_1_WRITES_NOTHING, keys.costmap())) {
            return Merge.NOTHING;
        }
        return switch (method) {
            case 0 -> Merge.OVERWRITE;
            case 2 -> Merge.MAXIMUM_KEEPING_UNKNOWN;
            default -> Merge.MAXIMUM;
        };
    }

    /** The source's height limits discard a point for clearing as well as for marking. */
    @Override
    final SensorCloud filter(Source source, SensorCloud cloud) {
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
        return cloud.withPoints(length == kept.length ? kept : Arrays.copyOf(kept, length));
    }

    @Override
    boolean remembers(Vector3 point) {
        int cell = grid.window().index(point.x(), point.y());
        return cell >= 0 && grid.get(cell) == LayerGrid.LETHAL;
    }

    /** Nav2 fetches no clearing message, of any source, while a marking source is overdue. */
    boolean clearsAt(double time) {
        return sources.stream().noneMatch(source -> source.marking && source.isOverdue(time));
    }

    @Override
    public void update(Cycle cycle, DirtyBox box) {
        grid.roll(cycle.window());
        sources.forEach(source -> source.age(cycle.time()));
        boolean clears = clearsAt(cycle.time());
        for (Source source : sources) {
            if (clears && source.clearing) {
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
                source.buffer.forEach(cloud -> mark(source, cloud, near, far, box));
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
        return new LineWalk.Visitor() {
            // Every ray starts in the same free space, and need not walk through it.
            private int firstI, firstJ, freeSteps = -1;

            @Override
            public void visit(int i, int j, int k) {
                grid.freeLine(i, j, 0, 0, 0, 0, box);
            }

            @Override
            public void visitLine(int i, int j, int k, int di, int dj, int dk, int steps) {
                if (freeSteps < 0) {
                    firstI = i;
                    firstJ = j;
                    freeSteps = grid.freeRings(i, j);
                }
                int skipped = Math.max(0, freeSteps - Math.max(Math.abs(i - firstI), Math.abs(j - firstJ)));
                grid.freeLine(i, j, di, dj, skipped, steps, box);
            }
        };
    }

    void castRays(SensorCloud cloud, LineWalk ray) {
        Window window = grid.window();
        Vector3 from = cloud.sensor().position();
        if (window.index(from.x(), from.y()) < 0) {
            return;
        }
        int fromI = window.column(from.x());
        int fromJ = window.row(from.y());
        Arrays.fill(recentEnds, -1);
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
            // Rays to one cell are the same ray, and a cloud has thousands of them.
            int end = window.index(x, y);
            if (end >= 0 && recentEnds[end & (RECENT_ENDS - 1)] != end) {
                recentEnds[end & (RECENT_ENDS - 1)] = end;
                ray.walk(fromI, fromJ, 0, window.column(x), window.row(y), 0);
            }
        }
    }

    void mark(Source source, SensorCloud cloud, double near, double far, DirtyBox box) {
        Window window = grid.window();
        Vector3 from = cloud.sensor().position();
        double sensorI = Math.floor((from.x() - window.originX()) / window.resolution());
        double sensorJ = Math.floor((from.y() - window.originY()) / window.resolution());
        int nearCells = window.inCells(near);
        int farCells = window.inCells(far);
        for (int p = 0; p < cloud.xyz.length; p += 3) {
            double x = cloud.xyz[p];
            double y = cloud.xyz[p + 1];
            float z = cloud.xyz[p + 2];
            int cell = window.index(x, y);
            if (cell < 0 || z < lowest || z > highest) {
                continue;
            }
            double metres = length(x - from.x(), y - from.y());
            int cells = (int) length(window.column(x) - sensorI, window.row(y) - sensorJ);
            boolean inRange = cells >= nearCells && cells <= farCells;
            if (rangeIn3d) {
                metres = length(metres, z - from.z());
                inRange = metres >= near && metres < far;
            } else if (!rangeInCellsOnly) {
                inRange &= metres >= near && metres <= far;
            }
            if (inRange) {
                grid.set(cell, LayerGrid.LETHAL, box);
                source.listener.marked(cloud.time(), x, y, slice(z), cloud.xyz, p);
            }
        }
    }

    private static double length(double x, double y) {
        return Math.sqrt(x * x + y * y);
    }
}
