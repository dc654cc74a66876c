package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.MatchOptions;
import io.github.navlab.trajectory.ProjectionPlane;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that move the estimate onto the reference, and flatten both. */
final class AlignmentFlags {
    @Option(
            names = {"-a", "--align"},
            order = 10,
            description = "Fit a rotation and translation (Umeyama).")
    boolean rigid;

    @Option(
            names = {"-s", "--correct_scale"},
            order = 11,
            description = "Fit the scale.")
    boolean scale;

    @Option(names = "--align_origin", order = 12, description = "Put the first pose on the reference's.")
    boolean origin;

    @Option(names = "--align_yaw", order = 13, description = "Fit a turn about z and a translation.")
    boolean yaw;

    @Option(names = "--n_to_align", order = 14, paramLabel = "N", description = "Fit to the first N pairs only.")
    int count = -1;

    @Option(names = "--project_to_plane", order = 15, paramLabel = "xy|xz|yz", description = "Flatten after aligning.")
    @Nullable
    ProjectionPlane plane;

    Alignment alignment() {
        if ((rigid && origin) || (yaw && (rigid || origin || scale))) {
            throw new InputException("Choose one of -a, --align_origin and --align_yaw; -s goes with the first two.");
        }
        if (rigid || origin) {
            return rigid
                    ? (scale ? Alignment.SIMILARITY : Alignment.RIGID)
                    : (scale ? Alignment.SCALE_AND_ORIGIN : Alignment.ORIGIN);
        }
        return yaw ? Alignment.YAW : scale ? Alignment.SCALE : Alignment.NONE;
    }

    MatchOptions addTo(MatchOptions options) {
        return plane == null
                ? addWithoutPlane(options)
                : addWithoutPlane(options).withPlane(plane);
    }

    MatchOptions addWithoutPlane(MatchOptions options) {
        MatchOptions aligned = options.withAlignment(alignment());
        return count == -1 ? aligned : aligned.withAlignedPoses(count);
    }
}
