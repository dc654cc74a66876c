package io.github.navlab.bench;

import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.geometry.PlanarPose;
import java.lang.ref.Reference;
import java.util.Locale;
import java.util.function.Supplier;

/** The heap that a live voxel takes, beside a plain HashMap grid. Prints a Markdown table. */
@SuppressWarnings("ReachabilityFenceUsage") // The fences only keep what is being weighed from being collected.
public final class VoxelMemory {
    /** The first count has just made the hash tables double, which is their emptiest. */
    private static final int[] VOXELS = {840_000, 1_000_000};

    private VoxelMemory() {}

    public static void main(String[] args) {
        System.out.println("| Live voxels | Voxels a column | navlab (bytes a voxel) | HashMap (bytes a voxel) |");
        System.out.println("|--:|--:|--:|--:|");
        for (int voxels : VOXELS) {
            for (int levels : new int[] {1, 10}) {
                SensorCloud cloud = VoxelBenchmark.slab(0, voxels, levels);
                float[] xyz = VoxelBenchmark.HashMapGrid.coordinates(cloud);
                long ours = retained(() -> {
                    Costmap costmap = Costmap.of(VoxelBenchmark.stvl(100));
                    // Marking again must not add to it.
                    for (int second = 0; second < 3; second++) {
                        costmap.observe(cloud);
                        costmap.update(second, PlanarPose.ORIGIN);
                    }
                    return costmap;
                });
                long plain = retained(() -> {
                    var grid = new VoxelBenchmark.HashMapGrid(VoxelBenchmark.HashMapGrid.HashedVoxel::new);
                    grid.mark(xyz, 0.0);
                    return grid;
                });
                Reference.reachabilityFence(cloud);
                Reference.reachabilityFence(xyz);
                System.out.printf(
                        Locale.ROOT, "| %,d | %d | %d | %d |%n", voxels, levels, ours / voxels, plain / voxels);
            }
        }
    }

    private static long retained(Supplier<Object> maker) {
        long before = used();
        Object made = maker.get();
        long after = used();
        Reference.reachabilityFence(made);
        return after - before;
    }

    private static long used() {
        System.gc();
        System.gc();
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
