package io.github.navlab.nav2;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** One costmap of a parameter file: every block that applies to it merged, and the layers that it lists.
 * {@code sharedKeys} have their value from a block that other nodes read too. */
record CostmapNode(String name, Section keys, List<ListedLayer> layers, Set<String> sharedKeys) {
    /** A key that shows a block without a {@code plugin} to be STVL's. */
    static final String SIGN_OF_STVL = "voxel_decay";

    private static final List<String> TWICE_NAMED = List.of("local_costmap", "global_costmap");
    private static final List<String> DEFAULT_LAYERS = List.of("static_layer", "obstacle_layer", "inflation_layer");
    private static final List<LayerKind> DEFAULT_KINDS =
            List.of(LayerKind.STATIC, LayerKind.OBSTACLE, LayerKind.INFLATION);
    private static final Map<String, Object> DEFAULTS = CostmapSettings.defaults().keys().stream()
            .collect(Collectors.toUnmodifiableMap(key -> key, CostmapSettings.defaults()::get));

    /** The costmaps in file order. A pattern stands for a costmap of its own only if it matches none that is named. */
    static List<CostmapNode> all(List<NodeBlock> blocks) {
        List<NodeBlock> naming =
                blocks.stream().filter(CostmapNode::namesCostmap).toList();
        if (naming.isEmpty()) {
            naming = blocks.stream()
                    .filter(b ->
                            NodeBlock.isWildcard(b.fromEnd(0)) && b.values().containsKey("plugins"))
                    .toList();
        }
        Map<List<String>, Integer> lines = new LinkedHashMap<>();
        naming.stream().sorted(Comparator.comparingInt(CostmapNode::vagueness)).forEach(block -> {
            if (lines.keySet().stream().noneMatch(block::matches)) {
                lines.put(nodeName(block), block.line());
            }
        });
        List<CostmapNode> costmaps = new ArrayList<>();
        long values = 0;
        for (Map.Entry<List<String>, Integer> named : lines.entrySet()) {
            NodeBlock merged = new NodeBlock(named.getKey(), named.getValue(), new TreeMap<>(), new HashMap<>());
            Set<String> shared = new HashSet<>();
            blocks.stream().filter(block -> block.matches(merged.name())).forEach(block -> {
                if (namesCostmap(block) || block.values().containsKey("plugins")) {
                    shared.removeAll(block.values().keySet());
                } else {
                    shared.addAll(block.values().keySet());
                }
                merged.values().putAll(block.values());
                merged.headers().putAll(block.headers());
            });
            values += merged.values().size() + merged.headers().size();
            Limits.require(
                    (double) values, Limits.YAML_NODES, "parameters, with wildcards applied,", "Split the file.");
            costmaps.add(of(merged, shared));
        }
        costmaps.sort(Comparator.comparingInt(costmap -> costmap.keys.line()));
        return costmaps;
    }

    /**
     * If this is a fragment, such as STVL's examples are, the same costmap with the fragment's layers listed in file
     * order. A fragment has no {@code plugins}, or one that a launch file completes, and lists no sensor layer.
     */
    CostmapNode withFragmentListed() {
        if ((keys.written("plugins").isPresent() && !hasUnknownNames(keys, "plugins"))
                || layers.stream().anyMatch(layer -> !layer.sourceNames().isEmpty())) {
            return this;
        }
        List<String> filters = names(keys, "filters");
        List<ListedLayer> unlisted = keys.blocks().stream()
                .filter(name -> !filters.contains(name))
                .map(name -> ListedLayer.of(
                        keys,
                        "plugins",
                        name,
                        keys.written(name + "." + SIGN_OF_STVL).isPresent() ? LayerKind.STVL.plugin() : ""))
                .filter(layer -> !layer.plugin().isEmpty())
                .sorted(Comparator.comparingInt(layer -> layer.keys().line()))
                .collect(Collectors.toCollection(ArrayList::new));
        if (unlisted.stream().noneMatch(layer -> layer.kind().isSensorLayer())) {
            return this;
        }
        Limits.require(unlisted.size(), Limits.COSTMAP_BLOCKS, "layers", "Keep fewer in one costmap.");
        list(keys, "filters", unlisted);
        return new CostmapNode(name, keys, List.copyOf(unlisted), sharedKeys);
    }

    /** Whether a block is meant for a costmap, but has a name that no node of Nav2 has. */
    static boolean isMisnamed(NodeBlock block) {
        String last = block.fromEnd(0);
        if (TWICE_NAMED.contains(last)) {
            return !block.fromEnd(1).equals(last) && !NodeBlock.isWildcard(block.fromEnd(1));
        }
        return !last.endsWith("costmap")
                && !NodeBlock.isWildcard(last)
                && block.values().containsKey("plugins")
                && meant(block).isPresent();
    }

    /** The costmap of Nav2 that a block's name is nearest to. */
    static Optional<String> meant(NodeBlock block) {
        return Text.nearMiss(block.fromEnd(0), TWICE_NAMED).or(() -> Text.nearMiss(block.fromEnd(1), TWICE_NAMED));
    }

    /** Whether a list of layers may hold names that only the launch file knows. */
    static boolean hasUnknownNames(Section parent, String list) {
        return parent.written(list)
                .filter(value -> !(value.value() instanceof List)
                        || value.items().stream().anyMatch(item -> isUnknown(parent, item)))
                .isPresent();
    }

    private static boolean namesCostmap(NodeBlock block) {
        return NodeBlock.isWildcard(block.fromEnd(0))
                ? TWICE_NAMED.contains(block.fromEnd(1))
                : block.fromEnd(0).endsWith("costmap") && !isMisnamed(block);
    }

    private static int vagueness(NodeBlock block) {
        int wildcards =
                (int) block.name().stream().filter(NodeBlock::isWildcard).count();
        return wildcards == 0
                ? Integer.MIN_VALUE
                : 2 * wildcards
                        + (block.name().contains("**") ? 1 : 0)
                        - 4 * block.name().size();
    }

    /** The plainest node name that a block matches. */
    private static List<String> nodeName(NodeBlock block) {
        Optional<String> word = TWICE_NAMED.stream()
                .filter(twice -> block.fromEnd(NodeBlock.isWildcard(block.fromEnd(0)) ? 1 : 0)
                        .equals(twice))
                .findFirst();
        if (word.isEmpty()) {
            return block.name();
        }
        List<String> name = new ArrayList<>(block.name().subList(0, block.name().size() - 2));
        name.removeIf("**"::equals);
        name.addAll(List.of(word.get(), word.get()));
        return name;
    }

    static CostmapNode of(NodeBlock merged, Set<String> sharedKeys) {
        Section keys = new Section(merged, "", DEFAULTS);
        List<ListedLayer> layers = new ArrayList<>();
        if (keys.written("plugins").isEmpty() || names(keys, "plugins").equals(DEFAULT_LAYERS)) {
            for (int i = 0; i < DEFAULT_LAYERS.size(); i++) {
                layers.add(ListedLayer.of(
                        keys,
                        "plugins",
                        DEFAULT_LAYERS.get(i),
                        DEFAULT_KINDS.get(i).plugin()));
            }
        } else {
            list(keys, "plugins", layers);
        }
        list(keys, "filters", layers);
        return new CostmapNode(String.join("/", merged.name()), keys, List.copyOf(layers), sharedKeys);
    }

    private static void list(Section parent, String list, List<ListedLayer> layers) {
        for (String name : names(parent, list)) {
            Limits.require(layers.size() + 1, Limits.COSTMAP_BLOCKS, "layers", "List fewer in one costmap.");
            ListedLayer layer = ListedLayer.of(parent, list, name, "");
            layers.add(layer);
            if (layer.plugin().equals(ListedLayer.CONTAINER)) {
                list(layer.keys(), "plugins", layers);
            }
        }
    }

    private static List<String> names(Section parent, String list) {
        return parent.written(list).stream()
                .flatMap(value -> value.items().stream())
                .filter(item -> !isUnknown(parent, item) && !item.text().isEmpty())
                .map(RosValue::text)
                .distinct()
                .toList();
    }

    private static boolean isUnknown(Section parent, RosValue name) {
        return name.isPlaceholder() && !parent.child(name.text(), Map.of()).exists();
    }
}
