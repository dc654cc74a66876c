package io.github.navlab.costmap;

import io.github.navlab.geometry.Vector3;
import it.unimi.dsi.fastutil.floats.FloatArrayList;
import java.util.Arrays;

/**
 * Finds a point in each voxel that a cloud marks in STVL. Neighbouring pixels mostly share a voxel, so a small table of the latest
 * keys spares most points every test and look-up. A voxel may still be listed more than once.
 */
final class VoxelFinder {
    private static final float NEAREST_SQUARED = 0.0001f;
    private static final int RECENT_BITS = 12;
    private static final long NO_KEY = Long.MIN_VALUE;
    private static final int CHUNK = 3 * 512;

    private final VoxelKeys keys;
    private final long[] recent = new long[1 << RECENT_BITS];
    private final int[] found = new int[CHUNK / 3];

    /** What a point must satisfy: heights and a squared range, in single precision as upstream compares them. */
    private record Gate(Vector3 sensor, float low, float high, float farthestSquared) {
        boolean admits(float[] xyz, int p) {
            float z = xyz[p + 2];
            double dx = xyz[p] - sensor.x();
            double dy = xyz[p + 1] - sensor.y();
            double dz = z - sensor.z();
            float squared = (float) (dx * dx + dy * dy + dz * dz);
            return z >= low && z <= high && squared >= NEAREST_SQUARED && squared <= farthestSquared;
        }
    }

    VoxelFinder(VoxelKeys keys) {
        this.keys = keys;
    }

    /** The passthrough filter is applied in the same pass, which spares a copy. */
    SensorCloud find(SensorCloud cloud, Block source) {
        if (cloud.xyz.length == 0) {
            return cloud;
        }
        boolean limited = source.text("filter").equals("passthrough");
        double range = Math.abs(source.number("obstacle_range"));
        Vector3 from = cloud.sensor().position();
        double reach = from.length() + range;
        double height = Math.abs(from.z()) + range;
        if (!keys.hasRoom(reach, height)) {
            keys.requireRoom(
                    Math.min(reach, Math.max(cloud.reach(0), cloud.reach(1))), Math.min(height, cloud.reach(2)));
        }
        Gate gate = new Gate(
                from,
                limited ? (float) source.number("min_obstacle_height") : Float.NEGATIVE_INFINITY,
                limited ? (float) source.number("max_obstacle_height") : Float.POSITIVE_INFINITY,
                (float) (range * range));
        FloatArrayList points = new FloatArrayList();
        Arrays.fill(recent, NO_KEY);
        for (int start = 0; start < cloud.xyz.length; start += CHUNK) {
            int count = scan(cloud.xyz, start, Math.min(cloud.xyz.length, start + CHUNK), gate);
            for (int n = 0; n < count; n++) {
                points.addElements(points.size(), cloud.xyz, found[n], 3);
            }
        }
        return cloud.withPoints(points.toFloatArray());
    }

    /** The hot loop. It fills a fixed array, since a call that might allocate would push its values out of registers. */
    private int scan(float[] xyz, int start, int end, Gate gate) {
        long[] seen = recent;
        double perMetre = keys.perMetre;
        float low = gate.low;
        int count = 0;
        for (int p = start; p < end - 2; p += 3) {
            // Half of a camera's points are floor.
            if (xyz[p + 2] < low) {
                continue;
            }
            long key = VoxelKeys.key(xyz[p], xyz[p + 1], xyz[p + 2], perMetre);
            int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> (64 - RECENT_BITS)) & (seen.length - 1);
            if (seen[slot] != key && gate.admits(xyz, p)) {
                seen[slot] = key;
                found[count++] = p;
            }
        }
        return count;
    }
}
