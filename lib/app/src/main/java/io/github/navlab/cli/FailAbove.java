package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine.Option;

/** Limits on a command's figures, for users' CI. */
final class FailAbove {
    @Option(
            names = {"--fail-above", "--fail_above"},
            order = 900,
            paramLabel = "NAME=LIMIT",
            description = "Exit 1 if the figure with this JSON key is above the limit. May be repeated.")
    List<String> limits = new ArrayList<>();

    private final Set<String> exceeded = new LinkedHashSet<>();

    /**
     * Notes the verdict in the outcome, and gives a warning for each limit that is exceeded. {@code whose} follows a
     * figure's name, as " of A on B". An infinite figure stands for runs that failed.
     */
    List<String> check(Map<String, Double> figures, String whose, Outcome outcome) {
        outcome.json.put("exceeded", exceeded);
        List<String> warnings = new ArrayList<>();
        for (String given : limits) {
            for (String limit : given.split(",", -1)) {
                String[] parts = limit.split("=", 2);
                String name = parts[0].strip();
                Double figure = figures.get(name);
                if (figure == null || parts.length < 2) {
                    throw new InputException(
                            "--fail-above takes NAME=LIMIT with a decimal point, not " + Text.quote(given) + ". "
                                    + Text.choices(parts.length < 2 ? "" : parts[0], figures.keySet(), "names"));
                }
                if (figure > Typed.numbers("--fail-above", parts[1], "a number such as 0.25 after the name", 1, 1)[0]) {
                    warnings.add(fail(
                            name,
                            "The " + name + whose
                                    + (figure.isInfinite()
                                            ? " is unknown, because runs failed. That counts as"
                                            : " is " + Text.atLeast(figure) + ",")
                                    + " above the limit of " + parts[1].strip() + ".",
                            outcome));
                }
            }
        }
        return warnings;
    }

    /** Fails the command because of the figure with this name, and returns the sentence. */
    String fail(String name, String sentence, Outcome outcome) {
        exceeded.add(name);
        outcome.fail(sentence);
        return sentence;
    }
}
