package io.github.navlab.nav2;

import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A layer or filter that a costmap or a container layer lists under the key {@code list}. {@code plugin} is its class,
 * and empty if that is missing or unknown until launch.
 */
record ListedLayer(Section keys, String list, String plugin, LayerKind kind) {
    static final String NAV2 = "nav2_costmap_2d::";
    static final String CONTAINER = NAV2 + "PluginContainerLayer";
    static final String NON_PERSISTENT = "nav2_costmap_2d/NonPersistentVoxelLayer";
    static final List<String> KNOWN_CLASSES = Stream.of(
                    Arrays.stream(LayerKind.values()).map(LayerKind::plugin).filter(name -> !name.isEmpty()),
                    Stream.of(
                                    "RangeSensorLayer",
                                    "DenoiseLayer",
                                    "BinaryFilter",
                                    "PluginContainerLayer",
                                    "LegacyInflationLayer",
                                    "AsymmetricInflationLayer",
                                    "ZoneParameterFilter")
                            .map(name -> NAV2 + name),
                    Stream.of(NON_PERSISTENT, "nvblox::nav2::NvbloxCostmapLayer"))
            .flatMap(names -> names)
            .toList();
    static final String SOURCES = "observation_sources";

    static ListedLayer of(Section parent, String list, String name, String defaultClass) {
        String plugin = parent.child(name, Map.of("plugin", defaultClass))
                .text("plugin")
                .orElse("");
        LayerKind kind =
                plugin.equals(NAV2 + "LegacyInflationLayer") ? LayerKind.INFLATION : LayerKind.ofPlugin(plugin);
        return new ListedLayer(parent.child(name, kind.defaults()), parent.key(list), plugin, kind);
    }

    String name() {
        return keys.path();
    }

    boolean isEnabled() {
        return !keys.isFalse("enabled");
    }

    boolean inflates() {
        return kind == LayerKind.INFLATION || plugin.equals(NAV2 + "AsymmetricInflationLayer");
    }

    /** The names in {@code observation_sources}; a list, which ROS refuses, counts at face value. */
    List<String> sourceNames() {
        String names = sourcesText().orElse("").replaceAll("\\$\\([^)]*+\\)?", " ");
        String[] words = names.split("\\s+", -1);
        Limits.require(words.length, Limits.COSTMAP_BLOCKS, "sources", "List fewer in one layer.");
        return Arrays.stream(words)
                .filter(name -> !name.isEmpty()
                        && (!RosValue.isPlaceholder(name) || source(name).exists()))
                .distinct()
                .toList();
    }

    /** Whether the launch file may add sources to those named. */
    boolean hasUnknownSources() {
        return Arrays.stream(sourcesText().orElse("").split("\\s+", -1))
                .anyMatch(name -> RosValue.isPlaceholder(name) && !source(name).exists());
    }

    Section source(String name) {
        return keys.child(name, kind.sourceDefaults());
    }

    /** The sources that are named and have a block. */
    List<Section> sources() {
        return kind.isSensorLayer()
                ? sourceNames().stream()
                        .map(this::source)
                        .filter(Section::exists)
                        .toList()
                : List.of();
    }

    private Optional<String> sourcesText() {
        return keys.written(SOURCES)
                .map(value -> value.text()
                        + value.items().stream().map(RosValue::text).collect(Collectors.joining(" ")));
    }
}
