package io.github.navlab.costmap;

import io.github.navlab.core.Frustum;
import io.github.navlab.costmap.LayerGrid.Merge;
import io.github.navlab.geometry.Vector3;
import it.unimi.dsi.fastutil.longs.Long2CharOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The spatio-temporal voxel layer. An update sweeps the voxels, draws the survivors, and only then marks what its
 * buffers hold. So a mark shows one update late, and a cloud that stays in its buffer is marked again for ever.
 */
final class StvlLayer extends SensorLayer {
    final DecayingVoxels voxels;
    private final VoxelFinder finder;
    private final int markThreshold;
    private final boolean mappingMode;
    private final boolean hidesFootprint;

    /** Voxels marked since the last sweep, and so not yet counted. */
    private LongArrayList uncounted = new LongArrayList();

    private final Long2CharOpenHashMap voxelsInColumn = new Long2CharOpenHashMap(16, DecayingVoxels.LOAD);
    private final int[] lethalColumnsInCell;

    StvlLayer(Block keys, Window window) {
        super(
                keys,
                new LayerGrid(window, LayerGrid.blank(keys.costmap(), keys.key("track_unknown_space")), merge(keys)));
        voxels = new DecayingVoxels(keys);
        finder = new VoxelFinder(voxels.keys);
        markThreshold = Math.max(1, keys.integer("mark_threshold"));
        mappingMode = keys.flag("mapping_mode");
        hidesFootprint = keys.flag("update_footprint_enabled");
        lethalColumnsInCell = new int[window.cells()];
    }

    private static Merge merge(Block keys) {
        return switch (keys.integer("combination_method")) {
            case 0 -> Merge.OVERWRITE;
            case 1 -> Merge.MAXIMUM;
            default -> Merge.NOTHING;
        };
    }

    /** Keeps about one point for each voxel that the message marks. Of a source that only clears, the pose is enough. */
    @Override
    SensorCloud filter(Source source, SensorCloud message) {
        if (!source.marking || !source.keys.flag("enabled")) {
            return message.withPoints(new float[0]);
        }
        SensorCloud cloud = source.returns(message);
        boolean averages = source.keys.text("filter").equals("voxel");
        return finder.find(averages ? VoxelFilter.apply(cloud, source.keys, voxels.keys.size) : cloud, source.keys);
    }

    @Override
    void buffer(Source source, SensorCloud filtered) {
        // A source that only clears stores no stamp, so any persistence finds its readings too old.
        if (source.keys.flag("enabled") && (source.marking || !source.isPersistent())) {
            source.add(filtered);
        }
    }

    @Override
    boolean remembers(Vector3 point) {
        long key = VoxelKeys.key((float) point.x(), (float) point.y(), (float) point.z(), voxels.keys.perMetre);
        return !Double.isNaN(voxels.stamp(key));
    }

    @Override
    public void update(Cycle cycle, DirtyBox box) {
        if (grid.roll(cycle.window())) {
            redraw(box);
        }
        if (!mappingMode) {
            uncounted.forEach((long key) -> count(key, 1, box));
            voxels.sweep(cycle.time(), frusta(), key -> count(key, -1, box));
        }
        uncounted = new LongArrayList();
        for (Source source : sources) {
            if (source.marking) {
                source.buffer.forEach(cloud -> mark(source, cloud, cycle.time()));
            }
            if (source.keys.flag("clear_after_reading")) {
                source.buffer.clear();
            }
        }
        if (hidesFootprint) {
            grid.hide(cycle.footprint(), box);
        }
    }

    /** The voxels' stamp is the clock's, not the cloud's. */
    private void mark(Source source, SensorCloud cloud, double time) {
        float[] xyz = cloud.xyz;
        LongArrayList marked = new LongArrayList(xyz.length / 3);
        for (int p = 0; p < xyz.length; p += 3) {
            long key = VoxelKeys.key(xyz[p], xyz[p + 1], xyz[p + 2], voxels.keys.perMetre);
            Vector3 centre = voxels.keys.centre(key);
            marked.add(key);
            source.listener.marked(cloud.time(), centre.x(), centre.y(), slice(xyz[p + 2]), xyz, p);
        }
        uncounted.addAll(voxels.mark(marked, time));
    }

    private List<Frustum> frusta() {
        List<Frustum> frusta = new ArrayList<>();
        for (Source source : sources) {
            if (source.clearing) {
                source.buffer.forEach(cloud -> frusta.add(StvlDecay.frustum(source.keys, cloud.sensor())));
            }
        }
        return frusta;
    }

    /** Adds a voxel to its column or takes it away, and redraws the cell if the column crosses the threshold. */
    private void count(long key, int change, DirtyBox box) {
        long column = VoxelKeys.column(key);
        int before = voxelsInColumn.addTo(column, (char) change);
        if (before + change == 0) {
            voxelsInColumn.remove(column);
        }
        if (Math.max(before, before + change) == markThreshold) {
            draw(column, change, box);
        }
    }

    private void draw(long column, int change, DirtyBox box) {
        Vector3 centre = voxels.keys.centre(column);
        int cell = grid.window().index(centre.x(), centre.y());
        if (cell >= 0) {
            lethalColumnsInCell[cell] += change;
            grid.set(cell, lethalColumnsInCell[cell] > 0 ? LayerGrid.LETHAL : grid.blank, box);
        }
    }

    /** Voxels outlive the window, so it is drawn afresh: from all columns or from those under it, whichever are fewer. */
    private void redraw(DirtyBox box) {
        grid.clear();
        Arrays.fill(lethalColumnsInCell, 0);
        Window window = grid.window();
        double size = voxels.keys.size;
        double across = window.width() * window.resolution() / size + 2;
        double up = window.height() * window.resolution() / size + 2;
        if (voxelsInColumn.size() <= across * up) {
            voxelsInColumn.keySet().forEach((long column) -> drawIfLethal(column, box));
            return;
        }
        int left = (int) Math.floor(window.originX() / size);
        int bottom = (int) Math.floor(window.originY() / size);
        for (int j = 0; j < up; j++) {
            for (int i = 0; i < across; i++) {
                drawIfLethal(VoxelKeys.pack(left + i, bottom + j, 0), box);
            }
        }
    }

    private void drawIfLethal(long column, DirtyBox box) {
        if (voxelsInColumn.get(column) >= markThreshold) {
            draw(column, 1, box);
        }
    }

    @Override
    public void clear() {
        super.clear();
        voxels.clear();
        uncounted.clear();
        voxelsInColumn.clear();
        Arrays.fill(lethalColumnsInCell, 0);
    }

    @Override
    public List<Vector3> voxels() {
        return voxels.centres();
    }
}
