package io.github.navlab.cli;

import io.github.navlab.io.OutputFiles;
import io.github.navlab.trajectory.ComparedCell;
import io.github.navlab.trajectory.ComparisonOptions;
import io.github.navlab.trajectory.TrajectoryComparison;
import io.github.navlab.view.Figure;
import io.github.navlab.view.TrajectoryTables;
import io.github.navlab.view.Views;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "A table of sequences, algorithms and runs: median error, spread, coverage and failures.")
final class CompareCommand extends Analysis {

    @Parameters(index = "0", paramLabel = "TRUTHS", description = "A folder of SEQUENCE.txt.")
    Path truths = Path.of("");

    @Parameters(
            index = "1",
            paramLabel = "RESULTS",
            description = "A folder of ALGORITHM/SEQUENCE/RUN.txt or ALGORITHM/SEQUENCE_RUN.txt.")
    Path results = Path.of("");

    @Option(
            names = {"-r", "--pose_relation"},
            order = 0,
            paramLabel = "NAME",
            description = EvoNames.RELATION_HELP)
    String relation = "trans_part";

    @Option(names = "--rpe", order = 1, description = "Score by RPE instead of ATE.")
    boolean rpe;

    @Mixin
    DeltaFlags delta = new DeltaFlags();

    @Mixin
    AlignmentFlags alignment = new AlignmentFlags();

    @Mixin
    ClockFlags clock = new ClockFlags();

    @Option(names = "--topic", order = 28, description = "Also take recordings as runs, by this topic or TF chain.")
    String topic = "";

    @Option(names = "--truth_topic", order = 29, paramLabel = "TOPIC", description = "The same for the ground truths.")
    String truthTopic = "";

    @Option(names = "--runs", order = 30, paramLabel = "N", description = "Runs expected of each (the most found).")
    @Nullable
    Integer runs;

    @Option(
            names = "--min_coverage",
            order = 31,
            paramLabel = "SHARE",
            description = "A run that covers less has failed (0.8).")
    @Nullable
    Double minCoverage;

    @Option(
            names = "--out",
            order = 40,
            paramLabel = "DIR",
            description = "Write table.csv, runs.csv, table.tex, and two charts as PDF and SVG.")
    @Nullable
    Path folder;

    @Override
    Outcome analyse() {
        if (!rpe) {
            refuseWithout("--rpe", "--delta", "--delta_unit", "--delta_tol", "--all_pairs", "--pairs_from_reference");
        }
        ComparisonOptions options = ComparisonOptions.defaults()
                .withMatching(alignment.addTo(clock.options()))
                .withTruthTopic(truthTopic)
                .withRunTopic(topic)
                .withRelation(EvoNames.relation(relation));
        options = rpe ? options.withRpe(delta.delta()) : options;
        options = runs == null ? options : options.withRuns(runs);
        options = minCoverage == null ? options : options.withMinCoverage(minCoverage);
        TrajectoryComparison comparison = TrajectoryComparison.read(truths, results, options);
        if (folder != null) {
            save(comparison, folder);
        }
        warn(comparison.warnings());
        Outcome outcome = new Outcome(comparison);
        outcome.json.put("metric", options);
        outcome.json.put("cells", comparison.cells().stream().map(cell -> describe(cell, comparison)));
        return outcome;
    }

    private static void save(TrajectoryComparison comparison, Path folder) {
        Views.save(Views.table(comparison), folder.resolve("table.csv").toString());
        Views.save(TrajectoryTables.runs(comparison), folder.resolve("runs.csv").toString());
        OutputFiles.writeText(folder.resolve("table.tex"), comparison.toLatex());
        for (String name : Views.plotNames(comparison)) {
            Figure chart = Views.plot(comparison, name);
            Views.save(chart, folder.resolve(name + ".pdf").toString());
            Views.save(chart, folder.resolve(name + ".svg").toString());
        }
    }

    private static Json describe(ComparedCell cell, TrajectoryComparison comparison) {
        return new Json()
                .put("sequence", cell.sequence())
                .put("algorithm", cell.algorithm())
                .put("median", cell.median())
                .put("min", cell.min())
                .put("max", cell.max())
                .put("coverage", cell.coverage())
                .put("failures", cell.failures())
                .put("best", comparison.isBest(cell))
                .put(
                        "runs",
                        cell.runs().stream()
                                .map(run -> new Json()
                                        .put("name", run.name())
                                        .put("rmse", run.rmse())
                                        .put("coverage", run.coverage())
                                        .put("failure", run.failure())));
    }
}
