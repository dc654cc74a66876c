package io.github.navlab.navigation;

/** How a {@link DriveRun} ended. */
public enum DriveOutcome {
    /** The tree succeeded: the robot believes that it has arrived. */
    SUCCEEDED,
    /** The tree failed, as when its recoveries ran out. */
    ABORTED,
    /** The robot drove into a wall or an object. */
    COLLIDED,
    /** The tree was still running at the time limit. */
    TIMED_OUT
}
