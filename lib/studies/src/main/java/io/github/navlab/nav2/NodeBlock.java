package io.github.navlab.nav2;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;

/**
 * What a parameter file holds under one {@code ros__parameters}, by dotted key. {@code name} is the node's name or
 * pattern in segments, and {@code headers} has the line of each nested map.
 */
record NodeBlock(List<String> name, int line, NavigableMap<String, RosValue> values, Map<String, Integer> headers) {
    static boolean isWildcard(String segment) {
        return segment.equals("*") || segment.equals("**");
    }

    /** A segment of the name, counted from its end from 0; empty past its start. */
    String fromEnd(int index) {
        return index < name.size() ? name.get(name.size() - 1 - index) : "";
    }

    /** Whether this block applies to a node: {@code *} stands for one segment, and {@code **} for any number. */
    boolean matches(List<String> node) {
        if (name.stream().noneMatch(NodeBlock::isWildcard)) {
            return name.equals(node);
        }
        boolean[] matched = new boolean[node.size() + 1];
        matched[0] = true;
        for (String segment : name) {
            boolean[] next = new boolean[matched.length];
            for (int i = 0; i < next.length; i++) {
                next[i] = segment.equals("**")
                        ? matched[i] || (i > 0 && next[i - 1])
                        : i > 0 && matched[i - 1] && (segment.equals("*") || segment.equals(node.get(i - 1)));
            }
            matched = next;
        }
        return matched[node.size()];
    }
}
