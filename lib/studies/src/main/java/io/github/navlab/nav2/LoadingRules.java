package io.github.navlab.nav2;

import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The rules on whether a costmap and its layers load at all. They hold for disabled layers too. */
final class LoadingRules {
    private static final Set<String> KNOWN_PACKAGES =
            Set.of("nav2_costmap_2d", "costmap_2d", "spatio_temporal_voxel_layer");

    /** The speed filter's settings that its info server reads, and not the filter. */
    static final List<String> INFO_SERVER_KEYS = List.of("type", "base", "multiplier");

    private LoadingRules() {}

    static LintFinding misnamed(NodeBlock block) {
        String name = String.join("/", block.name());
        String word = CostmapNode.meant(block).orElseThrow();
        return new LintFinding(
                Rule.COSTMAP_NODE_NAME,
                LintSeverity.ERROR,
                name,
                block.line(),
                name,
                "does not have the costmap's exact name twice",
                "Write it twice: " + word + ", and " + word + " again below it.");
    }

    static void check(CostmapNode costmap, LintOptions options, Findings findings) {
        Set<String> listed = costmap.layers().stream().map(ListedLayer::name).collect(Collectors.toSet());
        types(costmap.keys(), costmap.keys().defaults(), findings);
        types(costmap.keys(), Map.of("plugins", List.of(), "filters", List.of()), findings);
        unlisted(costmap.keys(), listed, findings);
        for (ListedLayer layer : costmap.layers()) {
            plugin(costmap, layer, options, findings);
            types(layer.keys(), Map.of("plugin", ""), findings);
            if (ListedLayer.KNOWN_CLASSES.contains(layer.plugin())) {
                types(layer.keys(), layer.keys().defaults(), findings);
            }
            layer.sources().forEach(source -> types(source, source.defaults(), findings));
            if (layer.plugin().equals(ListedLayer.CONTAINER)) {
                types(layer.keys(), Map.of("plugins", List.of()), findings);
                unlisted(layer.keys(), listed, findings);
            }
        }
    }

    private static void plugin(CostmapNode costmap, ListedLayer layer, LintOptions options, Findings findings) {
        String plugin = layer.plugin();
        Section keys = layer.keys();
        if (plugin.isEmpty()
                && keys.written("plugin").map(v -> v.text().isEmpty()).orElse(true)) {
            String hint = keys.exists()
                    ? "."
                    : Text.nearMiss(layer.name(), costmap.keys().blocks())
                            .map(near -> ", or list " + Text.quote(near) + " if that is meant.")
                            .orElse(", or correct the name in " + layer.list() + ".");
            findings.add(
                    Rule.MISSING_PLUGIN_TYPE,
                    keys.exists() ? keys.line() : costmap.keys().line(layer.list()),
                    keys.key("plugin"),
                    "is not set, though " + layer.list() + " lists the layer",
                    "Set it to the layer's class" + hint);
        } else if (!plugin.isEmpty() && !ListedLayer.KNOWN_CLASSES.contains(plugin) && !options.declares(plugin)) {
            String start = plugin.substring(0, Math.min(plugin.length(), 200));
            String nearest = ListedLayer.KNOWN_CLASSES.stream()
                    .min(Comparator.comparingInt(known -> Text.edits(start, known)))
                    .orElseThrow();
            boolean mistake = KNOWN_PACKAGES.contains(start.split("::|/", -1)[0]) || Text.edits(start, nearest) <= 3;
            findings.add(
                    Rule.UNKNOWN_PLUGIN,
                    mistake ? LintSeverity.ERROR : LintSeverity.WARNING,
                    keys,
                    "plugin",
                    "is " + Text.quote(plugin) + ", which is no known class",
                    mistake
                            ? "Write the exact name; the nearest is " + Text.quote(nearest) + "."
                            : "If it is your own, declare it with --plugin or LintOptions.withPlugin.");
        }
    }

    private static void unlisted(Section parent, Set<String> listed, Findings findings) {
        if (CostmapNode.hasUnknownNames(parent, "plugins") || CostmapNode.hasUnknownNames(parent, "filters")) {
            return;
        }
        for (String name : parent.blocks()) {
            Section block = parent.child(name, Map.of());
            if (block.written("plugin").isPresent()
                    && !listed.contains(block.path())
                    && !block.is("plugin", LayerKind.STATIC.plugin())) {
                findings.add(
                        Rule.LAYER_NOT_LISTED,
                        block.line(),
                        block.path(),
                        "has a plugin, but is in neither plugins nor filters",
                        "Add " + Text.quote(name) + " to " + parent.key("plugins") + ", or delete the block.");
            }
        }
    }

    private static void types(Section section, Map<String, Object> declared, Findings findings) {
        declared.forEach((name, example) -> section.written(name)
                .filter(value -> !value.fits(example) && !value.isPlaceholder() && !INFO_SERVER_KEYS.contains(name))
                .ifPresent(value -> findings.add(
                        Rule.WRONG_PARAMETER_TYPE,
                        section,
                        name,
                        "is " + value.described() + ", but its declared type is " + RosValue.typeName(example),
                        retyped(name, value, example))));
    }

    private static String retyped(String name, RosValue value, Object example) {
        Object face = RosValue.typed(value.text());
        if (example instanceof List) {
            return "Write a list of names, such as [\"a\", \"b\"].";
        }
        if (example instanceof String) {
            return name.equals(ListedLayer.SOURCES)
                    ? "Write the names in one string, with spaces between them."
                    : "Put the value in quotes.";
        }
        if (face.getClass() == example.getClass()) {
            return "Remove the quotes.";
        }
        if (face instanceof Number number && example instanceof Number) {
            return example instanceof Double
                    ? "Write " + number + ".0."
                    : "Write a whole number without a point, such as " + (long) Math.ceil(number.doubleValue()) + ".";
        }
        if (example instanceof Double && value.text().matches("-?\\d+,\\d+")) {
            return "Write " + value.text().replace(',', '.') + ", with a decimal point.";
        }
        return example instanceof Boolean
                ? "Write true or false."
                : "Write just a number, such as " + (example instanceof Double ? "2.0." : "2.");
    }
}
