package io.github.navlab.nav2;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/** The values with which Nav2 would run one costmap, each from a line of the file or from upstream's default. */
public final class EffectiveParameters extends Result {
    private static final Map<String, Object> INFO_SERVER_DEFAULTS = Map.of("type", 0, "base", 0.0, "multiplier", 1.0);
    private static final String INFO_SERVER_TOPIC = "costmap_filter_info";

    private final Nav2Parameters file;
    private final String name;
    private final List<LintFinding> faults;
    private final Map<String, Integer> lines = new HashMap<>();
    private final Map<String, String> plugins = new HashMap<>();
    private final List<String> warnings;
    private CostmapSettings settings = CostmapSettings.defaults();

    EffectiveParameters(Nav2Parameters file, CostmapNode costmap, List<LintFinding> faults, List<String> notes) {
        this.file = file;
        this.faults = faults;
        warnings = new ArrayList<>(notes);
        faults.forEach(fault -> warnings.add(file.located(fault.line(), fault.message())));
        name = costmap.name();
        for (ListedLayer layer : costmap.layers()) {
            if (settings.layers().contains(layer.name())) {
                continue;
            }
            plugins.put(layer.name(), layer.plugin());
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
            boolean ofInfoServer = INFO_SERVER_DEFAULTS.containsKey(key.substring(key.lastIndexOf('.') + 1));
            if (!lines.containsKey(key) && !ofInfoServer) {
                costmap.keys().written(key).ifPresent(value -> set(key, value));
            }
        }
        costmap.layers().stream()
                .filter(layer -> layer.kind() == LayerKind.SPEED
                        && settings.keys().contains(layer.keys().key("type")))
                .forEach(this::readInfoServer);
        for (String list : List.of("plugins", "filters")) {
            if (CostmapNode.hasUnknownNames(costmap.keys(), list)) {
                List<String> taken = list.equals("plugins") ? settings.layers() : settings.filters();
                warnings.add(file.located(
                        costmap.keys().line(list),
                        "a launch file completes " + list + ". navlab takes it as " + taken + "."));
            }
        }
        file.release().ifPresent(release -> settings = settings.withRelease(release));
        file.inputs().forEach(input -> settings = settings.readFrom(input, lines));
    }

    /**
     * Refuses a layer whose own settings Nav2 would not start with, or navlab cannot simulate.
     *
     * @hidden
     */
    public EffectiveParameters requireLoadable(String layer) {
        for (LintFinding fault : faults) {
            if (fault.costmap().equals(name) && fault.key().startsWith(layer + ".") && !fault.leavesSettingsClear()) {
                throw file.error(fault);
            }
        }
        return this;
    }

    /** The class of a layer, as it is written. */
    String plugin(String layer) {
        return plugins.getOrDefault(layer, "");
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
        return settings.isDefault(key) || !lines.containsKey(key)
                ? OptionalInt.empty()
                : OptionalInt.of(lines.get(key));
    }

    @Override
    public List<Path> inputs() {
        return file.inputs();
    }

    /** Names each value that the file does not give, and each fault in the file that would stop Nav2. */
    @Override
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** A speed filter's scale comes from the node that publishes on its {@code filter_info_topic}. */
    private void readInfoServer(ListedLayer filter) {
        String topic = topic(filter.keys(), "");
        List<Section> servers = file.blocks().stream()
                .map(block -> new Section(block, "", Map.of()))
                .filter(server -> !topic.isEmpty()
                        && topic.equals(topic(
                                server, server.node().fromEnd(0).contains("filter_info") ? INFO_SERVER_TOPIC : "")))
                .toList();
        if (servers.isEmpty()) {
            if (filter.isEnabled()) {
                warnings.add(file.located(
                        filter.keys().line(),
                        "the info server of " + filter.name() + " is not in this file. navlab assumes type 1, base 100"
                                + " and multiplier -1."));
            }
            return;
        }
        INFO_SERVER_DEFAULTS.forEach((setting, fallback) -> {
            String key = filter.keys().key(setting);
            settings = settings.with(key, fallback);
            servers.forEach(server -> server.written(setting).ifPresent(value -> set(key, value)));
        });
    }

    private static String topic(Section section, String fallback) {
        return section.text(OtherKeys.FILTER_TOPIC).orElse(fallback).replaceFirst("^/", "");
    }

    /** A value that cannot be used leaves the default in place. */
    private void set(String key, RosValue value) {
        Object meant = settings.get(key) instanceof String ? value.shown() : RosValue.typed(value.text());
        if (settings.get(key) instanceof Integer && meant instanceof Double number && !number.isNaN()) {
            meant = (int) Math.ceil(number);
        }
        boolean usable = faults.stream()
                .noneMatch(fault -> fault.key().equals(key) && fault.costmap().equals(name) && !fault.isWrongType());
        boolean fits = meant.getClass() == settings.get(key).getClass()
                || (meant instanceof Integer && settings.get(key) instanceof Double);
        if (value.isPlaceholder()) {
            warnings.add(file.located(
                    value.line(),
                    key + " is " + Text.quote(value.text())
                            + ", which a launch file fills in. navlab takes the default, " + shown(key) + "."));
        } else if (usable && fits && !meant.equals(Double.NaN)) {
            settings = settings.with(key, meant);
            lines.put(key, value.line());
        } else {
            warnings.add(file.located(value.line(), "navlab takes the default for " + key + ", " + shown(key) + "."));
        }
    }

    private String shown(String key) {
        Object value = settings.get(key);
        return value instanceof String ? "\"" + value + "\"" : value.toString();
    }

    @Override
    public Summary summary() {
        List<String> keys = settings.keys();
        Summary summary = new Summary(Text.format(
                "%s takes %d of its %d values from %s; the rest are defaults.",
                name, lines.size(), keys.size(), file.name()));
        summary.row("key", "value", "from");
        for (String key : keys) {
            String layer = key.substring(0, Math.max(0, key.lastIndexOf(".enabled")));
            if (settings.layers().contains(layer) || settings.filters().contains(layer)) {
                LayerKind kind = settings.kind(layer);
                summary.line(layer + ": " + (kind == LayerKind.NOT_SIMULATED ? "not simulated" : kind.plugin()));
            }
            summary.row(key, shown(key), lines.containsKey(key) ? "line " + lines.get(key) : "default");
        }
        return summary;
    }
}
