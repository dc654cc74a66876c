package io.github.navlab.cli;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputException;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TransformFile;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** evo_traj's flags that multiply every pose by the transform in a file. */
final class TransformFlags {
    @Option(
            names = "--transform_left",
            order = 6,
            paramLabel = "FILE",
            description =
                    "Multiply each pose from the left: a change of the world frame. JSON, .npy, or a 4x4 matrix as text.")
    @Nullable
    Path left;

    @Option(
            names = "--transform_right",
            order = 7,
            paramLabel = "FILE",
            description = "Multiply from the right: a change of the body frame.")
    @Nullable
    Path right;

    @Option(names = "--invert_transform", order = 8, description = "Use the inverse of the file's transform.")
    boolean invert;

    @Option(
            names = "--propagate_transform",
            order = 9,
            description = "With --transform_right: apply it to each step, so that it adds up as drift.")
    boolean propagate;

    /** Reads the files once, and gives what they do to a trajectory. */
    UnaryOperator<Trajectory> read(Consumer<String> warn) {
        Similarity world = left == null ? null : read(left, warn);
        Similarity body = right == null ? null : read(right, warn);
        if (world != null && body != null) {
            warn.accept(
                    "Both transforms were applied. evo would apply only the file of --transform_left, from the right.");
        }
        if ((propagate && body == null) || (invert && body == null && world == null)) {
            warn.accept((propagate ? "--propagate_transform" : "--invert_transform")
                    + " has no effect without --transform_right" + (propagate ? "." : " or --transform_left."));
        }
        if (propagate && body != null && body.scale() != 1) {
            throw new InputException(
                    "--propagate_transform needs a transform without scale, since the scale would multiply at every step.");
        }
        return path -> {
            Trajectory moved = world == null ? path : path.transformed(world);
            if (body == null) {
                return moved;
            }
            Pose offset = new Pose(body.rotation(), body.translation());
            return propagate ? moved.propagated(offset) : moved.transformedRight(offset);
        };
    }

    private Similarity read(Path file, Consumer<String> warn) {
        Similarity transform = TransformFile.read(file);
        if (invert && transform.scale() != 1) {
            warn.accept("The scale of " + file.getFileName() + " was inverted too. evo would leave it as it is.");
        }
        return invert ? transform.inverse() : transform;
    }
}
