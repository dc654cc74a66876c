package io.github.navlab.costmap;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Nav2's VoxelLayer: up to 16 voxels over each cell. A marked voxel goes only when a later ray passes through it. */
final class VoxelLayer extends ObstacleLayer {
    private static final int MOST_LEVELS = 16;

    private final double floor;
    private final double levelHeight;
    private final int levels;
    private final int markThreshold;
    private final int unknownThreshold;

    /** For each column, bit k says that level k is marked, and bit 16 + k that it is known: marked or crossed. */
    private int[] columns;

    VoxelLayer(Block keys, Window window) {
        super(keys, window);
        floor = keys.number("origin_z");
        levelHeight = keys.positive("z_resolution");
        levels = (int) Math.min(MOST_LEVELS, Limits.nonNegative(keys.number("z_voxels"), keys.key("z_voxels")));
        markThreshold = keys.integer("mark_threshold");
        unknownThreshold = keys.integer("unknown_threshold");
        columns = new int[window.cells()];
    }

    @Override
    public void update(Cycle cycle, DirtyBox box) {
        if (!cycle.window().equals(grid.window())) {
            int[] old = columns;
            columns = new int[old.length];
            cycle.window().carry(grid.window(), old, columns);
        }
        super.update(cycle, box);
    }

    @Override
    boolean clearsAt(double time) {
        return true;
    }

    @Override
    boolean remembers(Vector3 point) {
        int cell = grid.window().index(point.x(), point.y());
        return cell >= 0 && level(point) < levels && (columns[cell] & (1 << level(point))) != 0;
    }

    /** A point below the grid belongs to the lowest level. */
    private int level(Vector3 point) {
        return (int) Math.max(0, (point.z() - floor) / levelHeight);
    }

    @Override
    LineWalk.Visitor eraser(DirtyBox box) {
        int width = grid.window().width();
        return (i, j, k) -> {
            int cell = j * width + i;
            int column = (columns[cell] & ~(1 << k)) | (1 << (MOST_LEVELS + k));
            columns[cell] = column;
            if (Integer.bitCount(column & 0xFFFF) <= markThreshold) {
                int unknown = levels - Integer.bitCount(column >>> MOST_LEVELS);
                grid.set(cell, unknown > unknownThreshold ? LayerGrid.UNKNOWN : LayerGrid.FREE, box);
            }
        };
    }

    @Override
    void castRays(SensorCloud cloud, LineWalk ray) {
        Vector3 from = cloud.sensor().position();
        if (!holds(from)) {
            return;
        }
        Vector3 start = inGrid(from);
        for (int p = 0; p < cloud.xyz.length; p += 3) {
            Vector3 to = rayEnd(from, new Vector3(cloud.xyz[p], cloud.xyz[p + 1], cloud.xyz[p + 2]));
            if (holds(to)) {
                Vector3 end = inGrid(to);
                ray.walk(start.x(), start.y(), start.z(), end.x(), end.y(), end.z());
            }
        }
    }

    /** A ray stops two cells short of its point, so as not to erase it, and just inside the grid. */
    private Vector3 rayEnd(Vector3 from, Vector3 point) {
        Window window = grid.window();
        double length = from.distanceTo(point);
        Vector3 to = point.minus(from)
                .times(Math.max(0, (length - 2 * window.resolution()) / length))
                .plus(from);
        Vector3 ray = to.minus(from);
        double top = floor + levels * levelHeight;
        double share = Math.min(
                share(from.x(), to.x(), window.originX(), window.endX()),
                share(from.y(), to.y(), window.originY(), window.endY()));
        share = Math.min(
                share,
                to.z() > top ? Math.max(0, (top - 0.01 - from.z()) / ray.z()) : share(from.z(), to.z(), floor, top));
        return from.plus(ray.times(share < 1 && share > 0 ? share - 1e-5 : share));
    }

    /** How much of the way between two coordinates lies within bounds that hold the first. */
    private static double share(double from, double to, double low, double high) {
        return to < low ? (low - from) / (to - from) : to > high ? (high - from) / (to - from) : 1;
    }

    @Override
    void mark(Source source, SensorCloud cloud, double near, double far, DirtyBox box) {
        Vector3 from = cloud.sensor().position();
        for (int p = 0; p < cloud.xyz.length; p += 3) {
            Vector3 point = new Vector3(cloud.xyz[p], cloud.xyz[p + 1], cloud.xyz[p + 2]);
            double squared = point.minus(from).dot(point.minus(from));
            int cell = grid.window().index(point.x(), point.y());
            int k = level(point);
            boolean inRange = squared >= near * near && squared < far * far;
            if (inRange && point.z() >= lowest && point.z() <= highest && cell >= 0 && k < levels) {
                columns[cell] |= (1 << k) | (1 << (MOST_LEVELS + k));
                source.listener.marked(cloud.time(), point.x(), point.y(), k, cloud.xyz, p);
                if (Integer.bitCount(columns[cell] & 0xFFFF) > markThreshold) {
                    grid.set(cell, LayerGrid.LETHAL, box);
                }
            }
        }
    }

    @Override
    public void clear() {
        super.clear();
        Arrays.fill(columns, 0);
    }

    @Override
    public List<Vector3> voxels() {
        List<Vector3> centres = new ArrayList<>();
        Window window = grid.window();
        for (int cell = 0; cell < columns.length; cell++) {
            for (int marks = columns[cell] & 0xFFFF; marks != 0; marks &= marks - 1) {
                Point centre = window.centre(cell % window.width(), cell / window.width());
                double z = floor + (Integer.numberOfTrailingZeros(marks) + 0.5) * levelHeight;
                centres.add(new Vector3(centre.x(), centre.y(), z));
            }
        }
        return centres;
    }

    /** Whether a ray has crossed level {@code k} of a cell since it was last marked. */
    boolean isFree(int cell, int k) {
        return ((columns[cell] >>> k) & 0x10001) == 0x10000;
    }

    private boolean holds(Vector3 point) {
        return grid.window().index(point.x(), point.y()) >= 0
                && point.z() >= floor
                && (point.z() - floor) / levelHeight < levels;
    }

    private Vector3 inGrid(Vector3 point) {
        Window window = grid.window();
        return new Vector3(
                (point.x() - window.originX()) / window.resolution(),
                (point.y() - window.originY()) / window.resolution(),
                (point.z() - floor) / levelHeight);
    }
}
