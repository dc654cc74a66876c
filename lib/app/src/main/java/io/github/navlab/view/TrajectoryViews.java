package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.TrajectoryCharts.amount;
import static io.github.navlab.view.TrajectoryCharts.kind;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.ComparedCell;
import io.github.navlab.trajectory.ErrorStretch;
import io.github.navlab.trajectory.MatchedPoses;
import io.github.navlab.trajectory.PoseErrors;
import io.github.navlab.trajectory.PoseRelation;
import io.github.navlab.trajectory.SegmentDrift;
import io.github.navlab.trajectory.SegmentDrift.AtLength;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryComparison;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** The charts and tables of trajectories and their errors. */
final class TrajectoryViews {
    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(Trajectory.class)
                    .chart("path", TrajectoryCharts::paths)
                    .table(TrajectoryTables::of),
            Presentation.of(MatchedPoses.class).chart("paths", TrajectoryViews::paths),
            Presentation.of(PoseErrors.class)
                    .chart("map", errors -> TrajectoryCharts.errorMap(errors, ""))
                    .chart("errors", TrajectoryViews::overTime)
                    .chart("distribution", TrajectoryViews::distribution)
                    .table(TrajectoryTables::of),
            Presentation.of(SegmentDrift.class)
                    .chart(
                            "translation",
                            drift -> byLength(
                                    drift,
                                    "Translation",
                                    "%",
                                    drift.translationPercent(),
                                    AtLength::translationPercent))
                    .chart(
                            "rotation",
                            drift -> byLength(
                                    drift,
                                    "Rotation",
                                    "deg/100 m",
                                    drift.rotationDegPer100m(),
                                    AtLength::rotationDegPer100m))
                    .table(TrajectoryTables::of),
            Presentation.of(TrajectoryComparison.class)
                    .chart("sequences", TrajectoryViews::bySequence)
                    .chart("runs", TrajectoryViews::runsWithin)
                    .table(TrajectoryTables::of));

    private TrajectoryViews() {}

    private static Figure paths(MatchedPoses matched) {
        return TrajectoryCharts.paths(matched.reference(), matched.estimate())
                .title(Text.count(matched.size(), "matched pose") + ", "
                        + matched.options().alignment().description());
    }

    private static Figure overTime(PoseErrors errors) {
        Trajectory reference = errors.matched().reference();
        double start = reference.hasTimes() ? reference.time(0) : 0;
        double[] times = IntStream.range(0, errors.size())
                .mapToDouble(i -> reference.time(errors.poseIndex(i)) - start)
                .toArray();
        ErrorStretch worst = errors.worstStretches().get(0);
        String title = Text.format(
                "The worst stretch has an RMSE of %s, and the whole run %s",
                amount(errors, worst.rmse()), amount(errors, errors.rmse()));
        Figure chart =
                Figure.of(title, reference.hasTimes() ? "time from the first match (s)" : "frame", label(errors));
        chart.getStyler().setYAxisMin(0.0);
        // Pairs by angle end in no order, so a line through them would be a scribble.
        boolean ordered = IntStream.range(1, times.length).allMatch(i -> times[i] >= times[i - 1]);
        (ordered && times.length > 1
                        ? chart.line("error", times, errors.errors())
                        : chart.dots("error", times, errors.errors()))
                .band("worst stretch", worst.start() - start, worst.end() - start)
                .pen(Palette.INK)
                .horizontal("RMSE", errors.rmse());
        errors.matched().jumps().stream()
                .limit(20)
                .forEach(jump -> chart.pen(Palette.RED).vertical("pose jump", jump.time() - start));
        return chart;
    }

    private static Figure distribution(PoseErrors errors) {
        double[] sorted = errors.errors();
        Arrays.sort(sorted);
        String title = Text.format(
                "Half of the errors are within %s, and 95%% within %s",
                amount(errors, errors.statistics().median()),
                amount(errors, sorted[(int) Math.ceil(0.95 * sorted.length) - 1]));
        return Figure.of(title, label(errors), "share of errors (%)")
                .steps(
                        "errors",
                        sorted,
                        IntStream.rangeClosed(1, sorted.length)
                                .mapToDouble(i -> 100.0 * i / sorted.length)
                                .toArray())
                .pen(Palette.INK)
                .vertical("RMSE", errors.rmse());
    }

    private static Figure byLength(
            SegmentDrift drift, String what, String unit, double mean, ToDoubleFunction<AtLength> value) {
        double[] lengths =
                drift.byLength().stream().mapToDouble(AtLength::length).toArray();
        double[] values = drift.byLength().stream().mapToDouble(value).toArray();
        Figure chart = Figure.of(
                what + " drifts " + Text.measured(mean) + (unit.equals("%") ? "" : " ") + unit + " over "
                        + Text.count(drift.segments(), "segment"),
                "segment length (m)",
                "mean error (" + unit + ")");
        chart.getStyler().setYAxisMin(0.0);
        return chart.line("by length", lengths, values)
                .dots("by length", lengths, values)
                .pen(Palette.INK)
                .horizontal("all segments", mean);
    }

    /** One row a cell: a dot at the median, on a line from the lowest run to the highest. */
    private static Figure bySequence(TrajectoryComparison comparison) {
        Figure chart = Figure.of(finding(comparison), comparison.options().measure() + ": median and range", "");
        double largest = comparison.cells().stream()
                .flatMapToDouble(cell -> cell.max().stream())
                .max()
                .orElse(0);
        double widest = largest > 0 ? largest : 1;
        double y = 0;
        for (ComparedCell cell : comparison.cells()) {
            if (cell.algorithm().equals(comparison.algorithms().get(0))) {
                chart.pen(Palette.GRID).horizontal("", y).label(cell.sequence(), new Point(0, y - 1.1));
                y -= 1.7;
            }
            double[] spread = {cell.min().orElse(Double.NaN), cell.max().orElse(Double.NaN)};
            chart.line(cell.algorithm(), spread, new double[] {y, y})
                    .dots(cell.algorithm(), new double[] {cell.median().orElse(Double.NaN)}, new double[] {y});
            if (cell.failures() > 0) {
                String failed = cell.algorithm() + ": " + cell.failures() + " of "
                        + cell.runs().size() + " failed";
                chart.label(failed, new Point(cell.max().orElse(0), y - 0.4));
            }
            y--;
        }
        chart.getStyler().setYAxisTicksVisible(false).setPlotGridHorizontalLinesVisible(false);
        return chart.window(0, 1.3 * widest, y, 0).size(780, (int) Math.min(8000, 150 - 22 * y));
    }

    /** Failed runs are never within any error, so they keep a curve below 100%. */
    private static Figure runsWithin(TrajectoryComparison comparison) {
        Figure chart = Figure.of(finding(comparison), comparison.options().measure(), "share of runs (%)");
        double widest = comparison.cells().stream()
                .flatMapToDouble(cell -> cell.max().stream())
                .max()
                .orElse(1);
        for (String algorithm : comparison.algorithms()) {
            var runs = comparison.cells().stream()
                    .filter(cell -> cell.algorithm().equals(algorithm))
                    .flatMap(cell -> cell.runs().stream())
                    .toList();
            double[] scores = DoubleStream.concat(
                            DoubleStream.of(0, 1.05 * widest),
                            runs.stream().flatMapToDouble(run -> run.rmse().stream()))
                    .sorted()
                    .toArray();
            double[] shares = new double[scores.length];
            Arrays.setAll(shares, i -> 100.0 * Math.min(i, scores.length - 2) / runs.size());
            chart.steps(algorithm, scores, shares);
        }
        chart.getStyler().setYAxisMin(0.0).setYAxisMax(100.0);
        return chart;
    }

    private static String label(PoseErrors errors) {
        boolean usual = errors.relation() == PoseRelation.TRANSLATION;
        return kind(errors) + (usual ? "" : ", " + errors.relation().description()) + " ("
                + errors.unit().symbol() + ")";
    }
}
