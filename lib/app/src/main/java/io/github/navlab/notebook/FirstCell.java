package io.github.navlab.notebook;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import io.github.navlab.view.RepeatCommand;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import jdk.jshell.JShell;
import jdk.jshell.VarSnippet;

/**
 * The command that repeats the running notebook: {@code navlab render}, with the values of its first code cell. The
 * names come from the saved notebook and the values from the kernel, since the user may not have saved yet.
 */
final class FirstCell {
    private static final String TEXT = "\"(?:[^\"\\\\]++|\\\\.)*+\"";
    private static final String NUMBER = "[-+]?[\\d.][\\d._]*(?:[eE][-+]?\\d+)?";
    private static final String CONSTANT = "[A-Z]\\w*\\.[A-Z][A-Z_\\d]*";
    /** What {@code --set} can replace, besides numbers. Any other computed value is left out, since the repeat computes it again. */
    private static final Pattern SETTABLE = Pattern.compile("(?s).*?\\b(?:\\w*File\\s*=.*|\\w+\\s*=\\s*(?:"
            + String.join("|", TEXT, "[-+*/()\\d. ]+", NUMBER, "true|false", CONSTANT) + ")\\s*;?\\s*(?://.*)?)");

    private static final Set<String> NUMERIC = Set.of("double", "int");

    private static final Pattern DECLARATION = Pattern.compile("(?m)^\\w+ (\\w+) *=.*;");

    private FirstCell() {}

    static void install(JShell shell) {
        RepeatCommand.ofNotebook = () -> command(shell);
    }

    /** Jupyter and {@code navlab render} give the notebook's path in the kernel's environment. */
    private static List<String> command(JShell shell) {
        String name = System.getenv().getOrDefault("JPY_SESSION_NAME", "");
        Path given = Path.of(name);
        Path notebook = given.isAbsolute() ? given : Path.of(name.substring(name.lastIndexOf('/') + 1));
        Optional<String> source = firstCodeCell(notebook);
        if (source.isEmpty()) {
            return List.of();
        }
        List<String> words = new ArrayList<>(
                List.of("navlab", "render", notebook.toAbsolutePath().toString()));
        DECLARATION
                .matcher(source.get())
                .results()
                .forEach(declared -> shell.variables()
                        .filter(variable -> variable.name().equals(declared.group(1)) && isSetting(shell, variable))
                        .forEach(variable ->
                                words.addAll(List.of("--set", variable.name() + "=" + value(shell, variable)))));
        return words;
    }

    private static boolean isSetting(JShell shell, VarSnippet variable) {
        return shell.status(variable).isDefined()
                && !variable.name().equals("reportFile")
                && (NUMERIC.contains(variable.typeName())
                        || SETTABLE.matcher(variable.source()).matches());
    }

    /** JShell shows a string as a Java literal, and anything else as its text. */
    private static String value(JShell shell, VarSnippet variable) {
        String shown = shell.varValue(variable);
        return variable.typeName().equals("String") && shown.startsWith("\"")
                ? shown.substring(1, shown.length() - 1).translateEscapes()
                : shown;
    }

    /** Empty if there is no such notebook, as in a console or after a rename: no command is better than a wrong one. */
    private static Optional<String> firstCodeCell(Path notebook) {
        try (JsonParser json = new JsonFactory().createParser(notebook.toFile())) {
            StringBuilder source = new StringBuilder();
            boolean isCode = false;
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                String place = json.getParsingContext().pathAsPointer().toString();
                if (token == JsonToken.VALUE_STRING && place.matches("/cells/\\d+/source(/\\d+)?")) {
                    source.append(json.getText());
                } else if (token == JsonToken.VALUE_STRING && place.matches("/cells/\\d+/cell_type")) {
                    isCode = json.getText().equals("code");
                } else if (token == JsonToken.END_OBJECT && place.matches("/cells/\\d+")) {
                    if (isCode) {
                        break;
                    }
                    source.setLength(0);
                }
            }
            return Optional.of(source.toString());
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
