package io.github.navlab.replay;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds the recorded topic that a source's {@code topic} means.
 *
 * @hidden
 */
public final class SourceTopics {
    private SourceTopics() {}

    /** The first of the {@link #candidates} that is among the {@code recorded} topics, as the recording spells it. */
    public static Optional<String> find(
            String topic, String costmapNode, Map<String, String> remaps, Collection<String> recorded) {
        // ROS 1 records a topic as it was typed, so its leading slash may be missing.
        return candidates(topic, costmapNode, remaps).stream()
                .flatMap(name -> Stream.of(name, name.substring(1)))
                .filter(recorded::contains)
                .findFirst();
    }

    /**
     * The full names that a topic may have: below the costmap's namespace, and then beside it. A remap may name the
     * topic as the file does, or by either of those names. The node is such as {@code local_costmap/local_costmap}.
     */
    public static List<String> candidates(String topic, String costmapNode, Map<String, String> remaps) {
        String below = parent(absolute(costmapNode.replaceAll("\\*+/", "")));
        List<String> names = topic.startsWith("/")
                ? List.of(topic)
                : Stream.of(below + "/" + topic, parent(below) + "/" + topic)
                        .distinct()
                        .toList();
        return Stream.concat(Stream.of(topic), names.stream())
                .flatMap(name -> Stream.ofNullable(remaps.get(name)))
                .findFirst()
                .map(remapped -> List.of(absolute(remapped)))
                .orElse(names);
    }

    private static String absolute(String name) {
        return name.startsWith("/") ? name : "/" + name;
    }

    private static String parent(String name) {
        return name.substring(0, Math.max(0, name.lastIndexOf('/')));
    }
}
