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
        for (int p = 0; p < xyz.length; p += 3) {
            if (xyz[p + 2] >= low && xyz[p + 2] <= high) {
                long key = VoxelKeys.pack(
                        (int) Math.floor(xyz[p] * perMetre), (int) Math.floor(xyz[p + 1] * perMetre), (int)
                                Math.floor(xyz[p + 2] * perMetre));
                double[] sum = sums.computeIfAbsent(key, (long unused) -> new double[4]);
                for (int axis = 0; axis < 3; axis++) {
                    sum[axis] += xyz[p + axis];
                }
                sum[3]++;
            }
        }
        int fewest = source.integer("voxel_min_points");
        FloatArrayList centroids = new FloatArrayList();
        for (double[] sum : sums.values()) {
            for (int axis = 0; axis < 3 && sum[3] >= fewest; axis++) {
                centroids.add((float) (sum[axis] / sum[3]));
            }
        }
        return cloud.withPoints(centroids.toFloatArray());
    }
}
