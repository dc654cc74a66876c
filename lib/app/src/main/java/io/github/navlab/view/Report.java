package io.github.navlab.view;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * One self-contained HTML page to hand to a colleague: the findings, their charts, the files that they came from with
 * their checksums, and the command that repeats it. Of a file's path only the shortest ending that tells it from the
 * others appears. Immutable.
 *
 * <pre>{@code
 * Report.of(ate, budget).withHeadline("Widen the aisle before the launch").withText("Measured on Monday.").write("review.html")
 * }</pre>
 */
public final class Report {
    final List<Object> parts;

    // Set only on a fresh copy, before it is handed out.
    String headline = "";
    List<String> text = List.of();
    List<Path> inputs = List.of();
    List<String> command = List.of();
    UnaryOperator<String> wording = UnaryOperator.identity();

    private Report(List<Object> parts) {
        this.parts = parts;
    }

    /** A report of results, charts, sliders, tables, sentences and lists of those. The first gives the headline. */
    public static Report of(Object... results) {
        Report report = new Report(flattened(List.of(results)).toList());
        if (report.parts.isEmpty()) {
            throw new InputException("A report needs at least one result.");
        }
        report.inputs = Result.inputsOf(
                report.parts.stream().filter(Result.class::isInstance).toArray(Result[]::new));
        report.command = RepeatCommand.ofNotebook.get();
        return report;
    }

    /** The same report under a headline of your own, such as the decision. The first finding then follows below. */
    public Report withHeadline(String sentence) {
        if (sentence.isBlank()) {
            throw new InputException("A report's headline must not be empty.");
        }
        return changed(copy -> copy.headline = Text.oneLine(sentence).strip());
    }

    /** The same report with more text of your own directly under the headline. Each line is a paragraph. */
    public Report withText(String... paragraphs) {
        return changed(copy ->
                copy.text = Stream.concat(text.stream(), Stream.of(paragraphs)).toList());
    }

    /**
     * The same report, also listing these files: those behind your own charts, tables and text.
     *
     * @throws InputException if one is missing or is a folder
     */
    public Report withInputs(Path... files) {
        return changed(copy ->
                copy.inputs = Stream.concat(inputs.stream(), Stream.of(files).map(InputFiles::existing))
                        .toList());
    }

    /** The same, with the files given by name. */
    public Report withInputs(String file, String... more) {
        return withInputs(Stream.concat(Stream.of(file), Stream.of(more))
                .map(InputFiles::path)
                .toArray(Path[]::new));
    }

    /**
     * The same report, with each text of its results changed.
     *
     * @hidden
     */
    public Report withWording(UnaryOperator<String> change) {
        return changed(copy -> copy.wording = change);
    }

    /** The same report, showing this command, word by word, as the way to repeat it. */
    public Report withCommand(String... words) {
        return changed(copy -> copy.command = List.of(words));
    }

    public Path write(String file) {
        return write(InputFiles.path(file));
    }

    /** Writes the page and returns its file. */
    public Path write(Path file) {
        return OutputFiles.writeText(file, new ReportPage(this, file).html());
    }

    private static Stream<Object> flattened(Object part) {
        return part instanceof Collection<?> several && several.stream().noneMatch(Number.class::isInstance)
                ? several.stream().flatMap(Report::flattened)
                : Stream.of(part);
    }

    private Report changed(Consumer<Report> change) {
        Report copy = new Report(parts);
        copy.headline = headline;
        copy.text = text;
        copy.inputs = inputs;
        copy.command = command;
        copy.wording = wording;
        change.accept(copy);
        return copy;
    }
}
