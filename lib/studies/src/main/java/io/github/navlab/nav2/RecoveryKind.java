package io.github.navlab.nav2;

/** What a robot did to get going again. */
public enum RecoveryKind {
    /** Emptied one costmap. Clearing both counts twice, as in Nav2's own count. */
    CLEAR,
    SPIN,
    WAIT,
    BACKUP,
    /** Drove on a heading, asked for teleoperation, or cleared part of a costmap. */
    OTHER
}
