package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The pose of one frame in another, composed through the links between them and sampled at 10 Hz as evo does. */
final class TfChain {
    private static final long STEP_NANOS = 100_000_000;
    /** A link that is silent for longer than this has lost its publisher, or its messages. */
    private static final long GAP_NANOS = 10_000_000_000L;

    private final Recording recording;
    private final String topic;
    private final TfTree tree;
    private final SortedMap<String, List<TfLink>> touching = new TreeMap<>();

    private TfChain(Recording recording, String topic, TfTree tree) {
        this.recording = recording;
        this.topic = topic;
        this.tree = tree;
        // Where topics repeat a link, the search meets the moving one first, then that of the topic's own namespace.
        tree.links().stream()
                .sorted(Comparator.comparing((TfLink link) -> link.fixed)
                        .thenComparing(link -> !link.topic.startsWith(topic)))
                .forEach(link -> Stream.of(link.parent, link.child)
                        .forEach(frame -> touching.computeIfAbsent(frame, key -> new ArrayList<>())
                                .add(link)));
    }

    /** {@code request} is {@code parent.child}, then perhaps a colon and the static topic. False if the topic has no TF. */
    static boolean read(Recording recording, String topic, String request, PoseTopics.Sink sink) {
        String[] words = request.split(":", 2);
        Set<String> statics =
                words.length > 1 ? Set.of(words[1]) : new HashSet<>(List.of("/tf_static", topic + "_static"));
        TfTree tree = TfTree.read(recording, topic, statics, null);
        // A recording of static links alone has no /tf, yet they are asked for by that name.
        if (tree.links().stream().noneMatch(link -> link.topic.equals(topic) || topic.equals("/tf"))) {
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
        TfChain chain = new TfChain(recording, topic, tree);
        List<String> ends = chain.ends(words[0]);
        List<TfLink> links = chain.between(ends.get(0), ends.get(1));
        if (!links.stream().allMatch(TfLink::isWhole)) {
            Set<String> children = links.stream().map(link -> link.child).collect(Collectors.toSet());
            chain = new TfChain(
                    recording, topic, TfTree.read(recording, topic, statics, link -> children.contains(link.child)));
            links = chain.between(ends.get(0), ends.get(1));
        }
        chain.sample(ends.get(0), links, sink);
        return true;
    }

    /** The parent and the child. A frame's own name may hold dots, so each dot is tried. */
    private List<String> ends(String pair) {
        String unknown = null;
        for (int dot = pair.indexOf('.'); dot >= 0; dot = pair.indexOf('.', dot + 1)) {
            List<String> ends = List.of(TfTree.frame(pair.substring(0, dot)), TfTree.frame(pair.substring(dot + 1)));
            if (touching.keySet().containsAll(ends)) {
                return ends;
            }
            if (unknown == null || touching.containsKey(ends.get(0))) {
                unknown = ends.get(touching.containsKey(ends.get(0)) ? 1 : 0);
            }
        }
        throw recording.refusal(
                unknown == null
                        ? "name two frames, as in " + Text.quote(topic + ":map.base_link") + ". "
                                + Text.choices("", touching.keySet(), "frames")
                        : "there is no frame " + Text.quote(unknown) + " on " + Text.quote(topic) + ". "
                                + Text.choices(unknown, touching.keySet(), "frames"));
    }

    /** The links that lead from {@code parent} to {@code child}, each either way round. */
    private List<TfLink> between(String parent, String child) {
        Map<String, TfLink> towardsChild = reach(child);
        if (!parent.equals(child) && !towardsChild.containsKey(parent)) {
            throw recording.refusal(Text.format(
                    "TF does not join %s to %s: the link above %s is missing, which would join its tree to that of %s."
                            + " Record the topic that carries it, often /tf_static, or name two frames of one tree.",
                    Text.quote(parent), Text.quote(child), Text.quote(root(child)), Text.quote(root(parent))));
        }
        List<TfLink> links = new ArrayList<>();
        for (String frame = parent; !frame.equals(child); ) {
            TfLink link = Objects.requireNonNull(towardsChild.get(frame));
            links.add(link);
            frame = across(link, frame);
        }
        return links;
    }

    /** For each frame joined to {@code start}, the first link of the shortest way there. */
    private Map<String, TfLink> reach(String start) {
        Map<String, TfLink> ways = new LinkedHashMap<>();
        Deque<String> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            String frame = pending.remove();
            for (TfLink link : touching.getOrDefault(frame, List.of())) {
                String other = across(link, frame);
                if (!other.equals(start) && ways.putIfAbsent(other, link) == null) {
                    pending.add(other);
                }
            }
        }
        return ways;
    }

    private String root(String frame) {
        return reach(frame).keySet().stream()
                .filter(other -> parents(other).isEmpty())
                .findFirst()
                .orElse(frame);
    }

    private List<String> parents(String frame) {
        return touching.getOrDefault(frame, List.of()).stream()
                .filter(link -> link.child.equals(frame))
                .map(link -> Text.quote(link.parent))
                .distinct()
                .toList();
    }

    private void sample(String parent, List<TfLink> links, PoseTopics.Sink sink) {
        links.forEach(this::prepare);
        List<TfLink> moving = links.stream().filter(link -> !link.fixed).toList();
        long origin = moving.isEmpty() ? 0 : tree.firstStamp();
        long from =
                Math.max(origin, moving.stream().mapToLong(TfLink::first).max().orElse(0));
        long to = moving.stream().mapToLong(TfLink::last).min().orElse(0);
        long start = from + Math.floorMod(origin - from, STEP_NANOS);
        long samples = to < start ? 0 : (to - start) / STEP_NANOS + 1;
        if (samples == 0
                || samples
                        > Limits.TF_SAMPLES
                                + moving.stream().mapToLong(TfLink::count).sum()) {
            throw recording.refusal((samples == 0
                            ? "the links of this TF chain share no time at which to sample it: "
                            : "the links of this TF chain span far more time than their transforms fill: ")
                    + moving.stream()
                            .limit(5)
                            .map(link -> link.name() + " has " + link.span())
                            .collect(Collectors.joining("; "))
                    + ". Check that their publishers use one clock.");
        }
        Progress progress = new Progress("Sampling TF", (double) samples);
        for (long i = 0; i < samples; i++) {
            long time = start + i * STEP_NANOS;
            Pose pose = Pose.IDENTITY;
            String frame = parent;
            for (TfLink link : links) {
                pose = pose.times(
                        link.parent.equals(frame)
                                ? link.at(time)
                                : link.at(time).inverse());
                frame = across(link, frame);
            }
            Vector3 p = pose.position();
            double[] q = pose.rotation().quaternion();
            sink.accept(Wire.seconds(time), new double[] {p.x(), p.y(), p.z(), q[0], q[1], q[2], q[3]});
            progress.reached((double) i);
        }
    }

    private void prepare(TfLink link) {
        long gap = link.sort();
        if (gap > GAP_NANOS) {
            recording.warn(Text.format(
                    "TF from %s is silent for %.1f s, and the poses in that gap are interpolated.",
                    link.name(), (double) gap / 1e9));
        }
        List<String> parents = parents(link.child);
        if (parents.size() > 1) {
            recording.warn("the frame " + Text.quote(link.child) + " has more than one parent ("
                    + String.join(", ", parents) + "), which TF forbids. The link from " + link.name() + " is used.");
        }
    }

    private static String across(TfLink link, String frame) {
        return link.parent.equals(frame) ? link.child : link.parent;
    }
}
