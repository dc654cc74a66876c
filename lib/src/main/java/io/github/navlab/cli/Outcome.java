package io.github.navlab.cli;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What a command found, in each form that it may be asked for. */
final class Outcome {
    final List<Object> results;
    final Json json = new Json().put("version", 1);
    boolean checkFailed;
    private @Nullable String text;

    /** The results go into the report, headline first. They are also what is printed, unless {@link #printing} says. */
    Outcome(Object... results) {
        this.results = List.of(results);
    }

    Outcome printing(String instead) {
        text = instead;
        return this;
    }

    String text() {
        if (text == null) {
            text = results.stream().map(Object::toString).collect(Collectors.joining("\n\n"));
        }
        return text;
    }
}
