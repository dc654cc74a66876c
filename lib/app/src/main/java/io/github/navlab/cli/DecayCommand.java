package io.github.navlab.cli;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.DecayBench;
import io.github.navlab.costmap.DecayTradeOff;
import io.github.navlab.costmap.DecayTrial;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.EffectiveParameters;
import io.github.navlab.nav2.LintFinding;
import io.github.navlab.nav2.LintSeverity;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description =
                "Says whether and when a costmap's 3-D layer forgets an obstacle, and which decays suit the robot.")
final class DecayCommand extends Analysis {
    /** The lint rules that explain why a layer which the file seems to hold is not there. */
    private static final List<String> NEVER_LOADED = List.of("costmap-node-name", "layer-not-listed");

    @Parameters(paramLabel = "PARAMS", description = "The parameter file, such as nav2_params.yaml.")
    Path file;

    @Option(
            names = "--costmap",
            paramLabel = "NAME",
            description = "The costmap; by default the first with a 3-D layer, local before global.")
    @Nullable
    String costmapName;

    @Option(
            names = "--layer",
            paramLabel = "NAME",
            description = "The layer; by default the first STVL, or else VoxelLayer.")
    @Nullable
    String layerName;

    @Option(names = "--bench-only", description = "Skip the trade-off, to which the options below belong.")
    boolean benchOnly;

    @Mixin
    RobotFlags robot = new RobotFlags();

    @Override
    Outcome analyse() {
        DecayAssumptions assumed = robot.assumptions();
        Nav2Parameters parameters = Nav2Parameters.read(file).requireLoadable();
        EffectiveParameters values =
                parameters.effective(costmapName != null ? costmapName : chooseCostmap(parameters));
        CostmapSettings settings = values.settings();
        DecayBench bench;
        try {
            bench = layerName == null ? DecayBench.of(settings) : DecayBench.of(settings, layerName);
        } catch (InputException e) {
            findings(parameters, finding -> NEVER_LOADED.contains(finding.rule()))
                    .forEach(this::warn);
            throw new InputException(file, "in " + Text.oneLine(values.costmap()) + ": " + e.getMessage());
        }
        Optional<DecayTradeOff> tradeOff = tradeOff(settings, bench.layer(), assumed);
        Outcome outcome = new Outcome(
                Stream.of(List.of(bench), tradeOff.stream().toList(), List.of(scope(parameters, values, bench.layer())))
                        .flatMap(List::stream)
                        .toArray());
        put(outcome.json, bench)
                .put("costmap", values.costmap())
                .put("layer", bench.layer())
                .put("emptyClouds", put(new Json(), bench.withEmptyClouds()))
                .put("tradeOff", json ? tradeOff.map(DecayCommand::json) : null)
                .put("notSimulated", notSimulated(settings));
        findings(parameters, finding -> bearsOn(finding, values.costmap(), bench.layer()))
                .forEach(this::warn);
        // Filters play no part here, and stock files leave theirs to the launch file.
        values.warnings().stream()
                .filter(warning ->
                        settings.filters().stream().noneMatch(filter -> warning.contains(": " + filter + ".")))
                .forEach(this::warn);
        warn(parameters.warnings());
        return outcome;
    }

    private static Stream<String> findings(Nav2Parameters parameters, Predicate<LintFinding> wanted) {
        return parameters.lint().findings().stream()
                .filter(wanted)
                .map(finding -> parameters.name() + ":" + finding.line() + ": " + finding.message() + " ("
                        + finding.rule() + ")");
    }

    /** An error of this costmap, a key that the layer ignores, or a block that Nav2 never reads. */
    private static boolean bearsOn(LintFinding finding, String costmap, String layer) {
        boolean ignored =
                finding.rule().equals("ignored-parameter") && finding.key().startsWith(layer + ".");
        return finding.costmap().equals(costmap)
                ? ignored || finding.severity() == LintSeverity.ERROR
                : finding.rule().equals("costmap-node-name");
    }

    /** Where no costmap fits, the first is taken, so that the refusal can list its layers. */
    private String chooseCostmap(Nav2Parameters parameters) {
        List<String> names = parameters.costmaps().stream()
                .sorted(Comparator.comparing(name -> !name.endsWith("local_costmap")))
                .toList();
        List<String> fitting = names.stream()
                .filter(name -> layerName == null
                        ? DecayBench.layerOf(parameters.costmap(name)).isPresent()
                        : parameters.costmap(name).layers().contains(layerName))
                .toList();
        if (fitting.size() > 1) {
            String more = fitting.size() == 2 ? " has" : " and " + (fitting.size() - 2) + " more have";
            warn(Text.quote(fitting.get(1)) + more + " such a layer too; run it with --costmap.");
        }
        return fitting.isEmpty() ? names.get(0) : fitting.get(0);
    }

    /** The bench has answered by now, so a trade-off that is past a limit is left out rather than fatal. */
    private Optional<DecayTradeOff> tradeOff(CostmapSettings settings, String layer, DecayAssumptions assumed) {
        try {
            return benchOnly || settings.kind(layer) != LayerKind.STVL
                    ? Optional.empty()
                    : Optional.of(DecayTradeOff.of(settings, layer, assumed));
        } catch (InputException e) {
            warn("the trade-off was not run: " + e.getMessage());
            return Optional.empty();
        }
    }

    private static String scope(Nav2Parameters parameters, EffectiveParameters values, String layer) {
        CostmapSettings settings = values.settings();
        Summary scope = new Summary(
                "This is " + Text.quote(layer) + " of " + values.costmap() + " in " + parameters.name() + ".");
        if (settings.kind(layer) != LayerKind.STVL) {
            scope.line("It has no decay to choose, so there is no trade-off.");
        }
        for (String other : settings.layers()) {
            if (!other.equals(layer) && List.of(LayerKind.STVL, LayerKind.VOXEL).contains(settings.kind(other))) {
                scope.line(Text.quote(other) + " is a 3-D layer too; run it with --layer.");
            }
        }
        notSimulated(settings)
                .forEach(other ->
                        scope.line(Text.quote(other) + " is not simulated: navlab has no model of its class."));
        return scope.toString();
    }

    private static List<String> notSimulated(CostmapSettings settings) {
        return Stream.concat(settings.layers().stream(), settings.filters().stream())
                .filter(name -> settings.kind(name) == LayerKind.NOT_SIMULATED)
                .toList();
    }

    private static Json put(Json json, DecayBench bench) {
        return json.put("outcome", bench.outcome())
                .put("cellsWhilePresent", bench.cellsWhilePresent())
                .put("clearedAfterSeconds", bench.clearedAfterSeconds())
                .put("watchedSeconds", bench.watchedSeconds())
                .put("causes", bench.causes());
    }

    private static Json json(DecayTradeOff study) {
        return new Json()
                .put("hasWindow", study.hasWindow())
                .put("shortestDecay", study.shortestDecay())
                .put("longestDecay", study.longestDecay())
                .put("trials", study.trials().stream().map(DecayCommand::json))
                .put("assumed", RobotFlags.json(study.assumptions()));
    }

    private static Json json(DecayTrial trial) {
        return new Json()
                .put("decay", trial.decay())
                .put("keepsObstacle", trial.keepsObstacle())
                .put("blockedSeconds", trial.blockedSeconds())
                .put("blockedArea", trial.blockedArea())
                .put("inflatedArea", trial.inflatedArea());
    }
}
