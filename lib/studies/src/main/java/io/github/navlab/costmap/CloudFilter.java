package io.github.navlab.costmap;

import java.util.Locale;

/** What STVL does to a source's cloud as it arrives: the source's {@code filter}. */
public enum CloudFilter {
    /** Drops the points outside the source's height limits. */
    PASSTHROUGH,
    /** Does that too, and keeps one point for each voxel that has {@code voxel_min_points}. */
    VOXEL,
    /** Keeps every point, so that the height limits have no effect. */
    NONE;

    /** As a parameter file spells it. */
    String spelling() {
        return name().toLowerCase(Locale.ROOT);
    }
}
