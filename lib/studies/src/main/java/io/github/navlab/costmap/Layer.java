package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Vector3;
import java.util.List;

/** One plugin of a costmap. Each update first lets every layer {@link #update}, then every layer {@link #write}. */
interface Layer {
    /** What an update knows: the clock in seconds, the robot, the cells under it, and where the grid now lies. */
    @SuppressWarnings("ArrayRecordComponent") // Made once an update and never compared.
    record Cycle(double time, PlanarPose robot, int[] footprint, Window window) {}

    /** Brings the layer up to date, and touches every cell that it will now write differently. */
    void update(Cycle cycle, DirtyBox box);

    /** Merges the layer into the master grid, inside the box. */
    void write(byte[] master, DirtyBox box);

    /** What {@link #write} would make of one cell, if that could make it lethal or stop it being so. */
    default byte merged(int cell, byte below) {
        return below;
    }

    /** Forgets what sensors have shown, but not their buffered clouds. */
    default void clear() {}

    /** The centres of the marked voxels. */
    default List<Vector3> voxels() {
        return List.of();
    }
}
