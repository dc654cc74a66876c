package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalDouble;

/** One run of an algorithm on a sequence: its score, or why it failed. */
public final class ComparedRun {
    static final ComparedRun MISSING = new ComparedRun("", Double.NaN, 0, "missing", "");

    private final String name;
    private final double rmse;
    private final double coverage;
    private final String failure;
    final String warnings;

    private ComparedRun(String name, double rmse, double coverage, String failure, String warnings) {
        this.name = name;
        this.rmse = rmse;
        this.coverage = coverage;
        this.failure = failure;
        this.warnings = warnings;
    }

    static ComparedRun score(Trajectory truth, Path file, ComparisonOptions options) {
        String name = ComparisonFiles.name(file);
        try {
            MatchedPoses matched =
                    MatchedPoses.of(truth, ComparisonFiles.read(file, options.runTopic), options.matching);
            double coverage = matched.coverage();
            if (coverage < options.minCoverage) {
                String failure = Text.format("covers only %.1f%% of the sequence", 100 * coverage);
                return new ComparedRun(name, Double.NaN, coverage, failure, "");
            }
            PoseErrors errors = options.delta == null
                    ? Ate.of(matched, options.relation)
                    : Rpe.of(matched, options.delta, options.relation);
            return new ComparedRun(name, errors.rmse(), coverage, "", String.join(" ", matched.warnings()));
        } catch (InputException e) {
            return new ComparedRun(
                    name, Double.NaN, 0, String.valueOf(e.getMessage()).replace(file.toString(), name), "");
        }
    }

    /** The file's name; empty for a missing run. */
    public String name() {
        return name;
    }

    /** Empty if the run failed. */
    public OptionalDouble rmse() {
        return failure.isEmpty() ? OptionalDouble.of(rmse) : OptionalDouble.empty();
    }

    /** As {@link MatchedPoses#coverage}; 0 for a run that is missing or broken. */
    public double coverage() {
        return coverage;
    }

    /** Why the run failed: it is missing, broken, or covers too little. */
    public Optional<String> failure() {
        return failure.isEmpty() ? Optional.empty() : Optional.of(failure);
    }

    @Override
    public String toString() {
        return (name.isEmpty() || failure.startsWith(name) ? "" : name + ": ")
                + (failure.isEmpty() ? "RMSE " + Text.number(rmse) : failure);
    }
}
