package io.github.navlab.nav2;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The costmaps of a Nav2 parameter file, read as ROS 2 reads it: with namespaces, wildcards, dotted keys and its own
 * typing of scalars. Other nodes are passed over. Immutable.
 *
 * <p>A costmap is named by its node, such as {@code robot_a/local_costmap/local_costmap}, or by as much as tells it from
 * the others: {@code robot_a/local_costmap}, {@code local_costmap} or {@code local}.
 */
public final class Nav2Parameters {
    private final Path file;
    private final List<String> warnings = new ArrayList<>();
    private final List<NodeBlock> blocks;
    private final List<CostmapNode> costmaps;
    private final List<LintFinding> misnamed;

    private final Yaml yaml;
    private final @Nullable Nav2Release release;

    private Nav2Parameters(Yaml yaml, @Nullable Nav2Release release) {
        this.yaml = yaml;
        this.release = release;
        file = yaml.file();
        blocks = NodeBlock.all(yaml, warnings);
        costmaps = CostmapNode.all(blocks);
        costmaps.forEach(costmap -> warnOfFootprint(costmap.keys()));
        misnamed = blocks.stream()
                .filter(CostmapNode::isMisnamed)
                .map(LoadingRules::misnamed)
                .toList();
        if (costmaps.isEmpty() && misnamed.isEmpty()) {
            throw new InputException(
                    file,
                    "there is no costmap in this file. Name the parameter file that has local_costmap or"
                            + " global_costmap, with ros__parameters below it.");
        }
    }

    /** Reads a file with at least one costmap. Mistakes in its settings are left for {@link #lint} to find. */
    public static Nav2Parameters read(Path file) {
        return new Nav2Parameters(Yaml.read(file), null);
    }

    public static Nav2Parameters read(String file) {
        return read(InputFiles.path(file));
    }

    /** The same from YAML text, as to try a change. */
    public static Nav2Parameters parse(String yaml) {
        return new Nav2Parameters(Yaml.parse(Path.of("params.yaml"), yaml), null);
    }

    /** The same file as that release reads it. Without a release, a warning says where one would differ. */
    public Nav2Parameters withRelease(Nav2Release release) {
        return new Nav2Parameters(yaml, release);
    }

    public Optional<Nav2Release> release() {
        return Optional.ofNullable(release);
    }

    /** The file's name, without its folder. */
    public String name() {
        return String.valueOf(file.getFileName());
    }

    /** The costmaps' node names, in file order. */
    public List<String> costmaps() {
        return costmaps.stream().map(CostmapNode::name).toList();
    }

    /**
     * A costmap's settings, ready to simulate.
     *
     * @throws InputException if no one costmap has that name, or Nav2 could not load it
     */
    public CostmapSettings costmap(String name) {
        return effective(name).settings();
    }

    /** The same settings, with the line or the default that each comes from. */
    public EffectiveParameters effective(String name) {
        CostmapNode costmap = find(name);
        loadFailure(costmap).ifPresent(failure -> {
            throw failure;
        });
        return new EffectiveParameters(file, costmap, blocks);
    }

    /** Whether every costmap would configure, given that the classes which may be the user's own are installed. */
    public boolean canLoad() {
        return costmaps.stream().allMatch(costmap -> loadFailure(costmap).isEmpty());
    }

    /**
     * Refuses a file that Nav2 could not load, with the first reason.
     *
     * @hidden
     */
    public Nav2Parameters requireLoadable() {
        for (CostmapNode costmap : costmaps) {
            loadFailure(costmap).ifPresent(failure -> {
                throw failure;
            });
        }
        if (costmaps.isEmpty()) {
            throw error(misnamed.get(0));
        }
        return this;
    }

    /** Checks every costmap against every rule. */
    public LintReport lint() {
        return lint(LintOptions.defaults());
    }

    public LintReport lint(LintOptions options) {
        List<LintFinding> findings = new ArrayList<>(misnamed);
        List<String> notSimulated = new ArrayList<>();
        for (CostmapNode costmap : costmaps) {
            findings.addAll(Findings.of(costmap, options));
            costmap.layers().stream()
                    .filter(layer -> layer.kind() == LayerKind.NOT_SIMULATED && layer.isEnabled())
                    .forEach(layer -> notSimulated.add(Text.oneLine(layer.name() + " in " + costmap.name()
                            + " is not simulated, and its own settings are not checked: navlab has no model of "
                            + (layer.plugin().isEmpty() ? "its class" : Text.quote(layer.plugin())) + ".")));
        }
        List<String> refusals = costmaps.stream()
                .flatMap(this::badDataTypes)
                .map(source -> "Line " + source.line("data_type") + ": " + badDataType(source))
                .toList();
        return new LintReport(name(), costmaps(), findings, options, List.copyOf(notSimulated), refusals);
    }

    /** Names a value outside any {@code ros__parameters}, which ROS would refuse, and a footprint that is no polygon. */
    public List<String> warnings() {
        return warnings.stream().distinct().toList();
    }

    private void warnOfFootprint(Section costmap) {
        CostmapSettings round = CostmapSettings.defaults();
        costmap.text("footprint")
                .filter(text -> !List.of("", "[]").contains(text.replaceAll("\\s", "")))
                .filter(text -> round.with("footprint", text).footprint().equals(round.footprint()))
                .ifPresent(text -> warnings.add(name() + ":" + costmap.line("footprint")
                        + ": footprint is no list of three or more corners, so robot_radius, which "
                        + Text.oneLine(costmap.stated("robot_radius"))
                        + ", is used. Write \"[[x, y], [x, y], [x, y]]\"."));
    }

    private CostmapNode find(String name) {
        String wanted = "/" + name.replaceFirst("^/", "");
        for (String spelling : List.of(wanted, wanted + "_costmap")) {
            String twice = spelling + spelling.substring(spelling.lastIndexOf('/'));
            List<CostmapNode> exact = costmaps.stream()
                    .filter(c -> List.of(spelling, twice).contains("/" + c.name()))
                    .toList();
            List<CostmapNode> found = !exact.isEmpty()
                    ? exact
                    : costmaps.stream()
                            .filter(c -> Stream.of(spelling, twice).anyMatch(("/" + c.name())::endsWith))
                            .toList();
            if (found.size() == 1) {
                return found.get(0);
            }
            if (found.size() > 1) {
                throw new InputException(
                        file,
                        Text.quote(name) + " fits several costmaps. Add its namespace, as in "
                                + Text.quote(found.get(0).name()) + ".");
            }
            for (LintFinding finding : misnamed) {
                if (("/" + finding.costmap()).endsWith(spelling)) {
                    throw error(finding);
                }
            }
        }
        boolean forAnyNode = costmaps.size() == 1 && costmaps.get(0).name().endsWith("*");
        if (forAnyNode && wanted.matches(".*(costmap|/local|/global)")) {
            return costmaps.get(0);
        }
        throw new InputException(
                file, "there is no costmap " + Text.quote(name) + ". " + Text.choices(name, costmaps(), "costmaps"));
    }

    private Optional<InputException> loadFailure(CostmapNode costmap) {
        return Findings.of(costmap, LintOptions.defaults()).stream()
                .filter(LintFinding::stopsLoading)
                .min(Comparator.comparingInt(LintFinding::line))
                .map(this::error)
                .or(() -> badDataTypes(costmap)
                        .findFirst()
                        .map(source -> new InputException(file, source.line("data_type"), badDataType(source))));
    }

    private Stream<Section> badDataTypes(CostmapNode costmap) {
        return costmap.layers().stream()
                .flatMap(layer -> layer.sources().stream())
                .filter(source -> !source.mayBe("data_type", "LaserScan") && !source.mayBe("data_type", "PointCloud2"));
    }

    private static String badDataType(Section source) {
        return Text.oneLine(source.key("data_type")) + " is "
                + Text.quote(source.text("data_type").orElse(""))
                + ", so the server fails to configure. Write LaserScan or PointCloud2.";
    }

    private InputException error(LintFinding finding) {
        return new InputException(file, finding.line(), finding.message() + " (" + finding.rule() + ")");
    }

    @Override
    public String toString() {
        Summary summary = new Summary(name() + " sets up " + Text.count(costmaps.size(), "costmap")
                + (canLoad() ? "." : ", but Nav2 could not load it; lint says why."));
        summary.row("costmap", "layer", "class");
        for (CostmapNode costmap : costmaps) {
            for (ListedLayer layer : costmap.layers()) {
                String note = layer.kind() == LayerKind.NOT_SIMULATED ? " (not simulated)" : "";
                summary.row(costmap.name(), layer.name(), layer.plugin() + note);
            }
        }
        return summary.lines(warnings()).toString();
    }
}
