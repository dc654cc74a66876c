package io.github.navlab.trajectory;

import io.github.navlab.io.Limits;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a {@link TrajectoryComparison} scores a run. By default: ATE in metres, not aligned, covering at least 80%. */
public final class ComparisonOptions {
    MatchOptions matching = MatchOptions.defaults();
    PoseRelation relation = PoseRelation.TRANSLATION;

    @Nullable
    Delta delta;

    double minCoverage = matching.minCoverage;
    /** Zero for as many as the fullest cell has. */
    int runs;
    /** Empty if recordings are not read. */
    String truthTopic = "";

    String runTopic = "";
    /** Empty if the files' own layouts hold. */
    String truthColumns = "";

    String runColumns = "";

    private ComparisonOptions() {}

    public static ComparisonOptions defaults() {
        return new ComparisonOptions();
    }

    public ComparisonOptions withMatching(MatchOptions newMatching) {
        return changed(copy -> copy.matching = newMatching);
    }

    public ComparisonOptions withRelation(PoseRelation newRelation) {
        return changed(copy -> copy.relation = newRelation);
    }

    /** Scores by RPE over this delta, with the pairs chosen along the reference so that all runs get the same. */
    public ComparisonOptions withRpe(Delta newDelta) {
        return changed(copy -> copy.delta = newDelta.withPairsFromReference());
    }

    /** A run whose {@link MatchedPoses#coverage} is below this share, from 0 to 1, has failed. */
    public ComparisonOptions withMinCoverage(double share) {
        return changed(copy -> copy.minCoverage = matching.withMinCoverage(share).minCoverage);
    }

    /** The runs that each algorithm should have on each sequence; unless set, as many as the most found. */
    public ComparisonOptions withRuns(int count) {
        Limits.require(Limits.positive(count, "The number of runs"), Limits.COMPARED_RUNS, "runs", "Check the number.");
        return changed(copy -> copy.runs = count);
    }

    /** Also takes ROS recordings as ground truths, each by this topic or TF chain. Empty, the default, takes none. */
    public ComparisonOptions withTruthTopic(String topic) {
        return changed(copy -> copy.truthTopic = topic);
    }

    /** Also takes ROS recordings as runs, each by this topic or TF chain. Empty, the default, takes none. */
    public ComparisonOptions withRunTopic(String topic) {
        return changed(copy -> copy.runTopic = topic);
    }

    /** Names the columns of the ground truths' tables, as {@link Trajectory#readColumns} does. */
    public ComparisonOptions withTruthColumns(String names) {
        return changed(copy -> copy.truthColumns = names);
    }

    /** The same for the runs' tables. */
    public ComparisonOptions withRunColumns(String names) {
        return changed(copy -> copy.runColumns = names);
    }

    /**
     * The score and its unit, such as "ATE RMSE (m)".
     *
     * @hidden
     */
    public String measure() {
        return (delta == null ? "ATE" : "RPE") + " RMSE (" + relation.unit.symbol() + ")";
    }

    // A stored comparison is recognised by this text, so it must not change.
    /** What is scored, such as "ATE RMSE (m), not aligned". */
    @Override
    public String toString() {
        return measure() + ", "
                + (delta == null ? "" : "delta " + delta + ", ")
                + matching.alignment().description();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ComparisonOptions that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    void requireValid() {
        if (delta == null) {
            Ate.requireAbsolute(relation);
        }
    }

    private List<@Nullable Object> values() {
        return Arrays.asList(
                matching, relation, delta, minCoverage, runs, truthTopic, runTopic, truthColumns, runColumns);
    }

    private ComparisonOptions changed(Consumer<ComparisonOptions> change) {
        ComparisonOptions copy = new ComparisonOptions();
        copy.matching = matching;
        copy.relation = relation;
        copy.delta = delta;
        copy.minCoverage = minCoverage;
        copy.runs = runs;
        copy.truthTopic = truthTopic;
        copy.runTopic = runTopic;
        copy.truthColumns = truthColumns;
        copy.runColumns = runColumns;
        change.accept(copy);
        return copy;
    }
}
