package io.github.navlab.recording;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The links between frames that some TF topics hold. */
public final class TfTree {
    /** Transforms kept while it is unknown which links matter: about 20 MB. A longer recording is read twice. */
    private static final int KEPT_BLINDLY = 300_000;

    private final Map<List<String>, TfLink> links = new LinkedHashMap<>();
    private final Predicate<String> fixed;
    private final Predicate<TfLink> kept;
    private final String mainTopic;
    private final double[] transform = new double[7];
    private long transforms;
    private long invalid;
    private long firstRecorded = Long.MAX_VALUE;
    private long firstStamp;

    private TfTree(String mainTopic, Predicate<String> fixed, @Nullable Predicate<TfLink> kept) {
        this.mainTopic = mainTopic;
        this.fixed = fixed;
        this.kept = kept != null ? kept : link -> transforms < KEPT_BLINDLY;
    }

    /** The links of every TF topic, each parent before its children. */
    public static List<TfLink> survey(Recording recording) {
        TfTree tree = new TfTree("", TfTree::isStatic, link -> false);
        tree.read(recording, topic -> true);
        Map<String, List<TfLink>> below = new TreeMap<>();
        tree.links()
                .forEach(link -> below.computeIfAbsent(link.parent, key -> new ArrayList<>())
                        .add(link));
        Set<String> children = tree.links().stream().map(link -> link.child).collect(Collectors.toSet());
        // Roots first; what is left after them hangs in a loop.
        List<TfLink> ordered = new ArrayList<>();
        for (String top : below.keySet().stream()
                .sorted(Comparator.comparing(children::contains))
                .toList()) {
            Deque<TfLink> pending = new ArrayDeque<>();
            for (String frame = top; ; frame = ordered.get(ordered.size() - 1).child) {
                Objects.requireNonNullElse(below.remove(frame), List.<TfLink>of()).stream()
                        .sorted(Comparator.comparing((TfLink link) -> link.child)
                                .reversed())
                        .forEach(pending::push);
                if (pending.isEmpty()) {
                    break;
                }
                ordered.add(pending.pop());
            }
        }
        return ordered;
    }

    /** The links of one topic and its static ones, with the transforms of {@code kept}; if null, as many as fit. */
    static TfTree read(Recording recording, String topic, Set<String> statics, @Nullable Predicate<TfLink> kept) {
        TfTree tree = new TfTree(topic, name -> statics.contains(name) || isStatic(name), kept);
        tree.read(recording, name -> name.equals(topic) || statics.contains(name));
        return tree;
    }

    static boolean holdsTransforms(String type) {
        return type.equals("tf2_msgs/TFMessage") || type.equals("tf/tfMessage");
    }

    static boolean isStatic(String topic) {
        return topic.endsWith("tf_static");
    }

    /** A frame's name as tf2 holds it, without the leading slash of early ROS. */
    static String frame(String name) {
        return name.startsWith("/") ? name.substring(1) : name;
    }

    Collection<TfLink> links() {
        return links.values();
    }

    /** The stamp of the transform that was recorded first on the main topic, in nanoseconds. */
    long firstStamp() {
        return firstStamp;
    }

    private void read(Recording recording, Predicate<String> topics) {
        recording.read(channel -> holdsTransforms(channel.type) && topics.test(channel.topic), this::accept);
        if (invalid > 0) {
            recording.warn("left out " + Text.count(invalid, "transform")
                    + " with a zero quaternion or a value that is not finite.");
        }
    }

    private void accept(Channel channel, long recorded, Wire message) throws IOException {
        for (int left = message.length(); left > 0; left--) {
            long stamp = message.stamp();
            String parent = frame(message.text());
            String child = frame(message.text());
            for (int i = 0; i < transform.length; i++) {
                transform[i] = message.float64();
            }
            if (recorded < firstRecorded && channel.topic.equals(mainTopic)) {
                firstRecorded = recorded;
                firstStamp = stamp;
            }
            if (!PoseTopics.hasPosition(transform) || !PoseTopics.hasRotation(transform)) {
                invalid++;
                continue;
            }
            TfLink link = link(parent, child, channel.topic);
            link.note(stamp);
            if (kept.test(link)) {
                link.keep(stamp, transform);
            }
            transforms++;
        }
        message.end();
    }

    private TfLink link(String parent, String child, String topic) throws IOException {
        List<String> key = List.of(parent, child, topic);
        TfLink link = links.get(key);
        if (link == null) {
            if (links.size() == Limits.TF_LINKS || parent.length() + child.length() > Limits.TF_NAME_CHARACTERS) {
                throw new IOException(Text.format(
                        "TF is past the limit of %,d links with %,d characters in their names",
                        Limits.TF_LINKS, Limits.TF_NAME_CHARACTERS));
            }
            link = new TfLink(parent, child, topic, fixed.test(topic));
            links.put(key, link);
        }
        return link;
    }
}
