package io.github.navlab.replay;

import io.github.navlab.geometry.Pose;
import io.github.navlab.io.Text;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.TfChain;
import io.github.navlab.recording.TfTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The pose of any frame in a costmap's global frame. Both threads of a {@link Relay} ask for it. */
final class Frames {
    /** A frame's chain, with its last answer: each message and update asks for one stamp several times. */
    private static final class Track {
        final TfChain chain;
        long stamp;

        @Nullable
        Pose pose;

        Track(TfChain chain) {
            this.chain = chain;
        }
    }

    private final Recording recording;
    private final TfTree tf;
    private final String global;
    private final Map<String, Optional<Track>> tracks = new HashMap<>();

    Frames(Recording recording, TfTree tf, String global) {
        this.recording = recording;
        this.tf = tf;
        this.global = TfTree.frame(global);
    }

    /** Null if TF does not cover the frame at this stamp. */
    @Nullable
    synchronized Pose at(String frame, long stamp) {
        Track track = track(frame).orElse(null);
        if (track != null && (track.pose == null || track.stamp != stamp)) {
            track.pose = track.chain.at(stamp);
            track.stamp = stamp;
        }
        return track == null ? null : track.pose;
    }

    /** Refuses a frame that TF never joins to the global frame; {@code user} says whose frame it is. */
    void require(String frame, String user) {
        if (track(frame).isPresent()) {
            return;
        }
        String name = TfTree.frame(frame);
        String missing = tf.frames().contains(global) || !tf.frames().contains(name) ? name : global;
        throw recording.refusal(Text.format(
                "TF does not join the global frame %s to %s, the frame of %s. %s Record /tf and /tf_static, correct"
                        + " the frame's name, or give the missing link with withTransform(...).",
                Text.quote(global),
                Text.quote(name),
                user,
                Text.choices(tf.frames().contains(missing) ? "" : missing, tf.frames(), "frames")));
    }

    /** When TF covers a frame, for a message about stamps that it does not cover. */
    String coverage(String frame) {
        return track(frame).map(track -> track.chain.spans()).orElse("TF does not know " + Text.quote(frame));
    }

    private synchronized Optional<Track> track(String frame) {
        Optional<Track> track = tracks.get(frame);
        if (track == null) {
            String child = TfTree.frame(frame);
            track = tf.joins(global, child) ? Optional.of(new Track(tf.chain(global, child))) : Optional.empty();
            tracks.put(frame, track);
        }
        return track;
    }
}
