package io.github.navlab.result;

import io.github.navlab.io.Text;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * An answer as data: a finding, advice, rows of evidence, warnings, and the files that it came from. Text, HTML, tables
 * and reports are all made from these. None of these methods runs a simulation.
 */
public abstract class Result {
    protected Result() {}

    /** A result of your own, for a notebook or a report. */
    public static Result of(Summary summary, List<Path> inputs) {
        Summary kept = summary.reworded(text -> text);
        List<Path> files = List.copyOf(inputs);
        return new Result() {
            @Override
            public Summary summary() {
                return kept.reworded(text -> text);
            }

            @Override
            public List<Path> inputs() {
                return files;
            }
        };
    }

    /** The inputs of all these results, each once, in order. */
    public static List<Path> inputsOf(Result... results) {
        return Arrays.stream(results)
                .flatMap(result -> result.inputs().stream())
                .distinct()
                .toList();
    }

    /** The finding, the advice and the evidence, without the warnings. Each call gives a new copy. */
    public abstract Summary summary();

    /** The files that this result was computed from; empty if it was made in memory. */
    public abstract List<Path> inputs();

    /** What may make the finding wrong, and what was left out of the input. */
    public List<String> warnings() {
        return List.of();
    }

    /** The answer to the user's question, in a sentence or two. */
    public String finding() {
        return summary().finding();
    }

    /** The summary without its details, then the warnings. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(summary().toString());
        warnings().forEach(warning -> text.append("\nWarning: ").append(Text.oneLine(warning)));
        return text.toString();
    }
}
