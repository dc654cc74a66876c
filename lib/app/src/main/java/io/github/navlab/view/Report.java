package io.github.navlab.view;

import static org.owasp.encoder.Encode.forHtml;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.knowm.xchart.internal.chartpart.Chart;

/**
 * One self-contained HTML page to hand to a colleague: the findings, their charts, the files that they came
 * from with their checksums, and how to repeat it. Files appear by name alone, and none of their other content does.
 */
public final class Report {
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
            <meta name="navlab-report-version" content="1"><title>%s</title>
            <style>body{font:15px/1.45 sans-serif;color:#222;max-width:56em;margin:2em auto;padding:0 1em}
            h1{font-size:1.35em}h2{font-size:1.1em;margin-top:1.8em}table{border-collapse:collapse}img{margin:.6em 0}
            td,th{padding:.2em 1em .2em 0;border-bottom:1px solid #ddd;vertical-align:top}
            pre{background:#f4f4f4;padding:.7em;white-space:pre-wrap}</style></head>
            <body><h1>%s</h1>
            %s
            </body></html>
            """;

    private final List<Object> results;
    private final List<String> command;

    private final List<Path> inputs;
    private final UnaryOperator<String> wording;

    private Report(List<Object> results, List<String> command, List<Path> inputs, UnaryOperator<String> wording) {
        this.results = results;
        this.command = command;
        this.inputs = inputs.stream()
                .map(file -> file.toAbsolutePath().normalize())
                .distinct()
                .toList();
        this.wording = wording;
    }

    /** A report of results, charts, sliders, tables and sentences. The first gives the headline. */
    public static Report of(Object... results) {
        if (results.length == 0) {
            throw new InputException("A report needs at least one result.");
        }
        return new Report(
                List.of(results), notebookCommand(), inputsOf(List.of(results)).toList(), UnaryOperator.identity());
    }

    /** The same report, also listing these files: those behind your own charts, tables and text. */
    public Report withInputs(Path... files) {
        return new Report(
                results,
                command,
                Stream.concat(inputs.stream(), Stream.of(files)).toList(),
                wording);
    }

    /**
     * The same report, with each text of its results changed.
     *
     * @hidden
     */
    public Report withWording(UnaryOperator<String> change) {
        return new Report(results, command, inputs, change);
    }

    /** The same report, showing this command, word by word, as the way to repeat it. */
    public Report withCommand(String... words) {
        return new Report(results, List.of(words), inputs, wording);
    }

    public Path write(String file) {
        return write(InputFiles.path(file));
    }

    /** Writes the page and returns its file. */
    public Path write(Path file) {
        UnaryOperator<String> shown = text -> withoutFolders(wording.apply(text));
        Object first = results.get(0);
        List<String> opening = first instanceof Result result
                ? List.of(result.finding())
                : Display.text(first).lines().toList();
        String headline = forHtml(shown.apply(opening.isEmpty() ? "" : opening.get(0)));
        StringBuilder findings = new StringBuilder();
        StringBuilder charts = new StringBuilder();
        for (int i = 0; i < results.size(); i++) {
            Object part = results.get(i);
            if (part instanceof Result result) {
                findings.append(ResultHtml.of(result, shown, i > 0));
            } else if (part instanceof String text) {
                findings.append(ResultHtml.paragraphs(
                        shown.apply(text.lines().skip(i > 0 ? 0 : 1).collect(Collectors.joining("\n")))));
            } else if (part instanceof Chart || part instanceof Slider) {
                charts.append(Display.html(part));
            } else {
                findings.append(withoutFolders(Display.html(part)));
            }
            Views.plotNames(part).forEach(name -> charts.append(Display.html(Views.plot(part, name))));
        }
        String body = findings + (charts.isEmpty() ? "" : "<h2>Charts</h2>\n" + charts) + inputs() + howToRepeat();
        return OutputFiles.writeText(file, PAGE.formatted(headline, headline, body));
    }

    /** Jupyter names the running notebook in the kernel's environment; {@code navlab render} adds its settings. */
    private static List<String> notebookCommand() {
        String notebook = System.getenv("JPY_SESSION_NAME");
        if (notebook == null) {
            return List.of();
        }
        Stream<String> render = Stream.of("navlab", "render", notebook.substring(notebook.lastIndexOf('/') + 1));
        Stream<String> settings =
                System.getenv().getOrDefault("NAVLAB_SETTINGS", "").lines();
        return Stream.concat(render, settings.map(setting -> "--set=" + setting))
                .toList();
    }

    private static Stream<Path> inputsOf(Object part) {
        if (part instanceof Collection<?> parts) {
            return parts.stream().flatMap(Report::inputsOf);
        }
        return part instanceof Result result ? result.inputs().stream() : Stream.empty();
    }

    private String inputs() {
        Summary listed = new Summary("Each file with its SHA-256");
        inputs.stream().filter(Files::isRegularFile).forEach(file -> listed.row(file.getFileName(), sha256(file)));
        return listed.rows().isEmpty() ? "" : "<h2>Inputs</h2>\n" + Display.html(Result.of(listed, inputs));
    }

    private String howToRepeat() {
        String words =
                command.stream().map(word -> shellWord(withoutFolders(word))).collect(Collectors.joining(" "));
        return command.isEmpty() ? "" : "<h2>To repeat it</h2>\n<pre>" + forHtml(words) + "</pre>";
    }

    /** Folders tell a reader user names and project names, and are of no use on another machine. */
    private String withoutFolders(String text) {
        String scrubbed = text;
        for (Path input : inputs) {
            scrubbed = scrubbed.replace(input.toString(), input.getFileName().toString());
            scrubbed = scrubbed.replace(
                    forHtml(input.toString()), forHtml(input.getFileName().toString()));
        }
        return scrubbed;
    }

    private static String shellWord(String word) {
        // An absolute path, alone or as an option's value, keeps only its last name. A topic has no such folder.
        int start = word.startsWith("-") ? word.indexOf('=') + 1 : 0;
        int end = word.contains(":/") ? Math.max(start, word.indexOf(":/")) : word.length();
        Path path = InputFiles.path(word.substring(start, end));
        Path folder = path.getParent();
        boolean absolute = path.isAbsolute()
                && folder != null
                && folder.getNameCount() > 0
                && Files.exists(path.getRoot().resolve(folder.getName(0)));
        String plain = absolute ? word.substring(0, start) + path.getFileName() + word.substring(end) : word;
        return plain.matches("[\\w@%+=:,./-]+") ? plain : "'" + plain.replace("'", "'\\''") + "'";
    }

    private static String sha256(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return DigestUtils.sha256Hex(in);
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }
}
