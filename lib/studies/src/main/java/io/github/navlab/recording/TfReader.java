package io.github.navlab.recording;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** One pass over TF topics: every link with its span, and as many of their transforms as fit a budget. */
final class TfReader {
    /** tf2 drops a transform if the squared length of its quaternion is this far from 1, or further. */
    private static final double QUATERNION_TOLERANCE = 0.01;

    private static final int TRANSFORMS_BETWEEN_BUDGET_CHECKS = 1 << 16;

    private final Map<List<String>, TfLink> links = new LinkedHashMap<>();
    private final Predicate<String> fixed;
    private final Predicate<TfLink> kept;
    private final long budgetBytes;
    private final double[] transform = new double[7];
    private long transforms;
    private long invalid;
    private long unnamed;
    private long firstRecorded = Long.MAX_VALUE;
    private long firstStamp;

    /** {@code fixed} tells the static topics, and {@code kept} the links whose transforms are wanted. */
    TfReader(Predicate<String> fixed, Predicate<TfLink> kept, long budgetBytes) {
        this.fixed = fixed;
        this.kept = kept;
        this.budgetBytes = budgetBytes;
    }

    static List<String> key(TfLink link) {
        return List.of(link.parent, link.child, link.topic);
    }

    Collection<TfLink> read(Recording recording, Predicate<String> topics) {
        recording.read(channel -> TfTree.holdsTransforms(channel.type) && topics.test(channel.topic), this::accept);
        inMemory().forEach(link -> link.loaded().finish());
        keepToBudget();
        if (invalid > 0) {
            recording.warn("left out " + Text.count(invalid, "transform")
                    + " with a quaternion whose length is not 1, or a value that is not finite. tf2 drops them too.");
        }
        if (unnamed > 0) {
            recording.warn("left out " + Text.count(unnamed, "transform")
                    + " with an empty frame name, or from a frame to itself. tf2 drops them too.");
        }
        return links.values();
    }

    /** The stamp of the transform that was recorded first on a topic that is not static, in nanoseconds. */
    long firstStamp() {
        return firstStamp;
    }

    private void accept(Channel channel, long recorded, Wire message) throws IOException {
        for (int left = message.length(); left > 0; left--) {
            long stamp = message.stamp();
            String parent = message.frame();
            String child = message.frame();
            message.doubles(transform);
            if (recorded < firstRecorded && !fixed.test(channel.topic)) {
                firstRecorded = recorded;
                firstStamp = stamp;
            }
            if (!PoseTopics.hasPosition(transform)
                    || Math.abs(PoseTopics.squaredQuaternionLength(transform) - 1) >= QUATERNION_TOLERANCE) {
                invalid++;
            } else if (parent.isEmpty() || child.isEmpty() || parent.equals(child)) {
                unnamed++;
            } else {
                link(parent, child, channel.topic).add(stamp, transform);
                if (++transforms % TRANSFORMS_BETWEEN_BUDGET_CHECKS == 0) {
                    keepToBudget();
                }
            }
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
            link.history = !link.fixed && kept.test(link) ? new TfHistory() : null;
            links.put(key, link);
        }
        return link;
    }

    /** Forgets the transforms of the links that are least likely to be asked for: leaves such as wheels, largest first. */
    private void keepToBudget() {
        Set<String> parents = links.values().stream().map(link -> link.parent).collect(Collectors.toSet());
        List<TfLink> likeliestFirst = inMemory().stream()
                .sorted(Comparator.comparing((TfLink link) -> !parents.contains(link.child))
                        .thenComparingLong(link -> link.loaded().bytes()))
                .toList();
        long bytes = 0;
        for (TfLink link : likeliestFirst) {
            bytes += link.loaded().bytes();
            if (bytes > budgetBytes) {
                link.history = null;
            }
        }
    }

    private List<TfLink> inMemory() {
        return links.values().stream().filter(link -> link.history != null).toList();
    }
}
