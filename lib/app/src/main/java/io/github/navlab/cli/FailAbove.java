package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** Limits on a command's figures, for users' CI. */
final class FailAbove {
    @Option(
            names = {"--fail-above", "--fail_above"},
            order = 900,
            paramLabel = "NAME=LIMIT",
            description = "Exit 1 if the figure with this JSON key is above the limit. May be repeated.")
    List<String> limits = new ArrayList<>();

    /** Notes the verdict in the outcome, and gives a warning for each limit that is exceeded. */
    List<String> check(Map<String, Double> figures, Outcome outcome) {
        List<String> exceeded = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        for (String given : limits) {
            for (String limit : given.split(",", -1)) {
                String[] parts = limit.split("=", 2);
                Double figure = figures.get(parts[0].strip());
                if (figure == null || parts.length < 2) {
                    throw new InputException(
                            "--fail-above takes NAME=LIMIT with a decimal point, not " + Text.quote(given) + ". "
                                    + Text.choices(parts.length < 2 ? "" : parts[0], figures.keySet(), "names"));
                }
                if (figure > Typed.numbers("--fail-above", parts[1], "a number such as 0.25 after the name", 1, 1)[0]) {
                    exceeded.add(parts[0].strip());
                    warnings.add(parts[0] + " is " + Text.number(figure) + ", above the limit of " + parts[1] + ".");
                }
            }
        }
        outcome.checkFailed = !exceeded.isEmpty();
        outcome.json.put("exceeded", exceeded);
        return warnings;
    }
}
