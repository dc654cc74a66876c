package io.github.navlab.nav2;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.io.Yaml;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The costmaps of a Nav2 parameter file, read as Nav2's launch files and then ROS 2 read it: with namespaces,
 * wildcards, dotted keys and ROS's own typing of scalars. Of other nodes, only the form is checked. Immutable.
 *
 * <p>A costmap is named by its node, such as {@code robot_a/local_costmap/local_costmap}, or by as much as tells it from
 * the others: {@code robot_a/local_costmap}, {@code local_costmap} or {@code local}.
 */
public final class Nav2Parameters extends Result {
    private final Path file;
    private final List<Path> inputs;
    private final ParameterReader content;
    private final List<CostmapNode> costmaps;
    private final @Nullable Nav2Release release;

    private Nav2Parameters(Path file, List<Path> inputs, ParameterReader content, @Nullable Nav2Release release) {
        this.file = file;
        this.inputs = inputs;
        this.content = content;
        this.release = release;
        costmaps = content.costmaps;
    }

    /**
     * Reads a file with at least one costmap, or a fragment with a sensor layer. Mistakes in its settings are left for
     * {@link #lint} to find.
     */
    public static Nav2Parameters read(Path file) {
        Path found = InputFiles.existing(file);
        return of(found, List.of(found), InputFiles.text(found));
    }

    public static Nav2Parameters read(String file) {
        return read(InputFiles.path(file));
    }

    /** The same from YAML text, as to try a change. */
    public static Nav2Parameters parse(String yaml) {
        return of(Path.of("params.yaml"), List.of(), yaml);
    }

    private static Nav2Parameters of(Path file, List<Path> inputs, String text) {
        return new Nav2Parameters(file, inputs, new ParameterReader(Yaml.parse(file, text), text), null);
    }

    /** The same file as that release reads it. Without a release, a warning says where one would differ. */
    public Nav2Parameters withRelease(Nav2Release release) {
        return new Nav2Parameters(file, inputs, content, release);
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
     * @throws InputException if no one costmap has that name, or one of its classes or values is wrong
     */
    public CostmapSettings costmap(String name) {
        return effective(name).settings();
    }

    /** The same settings, with the line or the default that each comes from. Its warnings name the other faults that would stop Nav2. */
    public EffectiveParameters effective(String name) {
        CostmapNode costmap = find(name);
        List<LintFinding> faults = faults(costmap);
        faults.stream()
                .filter(fault -> fault.costmap().equals(costmap.name()) && !fault.leavesSettingsClear())
                .findFirst()
                .ifPresent(fault -> {
                    throw error(fault);
                });
        return new EffectiveParameters(this, costmap, faults, List.of());
    }

    /**
     * A costmap's settings as they are meant, even if Nav2 would not start with the file. Each fault is a warning. A
     * value of the wrong type counts at face value, and a fragment's layers are listed.
     *
     * @hidden
     */
    public EffectiveParameters despiteFaults(String name) {
        CostmapNode written = find(name);
        CostmapNode meant = written.withFragmentListed();
        List<String> notes = new ArrayList<>();
        if (!meant.layers().equals(written.layers())
                && written.keys().written("plugins").isEmpty()) {
            notes.add(
                    located(
                            written.keys().line(),
                            "this is a fragment without plugins. navlab takes its layers as listed; Nav2 would not load them."));
        }
        content.findings.stream()
                .filter(finding -> !finding.stopsLoading())
                .filter(finding ->
                        finding.costmap().contains("*") || meant.name().startsWith(finding.costmap()))
                .forEach(finding -> notes.add(located(finding.line(), finding.message())));
        return new EffectiveParameters(this, meant, faults(meant), notes);
    }

    /** Whether Nav2 would start with this file, given that the classes which may be the user's own are installed. */
    public boolean canLoad() {
        return lint().canLoad();
    }

    /**
     * Refuses a file that Nav2 could not load, with the first reason.
     *
     * @hidden
     */
    public Nav2Parameters requireLoadable() {
        lint().findings().stream()
                .filter(finding -> finding.stopsLoading() || costmaps.isEmpty())
                .findFirst()
                .ifPresent(finding -> {
                    throw error(finding);
                });
        return this;
    }

    /** Checks every costmap against every rule. */
    public LintReport lint() {
        return lint(LintOptions.defaults());
    }

    public LintReport lint(LintOptions options) {
        List<LintFinding> findings = findings(costmaps, options);
        List<String> notSimulated = new ArrayList<>();
        for (CostmapNode costmap : costmaps) {
            costmap.layers().stream()
                    .filter(layer -> layer.kind() == LayerKind.NOT_SIMULATED && layer.isEnabled())
                    .forEach(layer -> notSimulated.add(Text.oneLine(layer.name() + " in " + costmap.name()
                            + " is not checked or simulated: navlab has no model of "
                            + (layer.plugin().isEmpty() ? "its class" : Text.quote(layer.plugin())) + ".")));
        }
        return new LintReport(this, findings, options, List.copyOf(notSimulated));
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    /** Says where a node that is given the file directly would differ, and names a footprint that is no polygon. */
    @Override
    public List<String> warnings() {
        return Stream.concat(
                        content.warnings.stream(),
                        costmaps.stream().flatMap(costmap -> badFootprint(costmap.keys()).stream()))
                .distinct()
                .toList();
    }

    List<NodeBlock> blocks() {
        return content.blocks;
    }

    String located(int line, String message) {
        return Text.located(file.getFileName(), line, Text.oneLine(message));
    }

    InputException error(LintFinding finding) {
        return new InputException(file, finding.line(), finding.message() + " (" + finding.rule() + ")");
    }

    private Optional<String> badFootprint(Section costmap) {
        CostmapSettings round = CostmapSettings.defaults();
        return costmap.text("footprint")
                .filter(text -> !List.of("", "[]").contains(text.replaceAll("\\s", "")))
                .filter(text -> round.with("footprint", text).footprint().equals(round.footprint()))
                .map(text -> located(
                        costmap.line("footprint"),
                        "footprint is not a list of three or more corners, so Nav2 uses robot_radius, which "
                                + costmap.stated("robot_radius") + ". Write \"[[x, y], [x, y], [x, y]]\"."));
    }

    /** Those of some costmaps and of the file's form. Where both refuse a value, the costmap's rule says more. */
    private List<LintFinding> findings(List<CostmapNode> checked, LintOptions options) {
        List<LintFinding> findings = new ArrayList<>();
        checked.forEach(costmap -> findings.addAll(Findings.of(costmap, options, release)));
        Set<String> refused = findings.stream()
                .filter(LintFinding::stopsLoading)
                .map(finding -> finding.line() + finding.key())
                .collect(Collectors.toSet());
        content.findings.stream()
                .filter(finding -> !finding.stopsLoading() || !refused.contains(finding.line() + finding.key()))
                .forEach(findings::add);
        return findings;
    }

    /** What stops Nav2 or a simulation, in this costmap or in the file's form, by line. */
    private List<LintFinding> faults(CostmapNode costmap) {
        return findings(List.of(costmap), LintOptions.defaults()).stream()
                .filter(LintFinding::stopsSimulation)
                .sorted(Comparator.comparingInt(LintFinding::line))
                .toList();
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
            for (LintFinding finding : content.findings) {
                if (finding.severity() == LintSeverity.ERROR && ("/" + finding.costmap()).endsWith(spelling)) {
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

    @Override
    public Summary summary() {
        Summary summary = new Summary(name() + " sets up " + Text.count(costmaps.size(), "costmap")
                + (canLoad() ? "." : ", but Nav2 would not start with it. lint() says why."));
        summary.row("costmap", "layer", "class");
        for (CostmapNode costmap : costmaps) {
            for (ListedLayer layer : costmap.layers()) {
                String note = layer.kind() == LayerKind.NOT_SIMULATED ? " (not simulated)" : "";
                summary.row(costmap.name(), layer.name(), layer.plugin() + note);
            }
        }
        return summary;
    }
}
