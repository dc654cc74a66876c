package io.github.navlab.costmap;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.core.Frustum;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.Nav2Release;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The parameters of one Nav2 costmap, addressed by their dotted ROS keys. What is unset has upstream's default.
 * Immutable.
 *
 * <pre>{@code
 * CostmapSettings.defaults()
 *         .with("resolution", 0.05)
 *         .withLayer("camera_layer", LayerKind.STVL)
 *         .withVoxelDecay("camera_layer", 5.0)
 *         .with("camera_layer.observation_sources", "camera")
 *         .with("camera_layer.camera.clear_after_reading", true)
 * }</pre>
 *
 * <p>A source has keys once its layer's {@code observation_sources} names it. A key that nothing reads is refused.
 */
public final class CostmapSettings extends Result {
    private record Entry(String name, LayerKind kind, boolean isFilter) {}

    /** Where the values come from, and for which release they are meant. */
    private record Origin(List<Path> files, Map<String, Integer> lines, Optional<Nav2Release> release) {}

    private final List<Entry> entries;
    private final Map<String, Object> chosen;
    private final Map<String, Object> defaults;
    private final Origin origin;

    private CostmapSettings(
            List<Entry> entries, Map<String, Object> chosen, Map<String, Object> defaults, Origin origin) {
        this.origin = origin;
        this.entries = entries;
        this.chosen = chosen;
        this.defaults = defaults;
    }

    /** A costmap without layers. */
    public static CostmapSettings defaults() {
        return of(List.of(), Map.of(), new Origin(List.of(), Map.of(), Optional.empty()));
    }

    /** Appends a layer to {@code plugins}. */
    public CostmapSettings withLayer(String name, LayerKind kind) {
        return plus(new Entry(name, kind, false));
    }

    /** Appends a filter to {@code filters}, which act on a copy of what the layers made. */
    public CostmapSettings withFilter(String name, LayerKind kind) {
        return plus(new Entry(name, kind, true));
    }

    /** Drops a layer or filter, with its keys. */
    public CostmapSettings without(String layer) {
        Entry gone = entry(layer);
        return of(entries.stream().filter(entry -> !entry.equals(gone)).toList(), chosen, origin);
    }

    /** Sets a key to a Boolean, a Number or a String, as its default is. Unlike ROS, this takes 5 for 5.0. */
    public CostmapSettings with(String key, Object value) {
        Map<String, Object> next = new HashMap<>(chosen);
        next.put(key, SettingValues.converted(key, value, get(key)));
        boolean changesDefaults = key.endsWith("observation_sources") || key.equals("track_unknown_space");
        Map<String, Integer> lines = new HashMap<>(origin.lines);
        lines.remove(key);
        Origin changed = new Origin(origin.files, lines, origin.release);
        return changesDefaults ? of(entries, next, changed) : new CostmapSettings(entries, next, defaults, changed);
    }

    /** Sets an STVL's {@code voxel_decay}, in seconds. */
    public CostmapSettings withVoxelDecay(String layer, double seconds) {
        return with(stvl(layer).key("voxel_decay"), Limits.positive(seconds, "The decay"));
    }

    /** Sets an STVL's {@code decay_model} and {@code voxel_decay}. */
    public CostmapSettings withDecayLaw(String layer, DecayLaw law) {
        int model = List.of(DecayLaw.Model.values()).indexOf(law.model());
        return with(stvl(layer).key("decay_model"), model).with(layer + ".voxel_decay", law.decay());
    }

    /** Lets a source of an STVL clear: sets its frustum's four keys and its {@code decay_acceleration}, in 1/s². */
    public CostmapSettings withFrustum(String layer, String source, Frustum.Field field, double acceleration) {
        String prefix = stvl(layer).key(source) + ".";
        return with(prefix + "clearing", true)
                .with(prefix + "decay_acceleration", Limits.nonNegative(acceleration, "The acceleration"))
                .with(prefix + "min_z", field.near())
                .with(prefix + "max_z", field.far())
                .with(prefix + "horizontal_fov_angle", field.horizontal())
                .with(prefix + "vertical_fov_angle", field.vertical());
    }

    /** Sets the {@code filter} of a source of an STVL. */
    public CostmapSettings withCloudFilter(String layer, String source, CloudFilter filter) {
        return with(stvl(layer).key(source) + ".filter", filter.spelling());
    }

    /** An STVL's {@code decay_model} and {@code voxel_decay}. */
    public DecayLaw decayLaw(String layer) {
        return StvlDecay.law(stvl(layer));
    }

    /** Unsets a key. */
    public CostmapSettings withDefault(String key) {
        Map<String, Object> next = new HashMap<>(chosen);
        next.remove(known(key));
        return of(entries, next, origin);
    }

    /** Simulates one release of Nav2. Without this, navlab follows Nav2's main branch. */
    public CostmapSettings withRelease(Nav2Release release) {
        return new CostmapSettings(
                entries, chosen, defaults, new Origin(origin.files, origin.lines, Optional.of(release)));
    }

    /** The release that was asked for, if any. */
    public Optional<Nav2Release> release() {
        return origin.release;
    }

    /**
     * Records the file that the values were read from, and the line of each key that it sets.
     *
     * @hidden
     */
    public CostmapSettings readFrom(Path file, Map<String, Integer> lines) {
        return new CostmapSettings(
                entries, chosen, defaults, new Origin(List.of(file), Map.copyOf(lines), origin.release));
    }

    /** The line of the file that sets a key; empty if the key is unset, or was set from Java. */
    public OptionalInt line(String key) {
        Integer line = origin.lines.get(key);
        return isDefault(key) || line == null ? OptionalInt.empty() : OptionalInt.of(line);
    }

    /** The names in {@code plugins}, in order. */
    public List<String> layers() {
        return entries.stream().filter(e -> !e.isFilter).map(Entry::name).toList();
    }

    /** The names in {@code filters}, in order. */
    public List<String> filters() {
        return entries.stream().filter(Entry::isFilter).map(Entry::name).toList();
    }

    /** The class of a layer or filter. */
    public LayerKind kind(String layer) {
        return entry(layer).kind;
    }

    /** The names in a layer's {@code observation_sources}; empty for a layer that hears no sensor. */
    public List<String> sources(String layer) {
        return sources(entry(layer), chosen);
    }

    /** Every key: the costmap's, then each layer's, followed by those of its sources. */
    public List<String> keys() {
        return List.copyOf(defaults.keySet());
    }

    /** The effective value: a Boolean, Integer, Double or String. */
    public Object get(String key) {
        return chosen.getOrDefault(known(key), Objects.requireNonNull(defaults.get(key)));
    }

    /** Whether the key is unset, so that its value is upstream's default. */
    public boolean isDefault(String key) {
        return !chosen.containsKey(known(key));
    }

    /** The effective value of an integer or double key. */
    public double number(String key) {
        return as(Number.class, key).doubleValue();
    }

    /** The effective value of a boolean key. */
    public boolean flag(String key) {
        return as(Boolean.class, key);
    }

    /** The effective value of a string key. */
    public String text(String key) {
        return as(String.class, key);
    }

    /** Metres from the robot's centre to the nearest edge of its padded footprint. */
    public double inscribedRadius() {
        return Footprint.of(this).inscribedRadius();
    }

    /** The corners of the padded footprint, in the robot's frame. A radius gives sixteen. */
    public List<Point> footprint() {
        return Footprint.of(this).corners();
    }

    /** Names the layers, and lists the keys that are set. */
    @Override
    public Summary summary() {
        List<String> names =
                entries.stream().map(e -> e.name + " (" + e.kind + ")").toList();
        Summary summary =
                new Summary("A costmap of " + (names.isEmpty() ? "no layers" : String.join(", ", names)) + ".");
        keys().stream().filter(chosen::containsKey).forEach(key -> summary.row(key, get(key).toString()));
        return summary.line("Every other key has upstream's default.");
    }

    @Override
    public List<Path> inputs() {
        return origin.files;
    }

    /** Names each {@code decay_model} and {@code filter} that STVL does not know, and says what STVL does with it. */
    @Override
    public List<String> warnings() {
        return layers().stream()
                .filter(layer -> kind(layer) == LayerKind.STVL)
                .flatMap(layer -> SettingValues.unknownChoices(block(layer)))
                .toList();
    }

    /** Equal settings simulate alike: they have the same layers, set keys and release, from whichever file. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CostmapSettings that
                && entries.equals(that.entries)
                && chosen.equals(that.chosen)
                && release().equals(that.release());
    }

    @Override
    public int hashCode() {
        return Objects.hash(entries, chosen, release());
    }

    /** The keys below a layer. */
    Block block(String layer) {
        return new Block(this, layer);
    }

    private Block stvl(String layer) {
        if (kind(layer) != LayerKind.STVL) {
            throw new InputException(Text.quote(layer) + " has no decay: only STVL clears marks by their age.");
        }
        return block(layer);
    }

    private static CostmapSettings of(List<Entry> entries, Map<String, Object> chosen, Origin origin) {
        Map<String, Object> defaults = new LinkedHashMap<>(Defaults.COSTMAP);
        int blocks = 0;
        for (Entry entry : entries) {
            List<String> sources = sources(entry, chosen);
            blocks += 1 + sources.size();
            Limits.require(blocks, Limits.COSTMAP_BLOCKS, "layers and sources", "List fewer in one costmap.");
            entry.kind.defaults().forEach((key, value) -> defaults.put(entry.name + "." + key, value));
            // Two defaults follow other settings.
            defaults.replace(entry.name + ".track_unknown_space", chosen.getOrDefault("track_unknown_space", false));
            for (String source : sources) {
                String prefix = entry.name + "." + source + ".";
                entry.kind.sourceDefaults().forEach((key, value) -> defaults.put(prefix + key, value));
                defaults.put(prefix + "topic", entry.kind == LayerKind.STVL ? "" : source);
            }
        }
        Map<String, Object> kept = new HashMap<>(chosen);
        kept.keySet().retainAll(defaults.keySet());
        return new CostmapSettings(entries, kept, defaults, origin);
    }

    private static List<String> sources(Entry entry, Map<String, Object> chosen) {
        String names = (String) chosen.getOrDefault(entry.name + ".observation_sources", "");
        return names.isBlank()
                ? List.of()
                : Arrays.stream(names.strip().split("\\s+")).distinct().toList();
    }

    private CostmapSettings plus(Entry entry) {
        if (entries.stream().anyMatch(other -> other.name.equals(entry.name))) {
            throw new InputException("The costmap already has a layer " + Text.quote(entry.name) + ". List it once.");
        }
        return of(Stream.concat(entries.stream(), Stream.of(entry)).toList(), chosen, origin);
    }

    private Entry entry(String name) {
        return entries.stream()
                .filter(entry -> entry.name.equals(name))
                .findFirst()
                .orElseThrow(() -> new InputException("The costmap has no layer " + Text.quote(name) + ". "
                        + Text.choices(name, entries.stream().map(Entry::name).toList(), "layers")));
    }

    private String known(String key) {
        if (defaults.containsKey(key)) {
            return key;
        }
        List<String> near = new ArrayList<>(keys());
        near.removeIf(other -> !other.endsWith(key.substring(key.lastIndexOf('.') + 1)));
        throw new InputException("Nothing in this costmap reads " + Text.quote(key) + ". "
                + Text.nearMiss(key, keys())
                        .or(() -> near.stream().findFirst())
                        .map(other -> "Did you mean " + Text.quote(other) + "?")
                        .orElse("Add its layer and name its source first; keys() lists what is read."));
    }

    private <T> T as(Class<T> type, String key) {
        Object value = get(key);
        if (!type.isInstance(value)) {
            throw new InputException(key + " is " + SettingValues.typeName(value) + "; read it with get.");
        }
        return type.cast(value);
    }
}
