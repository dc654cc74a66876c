package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A TF chain as a trajectory, sampled at 10 Hz as evo does. */
final class TfSamples {
    private static final long STEP_NANOS = 100_000_000;

    private TfSamples() {}

    /** {@code request} is {@code parent.child}, then perhaps a colon and the static topic. False if the topic has no TF. */
    static boolean read(Recording recording, String topic, String request, PoseTopics.Sink sink) {
        String[] words = request.split(":", 2);
        List<String> statics = words.length > 1 ? List.of(words[1]) : List.of("/tf_static", topic + "_static");
        TfTree tree = new TfTree(
                recording,
                name -> name.equals(topic) || statics.contains(name),
                name -> statics.contains(name) || TfTree.isStatic(name));
        // A recording of static links alone has no /tf, yet they are asked for by that name.
        if (topic.equals("/tf") ? tree.frames().isEmpty() : !tree.hasLinksOn(topic)) {
            return false;
        }
        List<String> known = recording.topics().stream()
                .filter(candidate -> TfTree.holdsTransforms(candidate.type()))
                .map(Recording.Topic::name)
                .toList();
        if (words.length > 1 && !known.contains(words[1])) {
            throw recording.refusal("there is no static topic " + Text.quote(words[1]) + ". "
                    + Text.choices(words[1], known, "TF topics"));
        }
        List<String> ends = ends(recording, topic, words[0], tree.frames());
        sample(recording, tree.chain(ends.get(0), ends.get(1)), tree.firstStamp(), sink);
        return true;
    }

    /** The parent and the child. A frame's own name may hold dots, so each dot is tried. */
    private static List<String> ends(Recording recording, String topic, String pair, Set<String> frames) {
        String unknown = null;
        for (int dot = pair.indexOf('.'); dot >= 0; dot = pair.indexOf('.', dot + 1)) {
            List<String> ends = List.of(TfTree.frame(pair.substring(0, dot)), TfTree.frame(pair.substring(dot + 1)));
            if (frames.containsAll(ends)) {
                return ends;
            }
            if (unknown == null || frames.contains(ends.get(0))) {
                unknown = ends.get(frames.contains(ends.get(0)) ? 1 : 0);
            }
        }
        throw recording.refusal(
                unknown == null
                        ? "name two frames, as in " + Text.quote(topic + ":map.base_link") + ". "
                                + Text.choices("", frames, "frames")
                        : "there is no frame " + Text.quote(unknown) + " on " + Text.quote(topic) + ". "
                                + Text.choices(unknown, frames, "frames"));
    }

    private static void sample(Recording recording, TfChain chain, long firstStamp, PoseTopics.Sink sink) {
        long origin = chain.isStatic() ? 0 : firstStamp;
        long from = Math.max(origin, chain.first());
        long to = chain.isStatic() ? 0 : chain.last();
        long start = from + Math.floorMod(origin - from, STEP_NANOS);
        long samples = to < start ? 0 : (to - start) / STEP_NANOS + 1;
        if (samples == 0 || samples > Limits.TF_SAMPLES + chain.transforms()) {
            throw recording.refusal((samples == 0
                            ? "the links of this TF chain share no time at which to sample it: "
                            : "the links of this TF chain span far more time than their transforms fill: ")
                    + chain.spans() + ". Check that their publishers use one clock.");
        }
        Progress progress = new Progress("Sampling TF", (double) samples);
        for (long i = 0; i < samples; i++) {
            long time = start + i * STEP_NANOS;
            Pose pose = Objects.requireNonNull(chain.at(time));
            Vector3 p = pose.position();
            double[] q = pose.rotation().quaternion();
            sink.accept(Recording.seconds(time), new double[] {p.x(), p.y(), p.z(), q[0], q[1], q[2], q[3]});
            progress.reached((double) i);
        }
    }
}
