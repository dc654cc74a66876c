package io.github.navlab.trajectory;

/** A text format of poses. In every one, a header that names the position and orientation columns has the last word. */
public enum TrajectoryFormat {
    /** {@code t x y z qx qy qz qw}, in seconds and metres. */
    TUM,
    /** The top three rows of the 4×4 pose, with no time; a thirteenth column in front is the frame's number. */
    KITTI,
    /** {@code t,x,y,z,qw,qx,qy,qz}, in nanoseconds and metres; further columns are ignored. */
    EUROC,
    /** Named columns, of which only x and y are needed. Without a header, the format that the rows' width implies. */
    CSV
}
