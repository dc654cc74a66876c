package io.github.navlab.nav2;

import static io.github.navlab.nav2.ListedLayer.NAV2;

import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Text;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The rules on whether a costmap and its layers load at all. They hold for disabled layers too. */
final class LoadingRules {
    private static final Set<String> KNOWN_PACKAGES =
            Set.of("nav2_costmap_2d", "costmap_2d", "spatio_temporal_voxel_layer");

    /** The speed filter's settings that its info server reads, and not the filter. */
    static final List<String> INFO_SERVER_KEYS = List.of("type", "base", "multiplier");

    /** Nav2's classes that not every release has. */
    private static final Map<String, ReleaseDifference> NOT_EVERYWHERE = Map.of(
            ListedLayer.CONTAINER,
            ReleaseDifference.NO_CONTAINER_LAYER,
            NAV2 + "LegacyInflationLayer",
            ReleaseDifference.NO_NEWEST_CLASSES,
            NAV2 + "AsymmetricInflationLayer",
            ReleaseDifference.NO_NEWEST_CLASSES,
            NAV2 + "ZoneParameterFilter",
            ReleaseDifference.NO_NEWEST_CLASSES);

    /** Lengths that something is divided by. */
    private static final Set<String> CELL_SIZES = Set.of("resolution", "voxel_size", "z_resolution");

    private static final int MOST_TYPOS = 3;
    private static final int LONGEST_CLASS = 200;

    private LoadingRules() {}

    static LintFinding misnamed(NodeBlock block) {
        String name = String.join("/", block.name());
        String word = CostmapNode.meant(block).orElseThrow();
        return new LintFinding(
                Rule.COSTMAP_NODE_NAME,
                name,
                block.line(),
                name,
                "does not have the costmap's exact name twice",
                "Write it twice: " + word + ", and " + word + " again below it.");
    }

    static void check(CostmapNode costmap, LintOptions options, Findings findings) {
        Set<String> listed = costmap.layers().stream().map(ListedLayer::name).collect(Collectors.toSet());
        types(costmap.keys(), costmap.keys().defaults(), findings);
        types(costmap.keys(), OtherKeys.COSTMAP, findings);
        unlisted(costmap.keys(), listed, findings);
        for (ListedLayer layer : costmap.layers()) {
            plugin(costmap, layer, options, findings);
            types(layer.keys(), Map.of("plugin", ""), findings);
            if (ListedLayer.KNOWN_CLASSES.contains(layer.plugin())) {
                knownClass(layer, findings);
            }
            for (Section source : layer.sources()) {
                types(source, source.defaults(), findings);
                if (!source.mayBe("data_type", "LaserScan") && !source.mayBe("data_type", "PointCloud2")) {
                    String problem = "is " + Text.quote(source.text("data_type").orElse(""));
                    findings.add(
                            Rule.UNKNOWN_DATA_TYPE, source, "data_type", problem, "Write LaserScan or PointCloud2.");
                }
            }
            if (layer.plugin().equals(ListedLayer.CONTAINER)) {
                unlisted(layer.keys(), listed, findings);
            }
        }
    }

    private static void knownClass(ListedLayer layer, Findings findings) {
        Section keys = layer.keys();
        Map<String, Object> declared = new HashMap<>(keys.defaults());
        declared.putAll(OtherKeys.BY_CLASS.getOrDefault(layer.plugin(), Map.of()));
        if (layer.plugin().endsWith("Filter")) {
            declared.putAll(OtherKeys.FILTER);
            if (keys.written(OtherKeys.FILTER_TOPIC).isEmpty()) {
                findings.add(
                        Rule.MISSING_FILTER_TOPIC,
                        keys,
                        OtherKeys.FILTER_TOPIC,
                        "is not set",
                        "Set it to the topic of the filter's costmap_filter_info_server.");
            }
        }
        types(keys, declared, findings);
        if (layer.kind() == LayerKind.STATIC) {
            wrongType(keys, "transform_tolerance", 0.0, findings)
                    .ifPresent(finding -> findings.addWhere(
                            ReleaseDifference.STATIC_TOLERANCE_IS_DECLARED, finding, "the server fails to configure."));
        }
        ReleaseDifference absence = NOT_EVERYWHERE.get(layer.plugin());
        if (absence != null) {
            findings.addWhere(
                    absence,
                    findings.at(
                            Rule.UNKNOWN_PLUGIN,
                            keys,
                            "plugin",
                            "is " + Text.quote(layer.plugin()),
                            "Use another class there."),
                    "that class does not exist, so the server fails to configure.");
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
            unknownClass(keys, plugin, findings);
        }
    }

    private static void unknownClass(Section keys, String plugin, Findings findings) {
        String start = plugin.substring(0, Math.min(plugin.length(), LONGEST_CLASS));
        // The class's own name says more than its package, which is often copied from the line above.
        String nearest = ListedLayer.KNOWN_CLASSES.stream()
                .min(Comparator.comparingInt((String known) -> Text.edits(simpleName(start), simpleName(known)))
                        .thenComparingInt(known -> Text.edits(start, known)))
                .orElseThrow();
        boolean mistake =
                KNOWN_PACKAGES.contains(start.split("::|/", -1)[0]) || Text.edits(start, nearest) <= MOST_TYPOS;
        boolean meant = Text.edits(simpleName(start), simpleName(nearest)) <= MOST_TYPOS;
        String own = "If the class is your own, declare it with LintOptions.withPlugin(...).";
        String exact = meant
                ? "Write " + Text.quote(nearest) + "."
                : "Write the exact name; the nearest is " + Text.quote(nearest) + ".";
        findings.add(
                Rule.UNKNOWN_PLUGIN,
                mistake ? LintSeverity.ERROR : LintSeverity.WARNING,
                keys,
                "plugin",
                "is " + Text.quote(plugin) + ", which is not a known class",
                mistake ? exact : meant ? own + " If not, write " + Text.quote(nearest) + "." : own);
    }

    private static String simpleName(String className) {
        return className.substring(Math.max(className.lastIndexOf('/'), className.lastIndexOf(':')) + 1);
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
        declared.forEach((name, example) -> {
            if (!INFO_SERVER_KEYS.contains(name)) {
                wrongType(section, name, example, findings).ifPresent(findings::add);
                section.written(name)
                        .filter(value -> example instanceof Double && value.value() instanceof Number)
                        .ifPresent(value -> range(section, name, findings));
            }
        });
    }

    private static Optional<LintFinding> wrongType(Section section, String name, Object example, Findings findings) {
        return section.written(name)
                .filter(value -> !value.fits(example) && !value.isPlaceholder())
                .map(value -> findings.at(
                        Rule.WRONG_PARAMETER_TYPE,
                        section,
                        name,
                        "is " + value.described() + ", but its declared type is " + RosValue.typeName(example),
                        retyped(name, value, example)));
    }

    private static void range(Section section, String name, Findings findings) {
        double value = section.number(name);
        if (CELL_SIZES.contains(name) && !(value > 0 && Double.isFinite(value))) {
            findings.addValue(Rule.INVALID_VALUE, section, name, "Write a length above 0, such as 0.05.");
        } else if (Double.isNaN(value)) {
            findings.add(
                    Rule.INVALID_VALUE,
                    section,
                    name,
                    section.stated(name) + ", which is not a number",
                    "Write a number.");
        }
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
