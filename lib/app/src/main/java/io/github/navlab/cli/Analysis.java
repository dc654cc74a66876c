package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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

    @Option(
            names = {"-v", "--verbose"},
            order = 999,
            description = "Also print the details.")
    boolean verbose;

    private final Set<String> warnings = new LinkedHashSet<>();

    abstract Outcome analyse();

    /** For each Java method or constant that the library's messages name, this command's flag; see {@link FlagNames}. */
    Map<String, String> flags() {
        return Map.of();
    }

    /** A message of the library, as this command's user should read it. */
    final String withFlags(String message) {
        return new FlagNames(flags()).apply(message);
    }

    /** Prints a warning on stderr at once, and keeps it for the JSON and the report. A repeat is skipped. */
    final void warn(String warning) {
        String line = withFlags(Text.oneLine(warning).strip());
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
            for (Result result : found.results()) {
                warn(result.warnings());
            }
            if (report != null) {
                CommandReport.write(report, found, warnings, spec, this::withFlags);
            }
            return found;
        });
        PrintWriter out = spec.commandLine().getOut();
        if (json) {
            Json.write(outcome.json.put("warnings", warnings), out);
        } else {
            String text = outcome.text == null ? text(outcome.results()) : outcome.text;
            out.print(text.isEmpty() ? "" : withFlags(text) + "\n");
        }
        return outcome.failures.isEmpty() ? 0 : 1;
    }

    private String text(List<Result> results) {
        List<String> texts = new ArrayList<>();
        boolean hasDetails = false;
        for (Result result : results) {
            Summary summary = result.summary();
            texts.add(verbose ? summary.fullText() : summary.toString());
            hasDetails |= !summary.details().isEmpty();
        }
        return String.join("\n\n", texts) + (hasDetails && !verbose ? "\nAdd -v for the details." : "");
    }
}
