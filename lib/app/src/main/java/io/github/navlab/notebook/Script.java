package io.github.navlab.notebook;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import jdk.jshell.Diag;
import jdk.jshell.EvalException;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.SourceCodeAnalysis.Completeness;
import jdk.jshell.SourceCodeAnalysis.CompletionInfo;

/** Runs a JShell script. JShell itself would print none of its values, carry on after an error, and exit with 0. */
final class Script {
    private Script() {}

    static int run(Path imports, Path file) throws IOException {
        try (JShell shell = JShell.builder().executionEngine(Shell.ENGINE).build()) {
            shell.addToClasspath(System.getProperty("java.class.path"));
            evaluate(
                    shell,
                    imports,
                    WarmStart.runImports(
                            shell, List.of("import java.io.*;", "import java.util.*;", Files.readString(imports))));
            evaluate(shell, file, InputFiles.text(file).replaceFirst("(?ms)^/exit\\b.*", ""));
        }
        return 0;
    }

    private static void evaluate(JShell shell, Path file, String code) {
        String pending = "";
        String[] lines = code.split("\n", -1);
        for (int line = 1; line <= lines.length; line++) {
            pending += lines[line - 1] + "\n";
            if (line < lines.length && lines[line].strip().startsWith(".")) {
                continue;
            }
            CompletionInfo next = shell.sourceCodeAnalysis().analyzeCompletion(pending);
            while (next.completeness().isComplete()) {
                for (SnippetEvent event : shell.eval(next.source())) {
                    report(shell, event, file, line);
                }
                pending = next.remaining();
                next = shell.sourceCodeAnalysis().analyzeCompletion(pending);
            }
            if (next.completeness() == Completeness.EMPTY) {
                pending = "";
            }
        }
        if (!pending.isBlank()) {
            throw new InputException(
                    file, lines.length - 1, "the last statement is not complete. Check its brackets and quotes.");
        }
    }

    private static void report(JShell shell, SnippetEvent event, Path file, int line) {
        if (event.status() == Snippet.Status.REJECTED) {
            throw new InputException(
                    file,
                    line,
                    shell.diagnostics(event.snippet())
                            .filter(Diag::isError)
                            .map(problem -> problem.getMessage(Locale.ROOT))
                            .collect(Collectors.joining("\n")));
        }
        if (event.exception() != null) {
            String kind = event.exception() instanceof EvalException thrown
                    ? thrown.getExceptionClassName()
                    : "unresolved name";
            throw new InputException(
                    file,
                    line,
                    (kind.equals(InputException.class.getName()) ? "" : kind + ": ")
                            + event.exception().getMessage());
        }
        Snippet.SubKind kind = event.snippet().subKind();
        if (event.value() != null
                && (kind == Snippet.SubKind.TEMP_VAR_EXPRESSION_SUBKIND || kind == Snippet.SubKind.VAR_VALUE_SUBKIND)) {
            System.out.println(event.value());
        }
    }
}
