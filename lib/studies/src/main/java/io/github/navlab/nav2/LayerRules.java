package io.github.navlab.nav2;

import static io.github.navlab.nav2.ListedLayer.SOURCES;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Text;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules on the enabled layers of a costmap: their keys, their sources and their order. */
final class LayerRules {
    /** The fix for a key that stands for nothing which the layer could do. */
    static final String NO_SUCH_SETTING = "Remove it: this class has no such setting.";

    private static final Set<String> READ_SOMEWHERE = Stream.of(
                    LayerKind.STVL, LayerKind.OBSTACLE, LayerKind.VOXEL, LayerKind.INFLATION)
            .flatMap(kind ->
                    Stream.of(kind.defaults().keySet(), kind.sourceDefaults().keySet(), Set.of("plugin")))
            .flatMap(Set::stream)
            .collect(Collectors.toCollection(TreeSet::new));

    /** Keys of ROS 1 and of releases before Galactic. */
    private static final Set<String> FORMER_KEYS =
            Set.of("raytrace_range", "static_map", "plugin_names", "plugin_types");

    private static final int MOST_TYPOS = 2;
    private static final double LARGEST_ROBOT = 1e6;

    private LayerRules() {}

    static void check(CostmapNode costmap, Findings findings) {
        if (costmap.keys().written(SOURCES).isPresent()) {
            findings.add(
                    Rule.IGNORED_PARAMETER,
                    costmap.keys(),
                    SOURCES,
                    "is not read by the costmap itself",
                    "Move it into the layer that should use the sensor.");
        }
        costmapKeys(costmap, findings);
        List<ListedLayer> off = costmap.layers().stream()
                .filter(layer -> !layer.isEnabled() && layer.plugin().equals(ListedLayer.CONTAINER))
                .toList();
        List<ListedLayer> enabled = costmap.layers().stream()
                .filter(layer -> layer.isEnabled()
                        && off.stream().noneMatch(container -> layer.name().startsWith(container.name() + ".")))
                .toList();
        for (ListedLayer layer : enabled) {
            if (layer.kind().isSensorLayer()) {
                ignoredKeys(costmap.keys(), layer, findings);
                sources(layer, findings);
                SensorRules.check(costmap.keys(), layer, findings);
            } else if (layer.kind() == LayerKind.INFLATION) {
                ignoredKeys(costmap.keys(), layer, findings);
                inflation(costmap.keys(), layer.keys(), findings);
            }
        }
        enabled.stream()
                .filter(layer -> layer.list().endsWith("plugins"))
                .collect(Collectors.groupingBy(ListedLayer::list))
                .values()
                .forEach(layers -> order(costmap.keys(), layers, findings));
    }

    /** A block for any node, such as {@code /**}, also holds the keys of other nodes. */
    private static void costmapKeys(CostmapNode costmap, Findings findings) {
        Section keys = costmap.keys();
        Set<String> read = new TreeSet<>(keys.defaults().keySet());
        read.addAll(OtherKeys.COSTMAP.keySet());
        read.addAll(OtherKeys.COSTMAP_OF_ANY_TYPE);
        read.add(SOURCES);
        for (String name : keys.names()) {
            if (read.contains(name) || costmap.sharedKeys().contains(name)) {
                continue;
            }
            Optional<String> fix = near(name, read).map(near -> "Rename it to " + near + ".");
            if (READ_SOMEWHERE.contains(name) || LayerKind.STATIC.defaults().containsKey(name)) {
                fix = read.contains(name + "s")
                        ? fix
                        : Optional.of("Move it into the layer or source that should use it.");
            } else if (name.startsWith("plugin_") && FORMER_KEYS.contains(name)) {
                fix = Optional.of("List the layers in plugins, and give each a block with its class under plugin.");
            } else if (FORMER_KEYS.contains(name)
                    || (fix.isEmpty() && near(name, READ_SOMEWHERE).isPresent())) {
                fix = Optional.of("Remove it: the costmap has no such setting.");
            }
            fix.ifPresent(text ->
                    findings.add(Rule.IGNORED_PARAMETER, keys, name, "is not read by the costmap itself", text));
        }
    }

    private static void ignoredKeys(Section costmap, ListedLayer layer, Findings findings) {
        Set<String> inLayer = layer.kind().defaults().keySet();
        Set<String> inSource = layer.kind().sourceDefaults().keySet();
        for (String name : layer.keys().names()) {
            if (costmap.defaults().containsKey(name) && !inLayer.contains(name)) {
                findings.add(
                        Rule.IGNORED_PARAMETER,
                        layer.keys(),
                        name,
                        "is not read there",
                        "Move it up into the costmap's block.");
            } else if (!name.equals("plugin")) {
                ignoredKey(layer.keys(), name, inSource.contains(name) ? "into a source's block" : "", findings);
            }
        }
        for (Section source : layer.sources()) {
            for (String name : source.names()) {
                ignoredKey(source, name, inLayer.contains(name) ? "up into the layer's block" : "", findings);
            }
        }
    }

    private static void ignoredKey(Section section, String name, String home, Findings findings) {
        Set<String> read = section.defaults().keySet();
        if (read.contains(name)
                || (!FORMER_KEYS.contains(name) && near(name, READ_SOMEWHERE).isEmpty())) {
            return;
        }
        String fix = near(name, read)
                .or(() -> Stream.of(name.replace("_range", "_max_range"), name.replace("_max_range", "_range"))
                        .filter(read::contains)
                        .findFirst())
                .map(near -> "Rename it to " + near + ".")
                .orElse(NO_SUCH_SETTING);
        findings.add(
                Rule.IGNORED_PARAMETER,
                section,
                name,
                "is not read there",
                home.isEmpty() ? fix : "Move it " + home + ".");
    }

    private static Optional<String> near(String written, Collection<String> keys) {
        String name = written.toLowerCase(Locale.ROOT);
        return keys.stream()
                .filter(key ->
                        Math.abs(key.length() - name.length()) <= MOST_TYPOS && Text.edits(name, key) <= MOST_TYPOS)
                .min(Comparator.comparingInt(key -> Text.edits(name, key)));
    }

    private static void sources(ListedLayer layer, Findings findings) {
        Section keys = layer.keys();
        List<String> names = layer.sourceNames();
        List<String> blocks = keys.blocks();
        if (names.isEmpty() && !layer.hasUnknownSources()) {
            findings.add(
                    Rule.SOURCE_NOT_DEFINED,
                    keys,
                    SOURCES,
                    "names no source",
                    "Name each sensor there, and give it a block in the layer.");
        }
        for (String name : names) {
            if (!layer.source(name).exists()) {
                findings.add(
                        Rule.SOURCE_NOT_DEFINED,
                        keys,
                        SOURCES,
                        "names " + Text.quote(name) + ", which has no block",
                        name.contains(",")
                                ? "Separate the names with spaces, not commas."
                                : "Make the names match. " + Text.choices(name, blocks, "blocks"));
            }
        }
        Set<String> named = new HashSet<>(names);
        for (String block : layer.hasUnknownSources() ? List.<String>of() : blocks) {
            if (!named.contains(block)) {
                findings.add(
                        Rule.SOURCE_NOT_LISTED,
                        layer.source(block).line(),
                        keys.key(block),
                        "is not named in " + SOURCES,
                        "Add " + Text.quote(block) + " to " + keys.key(SOURCES) + ", or delete the block.");
            }
        }
    }

    private static void order(Section costmap, List<ListedLayer> layers, Findings findings) {
        int lastInflation = layers.stream().map(ListedLayer::inflates).toList().lastIndexOf(true);
        String sensorBefore = "";
        String markingBefore = "";
        for (int i = 0; i < layers.size(); i++) {
            ListedLayer layer = layers.get(i);
            boolean senses = layer.kind().isSensorLayer();
            boolean overwrites =
                    layer.kind() == LayerKind.STATIC && !sensorBefore.isEmpty() && costmap.isFalse("use_maximum");
            if (overwrites || (senses && lastInflation >= 0 && i > lastInflation)) {
                findings.add(
                        Rule.LAYER_ORDER,
                        costmap,
                        layer.list(),
                        "lists " + Text.quote(layer.name()) + " after "
                                + Text.quote(
                                        overwrites
                                                ? sensorBefore
                                                : layers.get(lastInflation).name()),
                        "List the static layer first, then the sensor layers, then inflation.");
            }
            if (senses && !markingBefore.isEmpty() && layer.keys().number("combination_method") == 0) {
                Section tracking = layer.keys().written("track_unknown_space").isPresent() ? layer.keys() : costmap;
                boolean mild = layer.kind() == LayerKind.STVL && !tracking.isFalse("track_unknown_space");
                findings.add(
                        Rule.COMBINATION_OVERWRITE,
                        mild ? LintSeverity.WARNING : LintSeverity.ERROR,
                        layer.keys(),
                        "combination_method",
                        "is 0, and the layer follows " + Text.quote(markingBefore),
                        "Set it to 1, which keeps the higher cost.");
            }
            sensorBefore = senses ? layer.name() : sensorBefore;
            markingBefore = senses || layer.kind() == LayerKind.STATIC ? layer.name() : markingBefore;
        }
    }

    private static void inflation(Section costmap, Section layer, Findings findings) {
        double radius = costmap.number("robot_radius");
        double padding = costmap.number("footprint_padding");
        Optional<String> footprint = costmap.text("footprint");
        if (footprint.isEmpty() || !(Math.abs(padding) < LARGEST_ROBOT)) {
            return;
        }
        // An unknown radius counts as none, which leaves a polygon to be checked.
        double inscribed = CostmapSettings.defaults()
                .with("robot_radius", radius >= 0 && radius < LARGEST_ROBOT ? radius : 0)
                .with("footprint_padding", padding)
                .with("footprint", footprint.get())
                .inscribedRadius();
        if (layer.number("inflation_radius") < inscribed) {
            findings.add(
                    Rule.INFLATION_RADIUS_TOO_SMALL,
                    layer,
                    "inflation_radius",
                    layer.stated("inflation_radius")
                            + Text.format(", below the robot's inscribed radius of %.3f m", inscribed),
                    "Raise it above that.");
        }
    }
}
