package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/** One run of an algorithm on a sequence: its score, or why it failed. */
public final class ComparedRun {
    static final ComparedRun MISSING = new ComparedRun("", List.of(), 0, "missing", null);

    final List<Path> inputs;
    final List<String> warnings;
    final boolean usesDisplacements;
    /** The sentence on the origin of a GNSS truth; empty for any other. */
    final String origin;

    final double scale;
    final double timeOffset;

    private final String name;
    private final double rmse;
    private final double coverage;
    private final String failure;
    private final List<Suspect> suspects;
    private final @Nullable BodyOffset bodyOffset;

    /** Keeps only the figures of {@code errors}, which is null for a run that failed: a comparison has many runs. */
    private ComparedRun(String name, List<Path> inputs, double coverage, String failure, @Nullable PoseErrors errors) {
        this.name = name;
        this.inputs = inputs;
        this.coverage = coverage;
        this.failure = failure;
        rmse = errors == null ? Double.NaN : errors.rmse();
        warnings = errors == null ? List.of() : errors.warnings();
        usesDisplacements = errors != null && errors.relation() == PoseRelation.DISPLACEMENT;
        origin = errors == null || errors.matched().reference().origin().isEmpty()
                ? ""
                : Wording.origin(errors.matched().reference());
        suspects = errors == null ? List.of() : errors.suspects();
        scale = errors == null ? Double.NaN : errors.matched().transform().scale();
        timeOffset = errors == null ? Double.NaN : errors.matched().timeOffset();
        bodyOffset = errors == null ? null : errors.matched().bodyOffset().orElse(null);
    }

    /** Without a {@code truth}, it is read from the run's own recording. */
    static ComparedRun score(@Nullable Trajectory truth, Path file, ComparisonOptions options) {
        String name = ComparisonFiles.name(file);
        try {
            MatchedPoses matched = MatchedPoses.of(
                    truth != null ? truth : Trajectory.read(file, options.truthTopic),
                    ComparisonFiles.read(file, options.runTopic, options.runColumns),
                    options.matching.withMinCoverage(options.minCoverage));
            double coverage = matched.coverage();
            if (coverage < options.minCoverage) {
                return new ComparedRun(
                        name,
                        matched.inputs(),
                        coverage,
                        "covers only " + Wording.percent(coverage) + " of the sequence",
                        null);
            }
            // As in the rpe command. Only the truth decides, so that all runs of a sequence get one measure.
            boolean displacements = options.relation == PoseRelation.TRANSLATION
                    && !matched.reference().hasOrientations();
            return new ComparedRun(
                    name,
                    matched.inputs(),
                    coverage,
                    "",
                    options.delta == null
                            ? Ate.of(matched, options.relation)
                            : Rpe.of(
                                    matched,
                                    options.delta,
                                    displacements ? PoseRelation.DISPLACEMENT : options.relation));
        } catch (InputException e) {
            return new ComparedRun(
                    name, List.of(file), 0, String.valueOf(e.getMessage()).replace(file.toString(), name), null);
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

    /** As {@link PoseErrors#suspects}; empty if the run failed. */
    public List<Suspect> suspects() {
        return suspects;
    }

    /** As {@link MatchedPoses#bodyOffset}; empty if the run failed. */
    public Optional<BodyOffset> bodyOffset() {
        return Optional.ofNullable(bodyOffset);
    }

    @Override
    public String toString() {
        return (name.isEmpty() || failure.startsWith(name) ? "" : name + ": ")
                + (failure.isEmpty() ? "RMSE " + Text.measured(rmse) : failure);
    }
}
