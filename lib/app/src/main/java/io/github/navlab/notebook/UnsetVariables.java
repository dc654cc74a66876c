package io.github.navlab.notebook;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import jdk.jshell.ExpressionSnippet;
import jdk.jshell.JShell;
import jdk.jshell.PersistentSnippet;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import jdk.jshell.VarSnippet;

/**
 * When {@code var x = f();} fails or is interrupted, JShell still declares {@code x}, as null or zero. It also resets
 * every variable that was made from one whose type changes. This class remembers such variables, and tells a statement
 * that uses one which cell to rerun.
 */
final class UnsetVariables {
    private static final Set<String> DEFAULT_VALUES = Set.of("null", "0", "0.0", "false");

    private final JShell shell;
    private final IntSupplier currentCell;
    private final Map<VarSnippet, String> explanations = new LinkedHashMap<>();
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
        boolean ran = event.causeSnippet() == null
                && event.status().isDefined()
                && statement.subKind().isExecutable();
        if (!ran) {
            if (event.causeSnippet() != null && event.isSignatureChange() && statement instanceof VarSnippet reset) {
                explanations.put(
                        reset,
                        "'" + reset.name() + "' has no value, because cell [" + currentCell.getAsInt()
                                + "] changed the type of a variable that it was made from. Rerun the cell that holds: "
                                + firstLine(reset));
            }
            return;
        }
        target(statement).ifPresent(explanations::remove);
        explanations.keySet().removeIf(variable -> !hasDefaultValue(variable));
        Set<String> used = explanations.isEmpty() ? Set.of() : namesUsedBy(statement);
        List<String> sentences = explanations.entrySet().stream()
                .filter(entry -> used.contains(entry.getKey().name()))
                .map(Map.Entry::getValue)
                .toList();
        if (event.exception() == null) {
            sentences.forEach(sentence -> System.err.println("Warning: " + sentence));
        } else {
            causes = sentences;
            target(statement).ifPresent(variable -> explanations.put(variable, explanation(variable, statement)));
        }
    }

    /** The variable that the statement declares or assigns. */
    private Optional<VarSnippet> target(Snippet statement) {
        if (statement instanceof ExpressionSnippet assignment
                && statement.subKind() == Snippet.SubKind.ASSIGNMENT_SUBKIND) {
            return shell.variables()
                    .filter(variable -> variable.name().equals(assignment.name()))
                    .findAny();
        }
        return statement instanceof VarSnippet variable ? Optional.of(variable) : Optional.empty();
    }

    private boolean hasDefaultValue(VarSnippet variable) {
        return shell.status(variable) == Snippet.Status.VALID && DEFAULT_VALUES.contains(shell.varValue(variable));
    }

    /** Also those in the functions, classes and stored lambdas that the statement names. */
    private Set<String> namesUsedBy(Snippet statement) {
        List<PersistentSnippet> definitions = Stream.<Stream<? extends PersistentSnippet>>of(
                        shell.methods(), shell.types(), shell.variables().filter(UnsetVariables::isLambda))
                .<PersistentSnippet>flatMap(kind -> kind)
                .toList();
        Set<String> names = new HashSet<>(Code.names(statement.source()));
        int known = 0;
        while (known < names.size()) {
            known = names.size();
            for (PersistentSnippet definition : definitions) {
                if (names.contains(definition.name())) {
                    names.addAll(Code.names(definition.source()));
                }
            }
        }
        return names;
    }

    private static boolean isLambda(VarSnippet variable) {
        return Code.masked(variable.source()).matches("(?s)[^=]*=\\s*(\\w+|\\([^()]*\\))\\s*->.*");
    }

    private String explanation(VarSnippet variable, Snippet statement) {
        return "'" + variable.name() + "' has no value, because cell [" + currentCell.getAsInt()
                + "] failed or was interrupted. Rerun that cell first. It stopped at: " + firstLine(statement);
    }

    private static String firstLine(Snippet statement) {
        return statement
                .source()
                .lines()
                .filter(line -> !Code.masked(line).isBlank())
                .findFirst()
                .orElse("")
                .strip();
    }
}
