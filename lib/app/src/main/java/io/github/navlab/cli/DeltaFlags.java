package io.github.navlab.cli;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.Delta;
import picocli.CommandLine.Option;

/** The flags that choose RPE's pairs. */
final class DeltaFlags {
    @Option(
            names = {"-d", "--delta"},
            order = 2,
            description = "How far apart a pair's poses lie (1).")
    double delta = 1;

    @Option(
            names = {"-u", "--delta_unit"},
            order = 3,
            paramLabel = "f|m|r|d|s",
            description = "Frames (default), metres, radians, degrees or seconds.")
    String unit = "f";

    @Option(
            names = {"-t", "--delta_tol"},
            order = 4,
            paramLabel = "SHARE",
            description = "Tolerance for all pairs and for seconds (0.1).")
    double tolerance = 0.1;

    @Option(names = "--all_pairs", order = 5, description = "Start a pair at every pose.")
    boolean allPairs;

    @Option(names = "--pairs_from_reference", order = 6, description = "Choose the pairs along the reference.")
    boolean fromReference;

    Delta delta() {
        if (unit.equals("f") && delta != (int) delta) {
            throw new InputException(
                    "A delta in frames must be a whole number. For metres add -u m, for seconds -u s.");
        }
        Delta chosen = switch (unit) {
            case "f" -> Delta.frames((int) delta);
            case "m" -> Delta.metres(delta);
            case "r" -> Delta.radians(delta);
            case "d" -> Delta.degrees(delta);
            case "s" -> Delta.seconds(delta);
            default -> throw new InputException(Text.quote(unit) + " is no unit of delta. Use f, m, r, d or s.");
        };
        chosen = allPairs ? chosen.withAllPairs() : chosen;
        return (fromReference ? chosen.withPairsFromReference() : chosen).withTolerance(tolerance);
    }
}
