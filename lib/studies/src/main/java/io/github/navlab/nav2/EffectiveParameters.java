package io.github.navlab.nav2;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** The values with which Nav2 would run one costmap, each from a line of the file or from upstream's default. */
public final class EffectiveParameters {
    private final Path file;
    private final String name;
    private final Map<String, Integer> lines = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private CostmapSettings settings = CostmapSettings.defaults();

    EffectiveParameters(Path file, CostmapNode costmap, List<NodeBlock> blocks) {
        this.file = file;
        name = costmap.name();
        for (ListedLayer layer : costmap.layers()) {
            if (layer.list().equals("plugins")) {
                settings = settings.withLayer(layer.name(), layer.kind());
            } else if (layer.list().equals("filters")) {
                settings = settings.withFilter(layer.name(), layer.kind());
            }
        }
        // A source has keys only once its layer names it.
        for (ListedLayer layer : costmap.layers()) {
            String key = layer.keys().key(ListedLayer.SOURCES);
            if (!layer.sourceNames().isEmpty() && settings.keys().contains(key)) {
                int line = layer.keys().line(ListedLayer.SOURCES);
                settings = settings.with(key, String.join(" ", layer.sourceNames()));
                lines.put(key, line);
            }
        }
        for (String key : settings.keys()) {
            boolean ofInfoServer = LoadingRules.INFO_SERVER_KEYS.contains(key.substring(key.lastIndexOf('.') + 1));
            if (!lines.containsKey(key)) {
                (ofInfoServer
                                ? fromInfoServer(key, blocks, costmap)
                                : costmap.keys().written(key))
                        .ifPresent(value -> set(key, value));
            }
        }
        for (String list : List.of("plugins", "filters")) {
            if (CostmapNode.hasUnknownNames(costmap.keys(), list)) {
                warnings.add(place(costmap.keys().line(list)) + list + " is completed at launch; what it gains then"
                        + " is not simulated.");
            }
        }
    }

    /** The node's name, such as {@code local_costmap/local_costmap}. */
    public String costmap() {
        return name;
    }

    /** The values, ready to simulate. */
    public CostmapSettings settings() {
        return settings;
    }

    /** The line that sets one of the settings' keys; empty if the default applies. */
    public OptionalInt line(String key) {
        return settings.isDefault(key) ? OptionalInt.empty() : OptionalInt.of(lines.getOrDefault(key, 0));
    }

    /** Names each value that only the launch file knows, and for which the default is taken. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** A speed filter's value from the node that publishes on its {@code filter_info_topic}. */
    private static Optional<RosValue> fromInfoServer(String key, List<NodeBlock> blocks, CostmapNode costmap) {
        int dot = key.lastIndexOf('.');
        String topic = topic(costmap.keys().child(key.substring(0, dot), Map.of()));
        return blocks.stream()
                .map(block -> new Section(block, "", Map.of()))
                .filter(server -> !topic.isEmpty() && topic(server).equals(topic))
                .flatMap(server -> server.written(key.substring(dot + 1)).stream())
                .reduce((earlier, later) -> later);
    }

    private static String topic(Section section) {
        return section.text("filter_info_topic").orElse("").replaceFirst("^/", "");
    }

    private void set(String key, RosValue value) {
        if (value.isPlaceholder()) {
            warnings.add(place(value.line()) + key + " is " + Text.quote(value.text())
                    + ", which the launch file fills in; the default, " + shown(key) + ", is taken.");
            return;
        }
        try {
            settings = settings.with(key, value.value());
            lines.put(key, value.line());
        } catch (InputException e) {
            throw new InputException(file, value.line(), String.valueOf(e.getMessage()));
        }
    }

    private String place(int line) {
        return file.getFileName() + ":" + line + ": ";
    }

    private String shown(String key) {
        Object value = settings.get(key);
        return value instanceof String ? "\"" + value + "\"" : value.toString();
    }

    @Override
    public String toString() {
        List<String> keys = settings.keys();
        Summary summary = new Summary(Text.format(
                "%s takes %d of its %d values from %s; the rest are defaults.",
                name, lines.size(), keys.size(), file.getFileName()));
        summary.row("key", "value", "from");
        for (String key : keys) {
            String layer = key.substring(0, Math.max(0, key.lastIndexOf(".enabled")));
            if (settings.layers().contains(layer) || settings.filters().contains(layer)) {
                LayerKind kind = settings.kind(layer);
                summary.line(layer + ": " + (kind == LayerKind.NOT_SIMULATED ? "not simulated" : kind.plugin()));
            }
            summary.row(key, shown(key), lines.containsKey(key) ? "line " + lines.get(key) : "default");
        }
        return summary.lines(warnings).toString();
    }
}
