package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.view.Report;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What every analysis command shares: it computes an {@link Outcome}, which goes out as text, JSON or a report. */
@Command(sortOptions = false, abbreviateSynopsis = true, usageHelpWidth = 100)
abstract class Analysis implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Option(names = "--json", order = 1000, description = "Print one JSON object instead of text.")
    boolean json;

    @Option(
            names = "--report",
            order = 1001,
            paramLabel = "FILE.html",
            description = "Also write one self-contained page with charts.")
    @Nullable
    Path report;

    @Option(
            names = {"-h", "--help"},
            order = 1002,
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    private final Set<String> warnings = new LinkedHashSet<>();

    abstract Outcome analyse();

    /** Prints a warning on stderr at once, and keeps it for the JSON and the report. A repeat is passed over. */
    final void warn(String warning) {
        String line = Text.oneLine(warning).strip();
        if (warnings.add(line)) {
            spec.commandLine().getErr().println("warning: " + line);
        }
    }

    final void warn(List<String> several) {
        for (String warning : several) {
            warn(warning);
        }
    }

    /** Refuses options that do nothing without {@code needed}, which the caller knows to be absent. */
    final void refuseWithout(String needed, String... options) {
        for (String option : options) {
            if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
                throw new InputException(option + " has no effect without " + needed + ". Add that, or remove it.");
            }
        }
    }

    @Override
    public final Integer call() {
        Outcome outcome = OutputFiles.together(() -> {
            Outcome found = analyse();
            if (report != null) {
                writeReport(report, found);
            }
            return found;
        });
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            Json.write(outcome.json.put("warnings", warnings), out);
        } else if (!outcome.text().isEmpty()) {
            // A result's text ends with its warnings, which are on stderr by now.
            for (String line : outcome.text().split("\n", -1)) {
                out.print(warnings.contains(line) ? "" : line + "\n");
            }
        }
        return outcome.checkFailed ? 1 : 0;
    }

    private void writeReport(Path file, Outcome outcome) {
        List<Object> parts = new ArrayList<>(outcome.results);
        Set<String> ofInputs = new LinkedHashSet<>(warnings);
        parts.forEach(result -> result.toString().lines().forEach(ofInputs::remove));
        ofInputs.forEach(warning -> parts.add("Warning: " + warning));
        List<String> words = new ArrayList<>(List.of(spec.root().name().split(" ", -1)));
        words.addAll(spec.root().commandLine().getParseResult().originalArgs());
        Report.of(parts.toArray()).withCommand(words.toArray(String[]::new)).write(file);
    }
}
