package io.github.navlab.recording;

import io.github.navlab.geometry.Pose;
import io.github.navlab.io.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The frames of a recording and the links between them. {@link #chain} gives the pose of any frame in any other. */
public final class TfTree {
    /** Memory for transforms while it is unknown which links matter. Links that did not fit are read again on demand. */
    private static final long BUDGET_BYTES = 48 << 20;
    /** A link that is silent for longer than this has lost its publisher, or its messages. */
    private static final long GAP_NANOS = 10_000_000_000L;

    private final Recording recording;
    private final Predicate<String> topics;
    private final Predicate<String> fixed;
    private final SortedMap<String, List<TfLink>> touching = new TreeMap<>();
    private final long firstStamp;

    /** Reads the TF {@code topics}, of which those that are {@code fixed} hold static links. */
    TfTree(Recording recording, Predicate<String> topics, Predicate<String> fixed) {
        this(recording, topics, fixed, BUDGET_BYTES);
    }

    TfTree(Recording recording, Predicate<String> topics, Predicate<String> fixed, long budgetBytes) {
        this.recording = recording;
        this.topics = topics;
        this.fixed = fixed;
        TfReader reader = new TfReader(fixed, link -> true, budgetBytes);
        // Where topics repeat a link, the search meets the moving one first, then that of the innermost namespace.
        reader.read(recording, topics).stream()
                .sorted(Comparator.comparing((TfLink link) -> link.fixed)
                        .thenComparingInt(link -> -namespace(link.topic).length()))
                .forEach(this::join);
        firstStamp = reader.firstStamp();
    }

    /**
     * Reads the TF of the robot that publishes {@code nearTopic}: for {@code /robot/scan}, the TF topics in {@code /}
     * and in {@code /robot/}. If those have no links, it reads all TF topics. The tree may be empty.
     */
    public static TfTree read(Recording recording, String nearTopic) {
        Predicate<String> near = topic -> namespace(nearTopic).startsWith(namespace(topic));
        TfTree tree = new TfTree(recording, near.and(topic -> topic.matches("(.*/)?tf(_static)?")), TfTree::isStatic);
        boolean elsewhere =
                tree.frames().isEmpty() && recording.topics().stream().anyMatch(topic -> holdsTransforms(topic.type()));
        return elsewhere ? new TfTree(recording, topic -> true, TfTree::isStatic) : tree;
    }

    /** The links of every TF topic, each parent before its children. */
    public static List<TfLink> survey(Recording recording) {
        Collection<TfLink> links = new TfReader(TfTree::isStatic, link -> false, 0).read(recording, topic -> true);
        Map<String, List<TfLink>> below = new TreeMap<>();
        links.forEach(link ->
                below.computeIfAbsent(link.parent, key -> new ArrayList<>()).add(link));
        Set<String> children = links.stream().map(link -> link.child).collect(Collectors.toSet());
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

    /** The frames, in name order. */
    public Set<String> frames() {
        return Collections.unmodifiableSet(touching.keySet());
    }

    /** The frames that TF puts directly above this one: none for a root, and more than one only by mistake. */
    public List<String> parents(String frame) {
        return links(frame).stream()
                .filter(link -> link.child.equals(frame))
                .map(link -> link.parent)
                .distinct()
                .toList();
    }

    /** Adds a static link that the recording lacks. It replaces any recorded link between the same two frames. */
    public void addStatic(String parent, String child, Pose pose) {
        TfLink link = new TfLink(frame(parent), frame(child), "", true);
        link.latest = pose;
        for (String end : List.of(link.parent, link.child)) {
            touching.computeIfAbsent(end, key -> new ArrayList<>())
                    .removeIf(other -> other.across(end).equals(link.across(end)));
        }
        join(link);
    }

    /** Whether links lead from one frame to the other. A frame is joined to itself, even if TF does not know it. */
    public boolean joins(String parent, String child) {
        return frame(parent).equals(frame(child)) || reach(frame(child)).containsKey(frame(parent));
    }

    /** The pose of {@code child} in {@code parent} over time. They may be any two joined frames, either way round. */
    public synchronized TfChain chain(String parent, String child) {
        List<TfLink> links = between(frame(parent), frame(child));
        load(links);
        links.forEach(this::warnOfOddities);
        return new TfChain(frame(parent), links);
    }

    /** A frame's name as tf2 holds it, without the leading slash of early ROS. */
    public static String frame(String name) {
        return name.startsWith("/") ? name.substring(1) : name;
    }

    static boolean holdsTransforms(String type) {
        return type.equals("tf2_msgs/TFMessage") || type.equals("tf/tfMessage");
    }

    static boolean isStatic(String topic) {
        return topic.endsWith("tf_static");
    }

    boolean hasLinksOn(String topic) {
        return touching.values().stream().flatMap(List::stream).anyMatch(link -> link.topic.equals(topic));
    }

    /** The stamp of the moving transform that was recorded first, in nanoseconds. */
    long firstStamp() {
        return firstStamp;
    }

    /** "robot/" for /robot/tf. ROS 1 bags may hold a topic without its leading slash. */
    private static String namespace(String topic) {
        return frame(topic.substring(0, topic.lastIndexOf('/') + 1));
    }

    private void join(TfLink link) {
        for (String end : List.of(link.parent, link.child)) {
            touching.computeIfAbsent(end, key -> new ArrayList<>()).add(link);
        }
    }

    private List<TfLink> links(String frame) {
        return touching.getOrDefault(frame, List.of());
    }

    /** The links that lead from {@code parent} to {@code child}, each either way round. */
    private List<TfLink> between(String parent, String child) {
        Map<String, TfLink> towardsChild = reach(child);
        if (!parent.equals(child) && !towardsChild.containsKey(parent)) {
            for (String frame : List.of(parent, child)) {
                if (!touching.containsKey(frame)) {
                    throw recording.refusal(
                            "TF has no frame " + Text.quote(frame) + ". " + Text.choices(frame, frames(), "TF frames"));
                }
            }
            throw recording.refusal(Text.format(
                    "TF does not join %s to %s: the link above %s is missing, which would join its tree to that of %s."
                            + " Record the topic that carries it, often /tf_static, or name two frames of one tree.",
                    Text.quote(parent), Text.quote(child), Text.quote(root(child)), Text.quote(root(parent))));
        }
        List<TfLink> links = new ArrayList<>();
        for (String frame = parent; !frame.equals(child); ) {
            TfLink link = Objects.requireNonNull(towardsChild.get(frame));
            links.add(link);
            frame = link.across(frame);
        }
        return links;
    }

    /** For each frame joined to {@code start}, the first link of the shortest way there. */
    private Map<String, TfLink> reach(String start) {
        Map<String, TfLink> ways = new LinkedHashMap<>();
        Deque<String> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            String frame = pending.remove();
            for (TfLink link : links(frame)) {
                String other = link.across(frame);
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

    /** Reads again those of the links whose transforms did not fit the budget. */
    private void load(List<TfLink> links) {
        Map<List<String>, TfLink> missing = new HashMap<>();
        links.stream()
                .filter(link -> !link.fixed && link.history == null)
                .forEach(link -> missing.put(TfReader.key(link), link));
        if (!missing.isEmpty()) {
            TfReader reader = new TfReader(fixed, link -> missing.containsKey(TfReader.key(link)), Long.MAX_VALUE);
            for (TfLink read : reader.read(recording, topics)) {
                TfLink link = missing.get(TfReader.key(read));
                if (link != null) {
                    link.history = read.history;
                }
            }
        }
    }

    private void warnOfOddities(TfLink link) {
        long gap = link.fixed ? 0 : link.loaded().longestGap();
        if (gap > GAP_NANOS) {
            recording.warn(Text.format(
                    "TF from %s is silent for %.1f s, and the poses in that gap are interpolated.",
                    link.name(), Recording.seconds(gap)));
        }
        List<String> parents = parents(link.child).stream().map(Text::quote).toList();
        if (parents.size() > 1) {
            recording.warn("the frame " + Text.quote(link.child) + " has more than one parent ("
                    + String.join(", ", parents) + "), which TF forbids. The link from " + link.name() + " is used.");
        }
    }
}
