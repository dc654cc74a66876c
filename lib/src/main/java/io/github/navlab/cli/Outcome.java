package io.github.navlab.cli;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** What a command found, in each form that it may be asked for. */
final class Outcome {
    final List<Object> results;
    final Json json = new Json().put("version", 1);
    final List<String> warnings = new ArrayList<>();
    Supplier<String> text;
    boolean checkFailed;

    /** The results go into the report, headline first. Unless {@link #text} is replaced, they are also what is printed. */
    Outcome(Object... results) {
        this.results = List.of(results);
        text = () -> this.results.stream().map(Object::toString).collect(Collectors.joining("\n\n"));
    }

    Outcome warnings(Collection<String> more) {
        warnings.addAll(more);
        return this;
    }

    /** For a result whose own text ends with its warnings: they are printed on stderr alone. */
    Outcome ownWarnings(Collection<String> own) {
        Supplier<String> whole = text;
        text = () -> whole.get().lines().filter(line -> !own.contains(line)).collect(Collectors.joining("\n"));
        return warnings(own);
    }
}
