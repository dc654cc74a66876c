package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import org.jspecify.annotations.Nullable;

/** How a {@link TrajectoryComparison} scores a run. By default: ATE in metres, not aligned, covering at least 80%. */
public final class ComparisonOptions {
    final MatchOptions matching;
    final PoseRelation relation;
    final @Nullable Delta delta;
    final double minCoverage;
    /** Zero for as many as the fullest cell has. */
    final int runs;

    /** Empty if recordings are not read. */
    final String truthTopic;

    final String runTopic;

    private ComparisonOptions(
            MatchOptions matching,
            PoseRelation relation,
            @Nullable Delta delta,
            double minCoverage,
            int runs,
            String truthTopic,
            String runTopic) {
        this.matching = matching;
        this.relation = relation;
        this.delta = delta;
        this.minCoverage = minCoverage;
        this.runs = runs;
        this.truthTopic = truthTopic;
        this.runTopic = runTopic;
    }

    public static ComparisonOptions defaults() {
        return new ComparisonOptions(MatchOptions.defaults(), PoseRelation.TRANSLATION, null, 0.8, 0, "", "");
    }

    public ComparisonOptions withMatching(MatchOptions newMatching) {
        return new ComparisonOptions(newMatching, relation, delta, minCoverage, runs, truthTopic, runTopic);
    }

    public ComparisonOptions withRelation(PoseRelation newRelation) {
        return new ComparisonOptions(matching, newRelation, delta, minCoverage, runs, truthTopic, runTopic);
    }

    /** Scores by RPE over this delta, with the pairs chosen along the reference so that all runs get the same. */
    public ComparisonOptions withRpe(Delta newDelta) {
        return new ComparisonOptions(
                matching, relation, newDelta.withPairsFromReference(), minCoverage, runs, truthTopic, runTopic);
    }

    /** A run whose {@link MatchedPoses#coverage} is below this share, from 0 to 1, has failed. */
    public ComparisonOptions withMinCoverage(double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new InputException("The least coverage is a share from 0 to 1, not " + share + ".");
        }
        return new ComparisonOptions(matching, relation, delta, share, runs, truthTopic, runTopic);
    }

    /** The runs that each algorithm should have on each sequence; unless set, as many as the most found. */
    public ComparisonOptions withRuns(int count) {
        Limits.require(Limits.positive(count, "The number of runs"), Limits.COMPARED_RUNS, "runs", "Check the number.");
        return new ComparisonOptions(matching, relation, delta, minCoverage, count, truthTopic, runTopic);
    }

    /** Also takes ROS recordings as ground truths, each by this topic or TF chain. Empty, the default, takes none. */
    public ComparisonOptions withTruthTopic(String topic) {
        return new ComparisonOptions(matching, relation, delta, minCoverage, runs, topic, runTopic);
    }

    /** Also takes ROS recordings as runs, each by this topic or TF chain. Empty, the default, takes none. */
    public ComparisonOptions withRunTopic(String topic) {
        return new ComparisonOptions(matching, relation, delta, minCoverage, runs, truthTopic, topic);
    }

    /** What is scored, such as "ATE RMSE (m), not aligned". */
    @Override
    public String toString() {
        return (delta == null ? "ATE" : "RPE") + " RMSE (" + relation.unit.symbol() + "), "
                + (delta == null ? "" : "delta " + delta + ", ")
                + matching.alignment().description();
    }
}
