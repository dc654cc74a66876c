package io.github.navlab.cli;

import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.view.Report;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Model.CommandSpec;

/** The page that {@code --report} writes. */
final class CommandReport {
    private static final int FAILURES_IN_THE_HEADLINE = 3;

    private CommandReport() {}

    static void write(
            Path file, Outcome outcome, Set<String> warnings, CommandSpec spec, UnaryOperator<String> withFlags) {
        List<Object> parts = new ArrayList<>(outcome.parts);
        Set<String> ofTheCommand = new LinkedHashSet<>(warnings);
        for (Result result : outcome.results()) {
            result.warnings()
                    .forEach(warning -> ofTheCommand.remove(
                            withFlags.apply(Text.oneLine(warning).strip())));
        }
        ofTheCommand.forEach(warning -> parts.add("Warning: " + warning));
        List<String> words = new ArrayList<>(List.of(spec.root().name().split(" ", -1)));
        words.addAll(spec.root().commandLine().getParseResult().expandedArgs());
        // A command is one job: to repeat it takes every file that it read, also an option's, which no result knows.
        Report report = Report.of(parts.toArray())
                .withInputs(InputFiles.opened().stream()
                        .filter(Files::isRegularFile)
                        .toArray(Path[]::new))
                .withWording(withFlags)
                .withCommand(words.toArray(String[]::new));
        withFailures(report, outcome.failures).write(file);
    }

    private static Report withFailures(Report report, List<String> failures) {
        if (failures.isEmpty()) {
            return report;
        }
        int shown = Math.min(failures.size(), FAILURES_IN_THE_HEADLINE);
        List<String> rest = failures.subList(shown, failures.size());
        return report.withHeadline("Failed: " + String.join(" ", failures.subList(0, shown))
                        + (rest.isEmpty() ? "" : " And " + rest.size() + " more."))
                .withText(rest.toArray(String[]::new));
    }
}
