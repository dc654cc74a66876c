package io.github.navlab.core;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What STVL remembers: for each voxel that held a point, the time of its last mark. One update of the layer is
 *
 * <pre>
 *   1. forget(now, frusta)     apply the {@link DecayLaw} to every voxel
 *   2. lethalCells(…)          draw the voxels that are left
 *   3. mark(points, now)       stamp the voxels of the cloud in the buffer
 * </pre>
 *
 * So a mark shows one update late, and a cloud that stays in the buffer is marked again for ever.
 */
public final class VoxelMemory {
    private final double voxelSize;
    private final DecayLaw law;

    /** From a voxel's centre to its stamp. */
    private final Map<Vector3, Double> stamps = new LinkedHashMap<>();

    /** An empty memory of cubes with edges of {@code voxelSize} metres. */
    public VoxelMemory(double voxelSize, DecayLaw law) {
        Arguments.positive(voxelSize, "voxelSize");
        this.voxelSize = voxelSize;
        this.law = law;
    }

    /** Removes the voxels that have expired, and ages those inside a frustum. */
    public void forget(double now, List<Frustum> frusta) {
        Arguments.finite(now, "now");
        for (Vector3 voxel : voxels()) {
            double stamp = Objects.requireNonNull(stamps.get(voxel));
            double acceleration = Frustum.accelerationAt(voxel, frusta);
            if (law.isExpired(now - stamp, acceleration)) {
                stamps.remove(voxel);
            } else {
                stamps.put(voxel, stamp - law.frustumLoss(now - stamp, acceleration));
            }
        }
    }

    /** Starts the life of each point's voxel anew. */
    public void mark(List<Vector3> points, double now) {
        Arguments.finite(now, "now");
        for (Vector3 p : points) {
            Arguments.finite(p.length(), "Each of points");
            stamps.put(new Vector3(centre(p.x(), voxelSize), centre(p.y(), voxelSize), centre(p.z(), voxelSize)), now);
        }
    }

    /** The centres of the voxels, in the order of their first marks. */
    public List<Vector3> voxels() {
        return List.copyOf(stamps.keySet());
    }

    /** The centres of the costmap cells, {@code resolution} metres wide, that have a voxel above them. */
    public List<Point> lethalCells(double resolution) {
        Arguments.positive(resolution, "resolution");
        return stamps.keySet().stream()
                .map(voxel -> new Point(centre(voxel.x(), resolution), centre(voxel.y(), resolution)))
                .distinct()
                .toList();
    }

    private static double centre(double coordinate, double size) {
        return (Math.floor(coordinate / size) + 0.5) * size;
    }
}
