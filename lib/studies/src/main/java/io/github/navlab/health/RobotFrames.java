package io.github.navlab.health;

import io.github.navlab.io.Text;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.TfTree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** The three frames of REP 105, as this robot names them. {@code odom} is empty if the robot hangs from the map itself. */
record RobotFrames(String map, String odom, String base) {
    /** {@code sensor} is the frame of the scans, or empty; {@code usualMap} is the map's frame unless the options differ. */
    static RobotFrames find(Recording recording, TfTree tf, HealthOptions options, String usualMap, String sensor) {
        if (tf.frames().isEmpty()) {
            throw recording.refusal("there is no TF, so the robot's pose is unknown. Record /tf and /tf_static.");
        }
        // Several robots may share one tree. The frames above this robot's laser are its own.
        List<String> above = lineage(tf, options.baseFrame.isEmpty() ? sensor : TfTree.frame(options.baseFrame));
        String map = given(options.mapFrame)
                .or(() -> named(above, usualMap))
                .or(() -> named(tf.frames(), usualMap))
                .orElseThrow(() -> recording.refusal("TF has no frame " + Text.quote(usualMap)
                        + ". Record while the localiser runs, or name the map's frame with withMapFrame(...). "
                        + Text.choices(usualMap, tf.frames(), "TF frames")));
        int depth = above.indexOf(map);
        String base = given(options.baseFrame)
                .or(() -> named(above, "base_link"))
                .or(() -> named(above, "base_footprint"))
                .or(() -> named(tf.frames(), "base_link"))
                .or(() -> named(tf.frames(), "base_footprint"))
                .or(() -> depth > 0 ? Optional.of(above.get(Math.max(0, depth - 2))) : Optional.empty())
                .orElseThrow(() -> recording.refusal("TF does not show which frame is the robot's. Name that frame with"
                        + " withBaseFrame(...). " + Text.choices("", tf.frames(), "TF frames")));
        List<String> aboveBase = lineage(tf, base);
        int baseDepth = aboveBase.indexOf(map);
        String odom = given(options.odomFrame)
                .or(() -> named(aboveBase, "odom"))
                .or(() -> baseDepth > 1 ? Optional.of(aboveBase.get(baseDepth - 1)) : Optional.empty())
                // Below a frame that is fixed to the robot there is no odometry, and its motion would look like jumps.
                .filter(frame ->
                        !options.odomFrame.isEmpty() || !tf.chain(frame, base).isStatic() || frame.endsWith("odom"))
                .orElse("");
        return new RobotFrames(map, odom, base);
    }

    private static Optional<String> given(String frame) {
        return Optional.of(TfTree.frame(frame)).filter(name -> !name.isEmpty());
    }

    /** The frame of this name, or else the only one that has it after a prefix, as in robot1/odom. */
    private static Optional<String> named(Collection<String> frames, String name) {
        List<String> prefixed =
                frames.stream().filter(frame -> frame.endsWith("/" + name)).toList();
        return frames.contains(name)
                ? Optional.of(name)
                : prefixed.stream().findFirst().filter(only -> prefixed.size() == 1);
    }

    /** A frame, its parent, and so on up to the root. */
    private static List<String> lineage(TfTree tf, String frame) {
        List<String> frames = new ArrayList<>();
        for (List<String> next = List.of(frame); !next.isEmpty() && !frames.contains(next.get(0)); ) {
            frames.add(next.get(0));
            next = tf.parents(next.get(0));
        }
        return frames;
    }
}
