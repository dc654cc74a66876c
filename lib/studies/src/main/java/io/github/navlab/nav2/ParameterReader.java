package io.github.navlab.nav2;

import static io.github.navlab.nav2.NodePath.PARAMETERS;

import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the blocks of a parameter file as ROS does after the {@link LaunchRewrite}, and notes what ROS would refuse. */
final class ParameterReader {
    /** Keys of move_base and costmap_2d that no node of Nav2 reads. */
    private static final Set<String> ROS_1_KEYS = Set.of(
            "static_map",
            "map_type",
            "raytrace_range",
            "voxel_filter",
            "base_global_planner",
            "base_local_planner",
            "recovery_behaviors",
            "planner_patience",
            "controller_patience",
            "TrajectoryPlannerROS",
            "DWAPlannerROS",
            "TebLocalPlannerROS");

    private static final Pattern ROS_1_CLASS = Pattern.compile("(?m)^[^#\n]*(?<!\\w)costmap_2d::");

    /** The blocks, in the order in which ROS applies them. */
    final List<NodeBlock> blocks = new ArrayList<>();

    /** What is wrong with the file's form, in any node. */
    final List<LintFinding> findings = new ArrayList<>();

    final List<String> warnings = new ArrayList<>();
    final List<CostmapNode> costmaps;

    private final Yaml file;
    private final List<LintFinding> strays = new ArrayList<>();

    ParameterReader(Yaml file, String text) {
        this.file = file;
        collect(file, NodePath.ROOT);
        if (blocks.isEmpty()) {
            refuseRos1(text);
        }
        LaunchRewrite.check(file, text, findings, warnings);
        blocks.stream().filter(CostmapNode::isMisnamed).forEach(block -> findings.add(LoadingRules.misnamed(block)));
        List<CostmapNode> named = CostmapNode.all(blocks);
        boolean found = !named.isEmpty()
                || blocks.stream().anyMatch(CostmapNode::isMisnamed)
                || findings.stream().anyMatch(ParameterReader::dropsACostmap);
        costmaps = found ? named : List.of(fragment(file, NodePath.ROOT).orElseThrow(this::noCostmap));
        if (found) {
            // One misplaced line moves all that follows it, so each node gets one finding.
            Map<String, LintFinding> firstByNode = new HashMap<>();
            strays.forEach(stray -> firstByNode.merge(stray.costmap(), stray, (a, b) -> a.line() < b.line() ? a : b));
            findings.addAll(firstByNode.values());
        }
        costmaps.forEach(this::warnOfOrder);
    }

    private static boolean dropsACostmap(LintFinding finding) {
        return finding.rule().equals(Rule.DUPLICATE_KEY.id())
                && finding.severity() == LintSeverity.ERROR
                && finding.key().endsWith("costmap");
    }

    private void collect(Yaml map, NodePath path) {
        for (Map.Entry<String, Yaml> entry : LaunchRewrite.entries(map)) {
            String key = entry.getKey();
            Yaml value = entry.getValue();
            if (key.equals(PARAMETERS) && path.above().isEmpty()) {
                stray(path, entry, "has no node above it", "Put it under a node's name, or under /**.");
            } else if (key.equals(PARAMETERS)) {
                if (blocks.size() == Limits.PARAMETER_NODES) {
                    throw value.error(
                            Text.format("more than the limit of %,d nodes. Split the file.", Limits.PARAMETER_NODES));
                }
                blocks.add(block(path, map.line(), value));
            } else if (isNearParameters(key)) {
                stray(path, entry, "is misspelt", "Write " + PARAMETERS + ", with two underscores.");
            } else if (value.isMap()) {
                collect(value, path.then(key, value));
            } else {
                stray(path, entry, "is not below " + PARAMETERS, "Check its indentation.");
            }
        }
    }

    private void stray(NodePath path, Map.Entry<String, Yaml> entry, String problem, String fix) {
        strays.add(new LintFinding(
                Rule.NOT_A_PARAMETER, path.node(), entry.getValue().line(), entry.getKey(), problem, fix));
    }

    private NodeBlock block(NodePath node, int line, Yaml parameters) {
        NodeBlock block = new NodeBlock(node.segments(), line, new TreeMap<>(), new HashMap<>());
        flatten(parameters, node.then(PARAMETERS, parameters), block);
        return block;
    }

    private void flatten(Yaml map, NodePath above, NodeBlock block) {
        for (Map.Entry<String, Yaml> entry : LaunchRewrite.entries(map)) {
            Yaml value = entry.getValue();
            NodePath path = above.then(entry.getKey(), value);
            if (value.isMap()) {
                block.headers().put(path.key(), value.line());
                flatten(value, path, block);
            } else if (holdsMap(value)) {
                findings.add(path.finding(
                        Rule.NOT_A_PARAMETER,
                        value.line(),
                        "is a list of 'key: value' pairs, which ROS 2 cannot hold",
                        "List names only, and give each a block of its own."));
            } else {
                RosValue typed = RosValue.of(value);
                block.values().put(path.key(), typed);
                if (value.isList()) {
                    checkList(typed.items(), path, value.line());
                }
            }
        }
    }

    private static boolean holdsMap(Yaml value) {
        return value.isMap() || (value.isList() && value.items().stream().anyMatch(ParameterReader::holdsMap));
    }

    private void checkList(List<RosValue> items, NodePath path, int line) {
        List<String> types = items.stream()
                .filter(item -> !item.isPlaceholder())
                .map(item -> RosValue.typeName(item.value()))
                .distinct()
                .toList();
        if (items.isEmpty()) {
            String fix = path.key().equals("plugins") ? "List at least one layer." : "Delete the line.";
            findings.add(path.finding(Rule.EMPTY_LIST, line, "is an empty list", fix));
        } else if (items.stream().anyMatch(item -> item.value() instanceof List)) {
            findings.add(
                    path.finding(Rule.NOT_A_PARAMETER, line, "is a list of lists", "Put the whole value in quotes."));
        } else if (types.size() > 1) {
            findings.add(path.finding(
                    Rule.NOT_A_PARAMETER,
                    line,
                    "is a list that mixes the types " + String.join(" and ", types),
                    "Give all its items one type, as in [0.5, 0.0]."));
        }
    }

    private void refuseRos1(String text) {
        Optional<LintFinding> sign = strays.stream()
                .filter(stray -> ROS_1_KEYS.contains(stray.key()))
                .min(Comparator.comparingInt(LintFinding::line));
        // ROS 1 names a layer's class under 'type'. Fragments for Nav2 often keep some of its keys.
        if (!text.contains(PARAMETERS)
                && strays.stream().noneMatch(stray -> stray.key().equals("plugin"))
                && (sign.isPresent() || ROS_1_CLASS.matcher(text).find())) {
            throw new InputException(
                    file.file(),
                    "this is a ROS 1 file, for move_base: it has no " + PARAMETERS + ", and it has "
                            + sign.map(stray -> "the key " + stray.key()).orElse("classes of costmap_2d")
                            + ". navlab reads Nav2's files. Copy the settings into a nav2_params.yaml.");
        }
    }

    /** The first map that holds a sensor layer's block, read as the parameters of a local costmap. */
    private Optional<CostmapNode> fragment(Yaml map, NodePath path) {
        List<Map.Entry<String, Yaml>> maps = LaunchRewrite.entries(map).stream()
                .filter(entry -> entry.getValue().isMap())
                .toList();
        if (maps.stream().noneMatch(entry -> isSensorLayer(entry.getValue()))) {
            return maps.stream()
                    .flatMap(entry -> fragment(entry.getValue(), path.then(entry.getKey(), map)).stream())
                    .findFirst();
        }
        String word = path.node().contains("global") ? "global_costmap" : "local_costmap";
        NodePath node = NodePath.ROOT.then(word + "/" + word, map);
        findings.add(fragmentFinding(map.line(), word));
        return Optional.of(
                CostmapNode.of(block(node, map.line(), map), Set.of()).withFragmentListed());
    }

    private LintFinding fragmentFinding(int line, String costmap) {
        LintFinding finding = new LintFinding(
                strays.isEmpty() ? Rule.COSTMAP_NODE_NAME : Rule.NOT_A_PARAMETER,
                "",
                line,
                "",
                "This is a fragment: its layer is not below a costmap's name, written twice, and " + PARAMETERS,
                "Put it there, and list the layer in plugins.");
        String reading = "navlab reads it as part of " + costmap + ".";
        return strays.stream()
                .filter(stray -> !stray.key().equals(PARAMETERS) && isNearParameters(stray.key()))
                .findFirst()
                .orElse(
                        strays.isEmpty()
                                ? finding.withEffect(LintSeverity.WARNING, reading)
                                : finding.withEffect(LintSeverity.ERROR, "ROS refuses such a file. " + reading));
    }

    private static boolean isNearParameters(String key) {
        return Text.nearMiss(key, List.of(PARAMETERS)).isPresent();
    }

    private static boolean isSensorLayer(Yaml block) {
        return LaunchRewrite.entries(block).stream()
                .anyMatch(entry -> entry.getKey().equals(CostmapNode.SIGN_OF_STVL)
                        || (entry.getKey().equals("plugin")
                                && !entry.getValue().isMap()
                                && !entry.getValue().isList()
                                && LayerKind.ofPlugin(entry.getValue().text()).isSensorLayer()));
    }

    private InputException noCostmap() {
        return strays.stream()
                .filter(stray ->
                        stray.costmap().contains("costmap") || stray.key().equals(PARAMETERS))
                .min(Comparator.comparingInt(LintFinding::line))
                .map(stray -> new InputException(
                        file.file(),
                        stray.line(),
                        stray.message() + (blocks.isEmpty() ? " A ROS 1 file must be converted first." : "")))
                .orElseGet(() -> new InputException(
                        file.file(),
                        "there is no costmap in this file. Name the Nav2 parameter file that has local_costmap or"
                                + " global_costmap, with " + PARAMETERS + " below it."));
    }

    /** Sorting can let another block win than the last one in the file. */
    private void warnOfOrder(CostmapNode costmap) {
        NodeBlock merged = costmap.keys().node();
        Map<String, RosValue> direct = new TreeMap<>();
        blocks.stream()
                .filter(block -> block.matches(merged.name()))
                .sorted(Comparator.comparingInt(NodeBlock::line))
                .forEach(block -> direct.putAll(block.values()));
        direct.forEach((key, other) -> Stream.ofNullable(merged.values().get(key))
                .filter(value -> !value.shown().equals(other.shown()))
                .forEach(value -> warnings.add(Text.located(
                        file.file().getFileName(),
                        value.line(),
                        Text.oneLine(key + " is " + value.shown()
                                + ", because Nav2's launch files sort the blocks, /** first."
                                + " A node that is given this file directly takes " + other.shown()
                                + ", from line " + other.line() + ".")))));
    }
}
