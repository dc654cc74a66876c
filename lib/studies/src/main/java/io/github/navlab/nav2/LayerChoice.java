package io.github.navlab.nav2;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.decay.StudiedLayer;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The sensor layer of a parameter file that a decay study is about. Unless told, it is the first STVL or VoxelLayer, and
 * else the first ObstacleLayer, with the local costmap before the global one. A layer that can mark is preferred. A fault
 * in that layer is an error; a fault elsewhere in the file is a warning. Immutable.
 */
public final class LayerChoice extends Result {
    /** The lint rules that explain why a layer which the file seems to hold is not there. */
    private static final List<String> NEVER_LOADED = List.of("costmap-node-name", "layer-not-listed");

    /** The lint warnings about what no bench shows: a key that has no effect, and a topic that may never arrive. */
    private static final List<String> NOT_SIMULATED = List.of("ignored-parameter", "relative-topic");

    private final Nav2Parameters file;
    private final EffectiveParameters values;
    private final String layer;
    private final List<LayerChoice> others;

    private LayerChoice(Nav2Parameters file, EffectiveParameters values, String layer, List<LayerChoice> others) {
        this.file = file;
        this.values = values;
        this.layer = layer;
        this.others = others;
    }

    public static LayerChoice of(Nav2Parameters file) {
        return of(file, "", "");
    }

    /** The same within a named costmap, or of a named layer. An empty name leaves that choice to navlab. */
    public static LayerChoice of(Nav2Parameters file, String costmap, String layer) {
        if (file.costmaps().isEmpty()) {
            file.requireLoadable();
        }
        List<EffectiveParameters> costmaps = (costmap.isEmpty() ? file.costmaps() : List.of(costmap))
                .stream()
                        .sorted(Comparator.comparing(name -> !name.endsWith("local_costmap")))
                        .map(file::despiteFaults)
                        .toList();
        List<LayerChoice> all = costmaps.stream()
                .flatMap(values -> StudiedLayer.ranked(values.settings()).stream()
                        .map(name -> new LayerChoice(file, values, name, List.of())))
                .toList();
        LayerChoice best = all.stream()
                .filter(choice -> layer.isEmpty() || choice.layer.equals(layer))
                .min(Comparator.comparing(
                                (LayerChoice choice) -> !StudiedLayer.isActive(choice.settings(), choice.layer))
                        .thenComparing(LayerChoice::isPlanar))
                .orElseThrow(() -> refusal(file, costmaps, layer));
        best.values.requireLoadable(best.layer);
        if (layer.isEmpty() && best.isPlanar()) {
            best.refuseMisspeltVoxelLayer();
        }
        return new LayerChoice(
                file,
                best.values,
                best.layer,
                all.stream()
                        .filter(other -> !other.equals(best) && other.robot().equals(best.robot()))
                        .toList());
    }

    /** The costmap's node, such as {@code local_costmap/local_costmap}. */
    public String costmap() {
        return values.costmap();
    }

    public String layer() {
        return layer;
    }

    /** The whole costmap's settings, ready to simulate. */
    public CostmapSettings settings() {
        return values.settings();
    }

    /** The same settings, with the line or the default that each comes from. */
    public EffectiveParameters values() {
        return values;
    }

    /** The robot's other sensor layers: in this costmap and, unless a costmap was named, in the others of its namespace. */
    public List<LayerChoice> others() {
        return others;
    }

    /** The costmap's layers and filters of whose class navlab has no model. */
    public List<String> notSimulated() {
        return Stream.concat(settings().layers().stream(), settings().filters().stream())
                .filter(name -> settings().kind(name) == LayerKind.NOT_SIMULATED)
                .toList();
    }

    @Override
    public Summary summary() {
        Summary summary =
                new Summary("The layer " + Text.quote(layer) + " is in " + shortName() + " of " + file.name() + ".");
        notSimulated()
                .forEach(other ->
                        summary.line(Text.quote(other) + " is not simulated: navlab has no model of its class."));
        return summary;
    }

    /** The costmap's name without the repeat, such as {@code local_costmap}. */
    public String shortName() {
        return costmap().replaceFirst("(\\w+_costmap)/\\1$", "$1");
    }

    @Override
    public List<Path> inputs() {
        return file.inputs();
    }

    /** What stops Nav2 from starting, the costmap's other lint errors, and what the file leaves open. */
    @Override
    public List<String> warnings() {
        // Filters play no part in a decay study, and stock files leave theirs to the launch file.
        Stream<String> ofValues = values.warnings().stream()
                .filter(warning ->
                        settings().filters().stream().noneMatch(filter -> warning.contains(": " + filter + ".")));
        return Stream.of(findings(file, this::bearsOn), ofValues, file.warnings().stream())
                .flatMap(warnings -> warnings)
                .distinct()
                .toList();
    }

    private boolean bearsOn(LintFinding finding) {
        if (!finding.costmap().equals(costmap())) {
            return finding.stopsLoading() || finding.rule().equals("costmap-node-name");
        }
        // Lint reads a fragment as Nav2 would, with default layers that play no part here.
        String block = finding.key().replaceFirst("[.].*", "");
        boolean absent = !settings().layers().contains(block) && finding.key().endsWith(ListedLayer.SOURCES);
        return (finding.severity() == LintSeverity.ERROR && !absent)
                || (NEVER_LOADED.contains(finding.rule())
                        && !settings().layers().contains(block))
                || (NOT_SIMULATED.contains(finding.rule())
                        && finding.key().startsWith(layer + ".")
                        && !finding.fix().equals(LayerRules.NO_SUCH_SETTING));
    }

    private boolean isPlanar() {
        return settings().kind(layer) == LayerKind.OBSTACLE;
    }

    /** The namespace above the costmap's own. */
    private String robot() {
        return costmap().replaceFirst("/?([^/]*/)?[^/]*$", "");
    }

    /** The 3-D layer was the one to study, so an answer about another layer would hide its fault. */
    private void refuseMisspeltVoxelLayer() {
        for (LintFinding finding : file.lint().findings()) {
            boolean meantAs3d = Stream.of(LayerKind.STVL, LayerKind.VOXEL)
                    .anyMatch(kind -> finding.fix().contains(kind.plugin()));
            if (finding.stopsLoading() && finding.costmap().equals(costmap()) && meantAs3d) {
                throw file.error(finding);
            }
        }
    }

    private static InputException refusal(Nav2Parameters file, List<EffectiveParameters> costmaps, String layer) {
        EffectiveParameters values = costmaps.stream()
                .filter(costmap -> costmap.settings().layers().contains(layer))
                .findFirst()
                .orElse(costmaps.get(0));
        file.effective(values.costmap());
        String reason = "";
        try {
            StudiedLayer.withRealSources(
                    values.settings(), layer.isEmpty() ? StudiedLayer.choose(values.settings()) : layer);
        } catch (InputException e) {
            reason = e.getMessage();
        }
        for (String other : values.settings().layers()) {
            if (values.plugin(other).equals(ListedLayer.NON_PERSISTENT)
                    && List.of("", other).contains(layer)) {
                reason = Text.quote(other) + " is a NonPersistentVoxelLayer, which navlab does not simulate. That class"
                        + " keeps no mark: each update draws only the newest messages.";
            }
        }
        return new InputException(file.name() + ": in " + Text.oneLine(values.costmap()) + ": " + reason
                + findings(file, finding -> NEVER_LOADED.contains(finding.rule()))
                        .findFirst()
                        .map(cause -> " See " + cause)
                        .orElse(""));
    }

    private static Stream<String> findings(Nav2Parameters file, Predicate<LintFinding> wanted) {
        return file.lint().findings().stream()
                .filter(wanted)
                .map(finding -> file.located(finding.line(), finding.message()));
    }
}
