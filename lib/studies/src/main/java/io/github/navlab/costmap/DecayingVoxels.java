package io.github.navlab.costmap;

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
 * STVL's sparse voxels, each with the time at which it was last marked.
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

    private static final int LINEAR = 0;
    private static final int EXPONENTIAL = 1;

    final VoxelKeys keys;
    private final int model;
    private final double decay;
    private final Long2DoubleOpenHashMap stamps = new Long2DoubleOpenHashMap(16, LOAD);
    private final Double2ObjectSortedMap<LongArrayList> queues = new Double2ObjectAVLTreeMap<>();
    private boolean queued = true;

    DecayingVoxels(Block layer) {
        keys = new VoxelKeys(layer.positive("voxel_size"));
        model = layer.integer("decay_model");
        decay = layer.number("voxel_decay");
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
        if (frusta.stream().anyMatch(frustum -> frustum.acceleration != 0)) {
            sweepAll(now, frusta, removed);
            return;
        }
        if (!queued) {
            queued = true;
            stamps.long2DoubleEntrySet()
                    .fastForEach(voxel -> queue(voxel.getDoubleValue()).add(voxel.getLongKey()));
        }
        LongArrayList survivors = new LongArrayList();
        while (!queues.isEmpty() && isSpent(life(now - queues.firstDoubleKey()))) {
            queues.remove(queues.firstDoubleKey()).forEach((long key) -> {
                if (isSpent(life(now - stamps.get(key)))) {
                    stamps.remove(key);
                    removed.accept(key);
                } else {
                    survivors.add(key);
                }
            });
        }
        survivors.forEach((long key) -> queue(stamps.get(key)).add(key));
    }

    /** Inside the first frustum that holds it, a voxel loses a·t³/6 of its life, by having its stamp moved back. */
    private void sweepAll(double now, List<Frustum> frusta, LongConsumer removed) {
        queued = false;
        queues.clear();
        for (var voxels = stamps.long2DoubleEntrySet().fastIterator(); voxels.hasNext(); ) {
            Long2DoubleMap.Entry voxel = voxels.next();
            long key = voxel.getLongKey();
            double age = now - voxel.getDoubleValue();
            double loss = acceleration(frusta, keys.centre(key)) * age * age * age / 6;
            if (isSpent(life(age) - loss)) {
                voxels.remove();
                removed.accept(key);
            } else if (loss != 0 && (model == LINEAR || model == EXPONENTIAL)) {
                voxel.setValue(voxel.getDoubleValue() - loss);
            }
        }
    }

    private static double acceleration(List<Frustum> frusta, Vector3 centre) {
        for (int i = 0; i < frusta.size(); i++) {
            if (frusta.get(i).holds(centre)) {
                return frusta.get(i).acceleration;
            }
        }
        return 0;
    }

    private double life(double age) {
        return switch (model) {
            case LINEAR -> decay - age;
            // The exponential only nears zero, so a negative decay must keep its sign at any age.
            case EXPONENTIAL -> decay < 0 ? -1 : decay * Math.exp(-age);
            default -> Double.POSITIVE_INFINITY;
        };
    }

    private static boolean isSpent(double life) {
        return life < -Costmap.CLOCK_TICK;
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
