package io.github.navlab.cli;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.io.InputException;
import io.github.navlab.nav2.EffectiveParameters;
import io.github.navlab.nav2.LintFinding;
import io.github.navlab.nav2.LintOptions;
import io.github.navlab.nav2.LintReport;
import io.github.navlab.nav2.Nav2Parameters;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Finds the mistakes in the costmaps of a Nav2 parameter file. Errors exit 1.")
final class LintCommand extends Analysis {
    @Parameters(paramLabel = "PARAMS", description = "The parameter file, such as nav2_params.yaml.")
    Path file;

    @Option(names = "--disable", split = ",", paramLabel = "RULE", description = "Switch off these rules.")
    List<String> disabled = new ArrayList<>();

    @Option(names = "--plugin", split = ",", paramLabel = "CLASS", description = "Declare plugin classes of your own.")
    List<String> plugins = new ArrayList<>();

    @Option(names = "--effective", description = "Also list each layer's values, and which are defaults.")
    boolean effective;

    @Mixin
    ReleaseFlag release = new ReleaseFlag();

    @Override
    Map<String, String> flags() {
        return Map.of("withRelease", "--release", "withPlugin", "--plugin");
    }

    @Override
    Outcome analyse() {
        LintOptions options = LintOptions.defaults();
        for (String rule : disabled) {
            options = options.withoutRule(rule.strip());
        }
        for (String plugin : plugins) {
            options = options.withPlugin(plugin.strip());
        }
        Nav2Parameters parameters = release.parameters(file);
        LintReport lint = parameters.lint(options);
        List<EffectiveParameters> values = new ArrayList<>();
        for (String costmap : effective ? parameters.costmaps() : List.<String>of()) {
            try {
                values.add(parameters.effective(costmap));
            } catch (InputException e) {
                warn(costmap + " has no effective values, since Nav2 would not start with it.");
            }
        }
        Outcome outcome =
                new Outcome(Stream.concat(Stream.of(lint), values.stream()).toArray());
        if (lint.hasErrors()) {
            outcome.fail(lint.finding());
        }
        outcome.json
                .put("findings", lint.findings().stream().map(this::json))
                .put("release", parameters.release())
                .put("costmaps", parameters.costmaps())
                .put("canLoad", lint.canLoad())
                .put("notSimulated", lint.notSimulated());
        if (effective) {
            outcome.json.put("effective", values.stream().flatMap(LintCommand::json));
        }
        return outcome;
    }

    private Json json(LintFinding finding) {
        return new Json()
                .put("rule", finding.rule())
                .put("severity", finding.severity())
                .put("line", finding.line())
                .put("key", finding.key())
                .put("message", withFlags(finding.message()))
                .put("costmap", finding.costmap())
                .put("consequence", finding.consequence())
                .put("fix", withFlags(finding.fix()));
    }

    private static Stream<Json> json(EffectiveParameters values) {
        CostmapSettings settings = values.settings();
        return settings.keys().stream()
                .map(key -> new Json()
                        .put("costmap", values.costmap())
                        .put("key", key)
                        .put("value", settings.get(key))
                        .put("default", values.line(key).isEmpty())
                        .put("line", values.line(key)));
    }
}
