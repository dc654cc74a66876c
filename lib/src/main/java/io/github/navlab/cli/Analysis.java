package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.view.Report;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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

    abstract Outcome analyse();

    /** Prints a warning on stderr at once. */
    final void warn(String warning) {
        spec.commandLine().getErr().println("warning: " + warning);
    }

    @Override
    public final Integer call() {
        Outcome outcome = analyse();
        outcome.warnings.forEach(this::warn);
        if (report != null) {
            writeReport(OutputFiles.writable(report), outcome);
        }
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            Json.write(outcome.json, out);
        } else {
            String text = outcome.text.get();
            out.print(text.isEmpty() ? "" : text + "\n");
        }
        return outcome.checkFailed ? 1 : 0;
    }

    private void writeReport(Path file, Outcome outcome) {
        if (OutputFiles.isWritten(file)) {
            throw new InputException(file, "this is another output of the command. Give --report a name of its own.");
        }
        List<Object> parts = new ArrayList<>(outcome.results);
        String findings = parts.toString();
        outcome.warnings.stream()
                .filter(warning -> !findings.contains(warning))
                .forEach(warning -> parts.add("Warning: " + warning));
        List<String> words = new ArrayList<>(List.of(spec.root().name().split(" ", -1)));
        words.addAll(spec.root().commandLine().getParseResult().originalArgs());
        Report.of(parts.toArray()).withCommand(words.toArray(String[]::new)).write(file.toString());
    }
}
