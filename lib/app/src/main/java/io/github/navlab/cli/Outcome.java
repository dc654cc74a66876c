package io.github.navlab.cli;

import io.github.navlab.result.Result;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a command found, in each form that it may be asked for. */
final class Outcome {
    /** What the report shows, headline first: results, and charts beside their own. */
    final List<Object> parts;

    final Json json = new Json().put("version", 1);

    /** A sentence for each limit or check that failed. */
    final List<String> failures = new ArrayList<>();

    /** Printed in place of the results' summaries, if set. */
    @Nullable
    String text;

    Outcome(Object... parts) {
        this.parts = List.of(parts);
    }

    Outcome printing(String instead) {
        text = instead;
        return this;
    }

    /** Makes the command exit with 1, and opens the report's headline with this sentence. */
    Outcome fail(String sentence) {
        failures.add(sentence);
        return this;
    }

    List<Result> results() {
        List<Result> results = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof Result result) {
                results.add(result);
            }
        }
        return results;
    }
}
