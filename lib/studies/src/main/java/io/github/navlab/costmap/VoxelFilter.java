package io.github.navlab.costmap;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;

/** STVL's {@code filter: voxel}: the points within the height limits become one centroid for each voxel. */
final class VoxelFilter {
    private VoxelFilter() {}

    static SensorCloud apply(SensorCloud cloud, Block source, double voxelSize) {
        float low = (float) source.number("min_obstacle_height");
        float high = (float) source.number("max_obstacle_height");
        float perMetre = 1 / (float) voxelSize;
        Long2ObjectLinkedOpenHashMap<double[]> sums = new Long2ObjectLinkedOpenHashMap<>();
        float[] xyz = cloud.xyz;
        long lastKey = Long.MIN_VALUE;
        double[] sum = new double[4];
        for (int p = 0; p < xyz.length; p += 3) {
            if (xyz[p + 2] >= low && xyz[p + 2] <= high) {
                long key = VoxelKeys.pack(
                        (int) Math.floor(xyz[p] * perMetre), (int) Math.floor(xyz[p + 1] * perMetre), (int)
                                Math.floor(xyz[p + 2] * perMetre));
                // Neighbouring pixels mostly share a voxel.
                sum = key == lastKey ? sum : sums.computeIfAbsent(key, (long unused) -> new double[4]);
                lastKey = key;
                for (int axis = 0; axis < 3; axis++) {
                    sum[axis] += xyz[p + axis];
                }
                sum[3]++;
            }
        }
        int fewest = source.integer("voxel_min_points");
        FloatArrayList centroids = new FloatArrayList();
        for (double[] voxel : sums.values()) {
            for (int axis = 0; axis < 3 && voxel[3] >= fewest; axis++) {
                centroids.add((float) (voxel[axis] / voxel[3]));
            }
        }
        return cloud.withPoints(centroids.toFloatArray());
    }
}
