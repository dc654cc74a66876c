package io.github.navlab.health;

/** What matching a scan to the map could show. */
public enum ScanVerdict {
    /** The scan shows x, y and yaw. */
    MATCHED,
    /** The walls in view are parallel, so the scan shows the yaw and the position across them, but not along them. */
    CORRIDOR,
    /** Different poses fit equally well, as among evenly spaced posts or in a round room. */
    AMBIGUOUS,
    /** No pose nearby fits, and the scan contradicts the reported pose: the robot is lost, or the map is out of date. */
    NO_FIT,
    /** Too few returns lie on the map's walls to tell, as in clutter or open space. Nothing contradicts the pose. */
    FEW_WALLS
}
