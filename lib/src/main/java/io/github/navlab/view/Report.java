package io.github.navlab.view;

import static org.owasp.encoder.Encode.forHtml;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.knowm.xchart.internal.chartpart.Chart;

/**
 * One self-contained HTML page to hand to a colleague: the findings, their charts, the files that this process has read
 * with their checksums, and how to repeat it. Files appear by name alone, and none of their other content does.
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

    private Report(List<Object> results, List<String> command) {
        this.results = results;
        this.command = command;
    }

    /** A report of results, charts, sliders, tables and sentences. The first gives the headline. */
    public static Report of(Object... results) {
        if (results.length == 0) {
            throw new InputException("A report needs at least one result.");
        }
        return new Report(List.of(results), notebookCommand());
    }

    /** The same report, showing this command, word by word, as the way to repeat it. */
    public Report withCommand(String... words) {
        return new Report(results, List.of(words));
    }

    public Path write(String file) {
        return write(InputFiles.path(file));
    }

    /** Writes the page and returns its file. */
    public Path write(Path file) {
        String headline = forHtml(
                withoutFolders(Display.text(results.get(0)).lines().findFirst().orElse("")));
        StringBuilder findings = new StringBuilder();
        StringBuilder charts = new StringBuilder();
        for (Object result : results) {
            boolean drawn = result instanceof Chart || result instanceof Slider;
            (drawn ? charts : findings)
                    .append(drawn ? Display.html(result) : withoutFolders(Display.html(result)))
                    .append('\n');
            Views.plotNames(result)
                    .forEach(name -> charts.append(Display.html(Views.plot(result, name)))
                            .append('\n'));
        }
        String repeated = "<p><b>" + headline + "</b></p>";
        int at = findings.indexOf(repeated);
        findings.delete(Math.max(0, at), at < 0 ? 0 : at + repeated.length());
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

    private static String inputs() {
        Summary inputs = new Summary("Each file with its SHA-256");
        List<Path> files =
                InputFiles.opened().stream().filter(Files::isRegularFile).toList();
        files.forEach(file -> inputs.row(file.getFileName(), sha256(file)));
        return files.isEmpty() ? "" : "<h2>Inputs</h2>\n" + Display.html(inputs.toString());
    }

    private String howToRepeat() {
        String words =
                command.stream().map(word -> shellWord(withoutFolders(word))).collect(Collectors.joining(" "));
        return command.isEmpty() ? "" : "<h2>To repeat it</h2>\n<pre>" + forHtml(words) + "</pre>";
    }

    /** Folders tell a reader user names and project names, and are of no use on another machine. */
    private static String withoutFolders(String text) {
        String scrubbed = text;
        for (Path input : InputFiles.opened()) {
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
