package io.github.navlab.costmap;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.core.Frustum;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Limits;
import it.unimi.dsi.fastutil.doubles.Double2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.doubles.Double2ObjectSortedMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleMap;
import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.List;
import java.util.function.LongConsumer;

/**
 * STVL's sparse voxels, each with the time at which it was last marked: a faster {@code VoxelMemory}.
 *
 * <p>Upstream visits every voxel at every update. Here, unless a frustum makes that necessary, each voxel waits in one
 * queue under a time no later than its stamp. Marking it again only changes the stamp; when its turn comes it either
 * expires or queues anew. So a sweep costs what expires, plus at most one step for each earlier mark.
 */
final class DecayingVoxels {
    /** Queues are this many seconds apart, so that the scattered stamps which a frustum leaves share them. */
    private static final double QUEUE_SPACING = 1 / 64.0;

    /** How full a hash table gets before it doubles, which bounds the bytes of a voxel. */
    static final float LOAD = 0.8f;

    final VoxelKeys keys;
    private final DecayLaw law;
    private final Long2DoubleOpenHashMap stamps = new Long2DoubleOpenHashMap(16, LOAD);
    private final Double2ObjectSortedMap<LongArrayList> queues = new Double2ObjectAVLTreeMap<>();
    private boolean queued = true;

    DecayingVoxels(Block layer) {
        keys = new VoxelKeys(layer.positive("voxel_size"));
        law = StvlDecay.law(layer);
        stamps.defaultReturnValue(Double.NaN);
    }

    /** Stamps voxels, and returns those that are new. */
    LongArrayList mark(LongArrayList marked, double time) {
        LongArrayList fresh = new LongArrayList(marked.size());
        for (int i = 0; i < marked.size(); i++) {
            if (Double.isNaN(stamps.put(marked.getLong(i), time))) {
                fresh.add(marked.getLong(i));
            }
        }
        Limits.require(stamps.size(), Limits.LIVE_VOXELS, "live voxels", "Raise voxel_size, or shorten the decay.");
        if (queued && !fresh.isEmpty()) {
            queue(time).addAll(fresh);
        }
        return fresh;
    }

    /** Removes the voxels whose life has run out, and reports each. */
    void sweep(double now, List<Frustum> frusta, LongConsumer removed) {
        if (frusta.stream().anyMatch(frustum -> frustum.acceleration() != 0)) {
            sweepAll(now, frusta, removed);
            return;
        }
        if (!queued) {
            queued = true;
            stamps.long2DoubleEntrySet()
                    .fastForEach(voxel -> queue(voxel.getDoubleValue()).add(voxel.getLongKey()));
        }
        LongArrayList survivors = new LongArrayList();
        while (!queues.isEmpty() && law.isExpired(now - queues.firstDoubleKey(), 0)) {
            queues.remove(queues.firstDoubleKey()).forEach((long key) -> {
                if (law.isExpired(now - stamps.get(key), 0)) {
                    stamps.remove(key);
                    removed.accept(key);
                } else {
                    survivors.add(key);
                }
            });
        }
        survivors.forEach((long key) -> queue(stamps.get(key)).add(key));
    }

    /** A frustum can age any voxel, so all are visited. */
    private void sweepAll(double now, List<Frustum> frusta, LongConsumer removed) {
        queued = false;
        queues.clear();
        for (var voxels = stamps.long2DoubleEntrySet().fastIterator(); voxels.hasNext(); ) {
            Long2DoubleMap.Entry voxel = voxels.next();
            long key = voxel.getLongKey();
            double age = now - voxel.getDoubleValue();
            double acceleration = Frustum.accelerationAt(keys.centre(key), frusta);
            if (law.isExpired(age, acceleration)) {
                voxels.remove();
                removed.accept(key);
            } else if (acceleration != 0) {
                voxel.setValue(voxel.getDoubleValue() - law.frustumLoss(age, acceleration));
            }
        }
    }

    private LongArrayList queue(double stamp) {
        double start = Math.floor(stamp / QUEUE_SPACING) * QUEUE_SPACING;
        return queues.computeIfAbsent(start, (double unused) -> new LongArrayList());
    }

    void clear() {
        stamps.clear();
        queues.clear();
    }

    /** The stamp of a voxel, or NaN if it is not marked. */
    double stamp(long key) {
        return stamps.get(key);
    }

    List<Vector3> centres() {
        return stamps.keySet().longStream().sorted().mapToObj(keys::centre).toList();
    }
}
