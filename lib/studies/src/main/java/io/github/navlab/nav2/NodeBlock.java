package io.github.navlab.nav2;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * What a parameter file holds under one {@code ros__parameters}, by dotted key. {@code name} is the node's name or
 * pattern in segments, and {@code headers} has the line of each nested map.
 */
record NodeBlock(List<String> name, int line, NavigableMap<String, RosValue> values, Map<String, Integer> headers) {
    private static final String PARAMETERS = "ros__parameters";

    /** Every block in file order. Values outside any block, which ROS refuses, are added to {@code strays}. */
    static List<NodeBlock> all(Yaml file, List<String> strays) {
        List<NodeBlock> blocks = new ArrayList<>();
        collect(file, "", blocks, strays);
        return blocks;
    }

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

    private static void collect(Yaml map, String path, List<NodeBlock> blocks, List<String> strays) {
        for (Map.Entry<String, Yaml> entry : entries(map)) {
            String key = entry.getKey();
            Yaml value = entry.getValue();
            if (key.equals(PARAMETERS)) {
                if (path.isEmpty()) {
                    throw value.error(PARAMETERS + " has no node above it. Put it under a node's name, or under /**.");
                }
                if (blocks.size() == Limits.PARAMETER_NODES) {
                    throw value.error(
                            Text.format("more than the limit of %,d nodes. Split the file.", Limits.PARAMETER_NODES));
                }
                List<String> name = Arrays.stream(path.split("/", -1))
                        .filter(segment -> !segment.isEmpty())
                        .toList();
                NodeBlock block = new NodeBlock(name, map.line(), new TreeMap<>(), new HashMap<>());
                block.flatten(value, "");
                blocks.add(block);
            } else if (Text.nearMiss(key, List.of(PARAMETERS)).isPresent()) {
                throw value.error(
                        Text.quote(key) + " is not read by ROS. Write " + PARAMETERS + ", with two underscores.");
            } else if (value.isMap()) {
                collect(value, joined(path + "/", key, value), blocks, strays);
            } else if (path.contains("costmap")) {
                throw value.error(Text.quote(key) + " is not below " + PARAMETERS
                        + ", so ROS refuses the file. Check its indentation.");
            } else if (strays.isEmpty()) {
                strays.add(value.warning(Text.quote(key) + " is not below " + PARAMETERS
                        + ". ROS refuses such a file unless a launch file takes that out."));
            }
        }
    }

    private void flatten(Yaml map, String prefix) {
        for (Map.Entry<String, Yaml> entry : entries(map)) {
            Yaml value = entry.getValue();
            String key = joined(prefix, entry.getKey(), value);
            if (value.isMap()) {
                headers.put(key, value.line());
                flatten(value, key + ".");
            } else if (!value.isList() || value.items().stream().noneMatch(Yaml::isMap)) {
                values.put(key, RosValue.of(value));
            } else {
                throw value.error(Text.quote(key) + " is a list of 'key: value' pairs, which ROS 2 cannot hold."
                        + " List names only, and give each a block of its own.");
            }
        }
    }

    /** The entries with {@code <<} merged in, as Nav2's launch files do before ROS sees the file. */
    private static List<Map.Entry<String, Yaml>> entries(Yaml map) {
        List<Map.Entry<String, Yaml>> own = map.entries();
        Set<String> taken = own.stream().map(Map.Entry::getKey).collect(Collectors.toSet());
        List<Map.Entry<String, Yaml>> all = new ArrayList<>();
        for (Map.Entry<String, Yaml> entry : own) {
            Yaml value = entry.getValue();
            if (entry.getKey().equals("<<")) {
                for (Yaml merged : value.isList() ? value.items() : List.of(value)) {
                    entries(merged).stream().filter(e -> taken.add(e.getKey())).forEach(all::add);
                }
            } else {
                all.add(entry);
            }
        }
        return all;
    }

    private static String joined(String prefix, String key, Yaml place) {
        if (prefix.length() + key.length() > Limits.PARAMETER_NAME_CHARACTERS) {
            throw place.error(Text.format(
                    "this name is longer than the limit of %,d characters. Shorten it.",
                    Limits.PARAMETER_NAME_CHARACTERS));
        }
        return prefix + key;
    }
}
