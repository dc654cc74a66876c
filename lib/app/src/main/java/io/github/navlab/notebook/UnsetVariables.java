package io.github.navlab.notebook;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import jdk.jshell.ExpressionSnippet;
import jdk.jshell.JShell;
import jdk.jshell.MethodSnippet;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.VarSnippet;

/**
 * When {@code var x = f();} fails or is interrupted, JShell still declares {@code x}, as null or zero. This class
 * remembers such variables, and tells a statement that uses one which cell to rerun.
 */
final class UnsetVariables {
    private static final Set<String> DEFAULT_VALUES = Set.of("null", "0", "0.0", "false");

    private final JShell shell;
    private final IntSupplier currentCell;
    private final Map<VarSnippet, Integer> cells = new LinkedHashMap<>();
    private List<String> causes = List.of();

    UnsetVariables(JShell shell, IntSupplier currentCell) {
        this.shell = shell;
        this.currentCell = currentCell;
        shell.onSnippetEvent(this::note);
    }

    /** A sentence for each unset variable that the statement which has just failed used. */
    List<String> takeCauses() {
        List<String> taken = causes;
        causes = List.of();
        return taken;
    }

    private void note(SnippetEvent event) {
        Snippet statement = event.snippet();
        boolean failed = event.exception() != null;
        if (event.causeSnippet() != null
                || !event.status().isDefined()
                || !statement.subKind().isExecutable()) {
            return;
        }
        if (!failed && statement.subKind() == Snippet.SubKind.ASSIGNMENT_SUBKIND) {
            cells.keySet().removeIf(variable -> variable.name().equals(((ExpressionSnippet) statement).name()));
        }
        cells.keySet().removeIf(variable -> !isStillUnset(variable));
        Set<String> used = cells.isEmpty() ? Set.of() : namesUsedBy(statement);
        List<String> sentences = cells.keySet().stream()
                .filter(variable -> used.contains(variable.name()))
                .map(this::sentence)
                .toList();
        if (!failed) {
            sentences.forEach(sentence -> System.err.println("Warning: " + sentence));
            return;
        }
        causes = sentences;
        if (statement.subKind() == Snippet.SubKind.VAR_DECLARATION_WITH_INITIALIZER_SUBKIND) {
            cells.put((VarSnippet) statement, currentCell.getAsInt());
        }
    }

    private boolean isStillUnset(VarSnippet variable) {
        return shell.status(variable) == Snippet.Status.VALID && DEFAULT_VALUES.contains(shell.varValue(variable));
    }

    /** Also those in the functions that the statement calls. */
    private Set<String> namesUsedBy(Snippet statement) {
        Set<String> names = new HashSet<>(Code.names(statement.source()));
        for (int known = 0; known < names.size(); ) {
            known = names.size();
            for (MethodSnippet function : shell.methods().toList()) {
                if (names.contains(function.name())) {
                    names.addAll(Code.names(function.source()));
                }
            }
        }
        return names;
    }

    private String sentence(VarSnippet variable) {
        String statement = variable.source()
                .strip()
                .lines()
                .filter(line -> !Code.masked(line).isBlank())
                .findFirst()
                .orElse("");
        return "'" + variable.name() + "' has no value, because cell [" + cells.get(variable)
                + "] failed or was interrupted. Rerun that cell first. It stopped at: " + statement;
    }
}
