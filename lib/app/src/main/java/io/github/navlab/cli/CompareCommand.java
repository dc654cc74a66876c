package io.github.navlab.cli;

import io.github.navlab.io.OutputFiles;
import io.github.navlab.trajectory.BaselineCheck;
import io.github.navlab.trajectory.ComparedCell;
import io.github.navlab.trajectory.ComparisonJson;
import io.github.navlab.trajectory.ComparisonOptions;
import io.github.navlab.trajectory.TrajectoryComparison;
import io.github.navlab.view.Figure;
import io.github.navlab.view.TrajectoryTables;
import io.github.navlab.view.Views;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "A table of sequences, algorithms and runs: median error, spread, coverage and failures.")
final class CompareCommand extends Analysis {

    @Parameters(
            arity = "1..2",
            hideParamSyntax = true,
            paramLabel = "[TRUTHS] RESULTS",
            description =
                    "A folder of SEQUENCE.txt, and one of ALGORITHM/SEQUENCE/RUN.txt or ALGORITHM/SEQUENCE_RUN.txt. Without TRUTHS, each run is a recording that holds its own truth.")
    List<Path> folders = new ArrayList<>();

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

    @Mixin
    PoseFlags poses = new PoseFlags();

    @Mixin
    PlotFlags figures = new PlotFlags();

    @Mixin
    FailAbove failAbove = new FailAbove();

    @Option(names = "--topic", order = 30, description = "Also take recordings as runs, by this topic or TF chain.")
    String topic = "";

    @Option(names = "--truth_topic", order = 31, paramLabel = "TOPIC", description = "The same for the ground truths.")
    String truthTopic = "";

    @Option(names = "--runs", order = 32, paramLabel = "N", description = "Runs expected of each (the most found).")
    @Nullable
    Integer runs;

    @Option(
            names = "--min_coverage",
            order = 33,
            paramLabel = "SHARE",
            converter = Typed.Share.class,
            description = "A run that covers less has failed (0.8).")
    @Nullable
    Double minCoverage;

    @Option(
            names = "--out",
            order = 40,
            paramLabel = "DIR",
            description = "Write table.csv, runs.csv, table.tex, result.json, and two charts as PDF and SVG.")
    @Nullable
    Path folder;

    @Option(
            names = "--baseline",
            order = 901,
            paramLabel = "FILE.json",
            description = "Exit 1 if a result is worse than in this earlier output of --json or --out.")
    @Nullable
    Path baseline;

    @Option(
            names = "--tolerance",
            order = 902,
            paramLabel = "SHARE",
            converter = Typed.Share.class,
            description = "How much a median may grow over the baseline's (0.05, which is 5%%).")
    double tolerance = 0.05;

    @Override
    Map<String, String> flags() {
        return EvoNames.FLAGS;
    }

    @Override
    Outcome analyse() {
        if (baseline == null) {
            refuseWithout("--baseline", "--tolerance");
        }
        if (folder == null) {
            refuseWithout("--out", "--plot_size", "--plot_title");
        }
        if (!rpe) {
            refuseWithout("--rpe", "--delta", "--delta_unit", "--delta_tol", "--all_pairs", "--pairs_from_reference");
        }
        ComparisonOptions options = ComparisonOptions.defaults()
                .withMatching(poses.addTo(alignment.addTo(clock.options())))
                .withTruthColumns(poses.columns("ref="))
                .withRunColumns(poses.columns(poses.columns("est=").isEmpty() ? "" : "est="))
                .withTruthTopic(truthTopic)
                .withRunTopic(topic)
                .withRelation(EvoNames.relation(relation));
        options = rpe ? options.withRpe(delta.delta()) : options;
        options = runs == null ? options : options.withRuns(runs);
        options = minCoverage == null ? options : options.withMinCoverage(minCoverage);
        TrajectoryComparison comparison = folders.size() == 1
                ? TrajectoryComparison.read(folders.get(0), options)
                : TrajectoryComparison.read(folders.get(0), folders.get(1), options);
        BaselineCheck check = baseline == null ? null : comparison.against(baseline, tolerance);
        if (folder != null) {
            save(comparison, folder);
        }
        warn(comparison.warnings());
        Outcome outcome = check == null ? new Outcome(comparison) : new Outcome(check, comparison);
        outcome.json.put("metric", options);
        outcome.json.put("cells", (Json.Streamed) out -> ComparisonJson.writeCells(comparison, this::withFlags, out));
        for (ComparedCell cell : comparison.cells()) {
            warn(failAbove.check(figures(cell), " of " + cell.algorithm() + " on " + cell.sequence(), outcome));
        }
        outcome.json.put("regressions", check == null ? null : check.regressions());
        if (check != null && !check.passed()) {
            failAbove.fail("baseline", check.finding(), outcome);
        }
        return outcome;
    }

    /** A run that failed is worse than any score, so it passes no limit on the worst run. */
    private static Map<String, Double> figures(ComparedCell cell) {
        double none = Double.POSITIVE_INFINITY;
        double worst = cell.failures() > 0 ? none : cell.max().orElse(none);
        return new TreeMap<>(Map.of(
                "median",
                cell.median().orElse(none),
                "min",
                cell.min().orElse(none),
                "max",
                worst,
                "rmse",
                worst,
                "failures",
                (double) cell.failures()));
    }

    private void save(TrajectoryComparison comparison, Path folder) {
        Views.save(Views.table(comparison), folder.resolve("table.csv").toString());
        Views.save(TrajectoryTables.runs(comparison), folder.resolve("runs.csv").toString());
        OutputFiles.writeText(folder.resolve("table.tex"), comparison.toLatex());
        comparison.write(folder.resolve("result.json"));
        for (String name : Views.plotNames(comparison)) {
            Figure chart = Views.plot(comparison, name);
            figures.save(chart, folder.resolve(name + ".pdf").toString());
            figures.save(chart, folder.resolve(name + ".svg").toString());
        }
    }
}
