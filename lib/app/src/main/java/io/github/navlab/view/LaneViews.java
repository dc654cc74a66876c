package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.Tables.counts;
import static io.github.navlab.view.Tables.numbers;
import static io.github.navlab.view.Tables.texts;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.CaptureZones;
import io.github.navlab.lanes.EligibilitySweep;
import io.github.navlab.lanes.FrameFit;
import io.github.navlab.lanes.GraphAudit;
import io.github.navlab.lanes.GraphFinding;
import io.github.navlab.lanes.Lane;
import io.github.navlab.lanes.LaneDistanceAdvice;
import io.github.navlab.lanes.LaneProjection;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.MergeSweep;
import io.github.navlab.lanes.NavGraph;
import io.github.navlab.lanes.NavLevel;
import io.github.navlab.lanes.OffGraphStretch;
import io.github.navlab.lanes.PoseCause;
import io.github.navlab.lanes.PoseDiagnosis;
import io.github.navlab.lanes.PoseLog;
import io.github.navlab.lanes.ReferenceFit;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;

final class LaneViews {
    /** More steps than this are finer than a picture's pixels. */
    private static final int STEPS_DRAWN = 5000;

    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(NavGraph.class)
                    .chart("floor", graph -> FloorCharts.graph(graph.levels().get(0)))
                    .table(graph -> lanes(graph.lanes())),
            Presentation.of(NavLevel.class).chart("floor", FloorCharts::graph).table(level -> lanes(level.lanes())),
            Presentation.of(CaptureZones.class).chart("floor", FloorCharts::zones),
            Presentation.of(EligibilitySweep.class)
                    .chart("steps", LaneViews::eligibleCounts)
                    .table(LaneViews::eligibleSteps),
            Presentation.of(PoseDiagnosis.class)
                    .chart("floor", FloorCharts::pose)
                    .table(pose -> projections(pose.nearestLanes())),
            Presentation.of(LaneProjection.class).table(projection -> projections(List.of(projection))),
            Presentation.of(PoseLog.class)
                    .table(log -> poses(log, log::level, i -> log.pose(i).position())),
            Presentation.of(LogDiagnosis.class)
                    .chart("floor", log -> FloorCharts.poses(log, FloorCharts.mainLevel(log)))
                    .chart("timeline", RobotTimeline::of)
                    .chart("detail", FloorCharts::detail)
                    .chart("sweep", LaneViews::advice)
                    .table(LaneViews::causes),
            Presentation.of(OffGraphStretch.class).table(stretch -> stretches(List.of(stretch))),
            Presentation.of(LaneDistanceAdvice.class).table(advice -> stretches(advice.outliers())),
            Presentation.of(MergeSweep.class)
                    .chart("sweep", sweep -> shares(sweep, sweep.lossFreeAbove()))
                    .table(LaneViews::shareSteps),
            Presentation.of(FrameFit.class).chart("floor", FloorCharts::frame),
            Presentation.of(ReferenceFit.class).chart("pairs", LaneViews::pairs).table(LaneViews::residuals),
            Presentation.of(GraphAudit.class)
                    .chart("floor", audit -> FloorCharts.findings(audit, FloorCharts.mainLevel(audit)))
                    .table(audit -> findings(audit.findings())),
            Presentation.of(GraphFinding.class).table(finding -> findings(List.of(finding))));

    private LaneViews() {}

    private static Figure eligibleCounts(EligibilitySweep sweep) {
        double[] all = DoubleStream.concat(
                        Arrays.stream(sweep.laneThresholds()).limit(2),
                        Arrays.stream(sweep.waypointThresholds()).limit(2))
                .toArray();
        double end = 1.25 * Arrays.stream(all).max().orElse(1);
        double[] xs = Stream.of(new double[] {0, end}, sweep.laneThresholds(), sweep.waypointThresholds())
                .flatMapToDouble(Arrays::stream)
                .filter(x -> x <= end)
                .sorted()
                .toArray();
        Figure chart = Figure.of(finding(sweep), "threshold (m)", "eligible (count)")
                .size(780, 320)
                .steps(
                        "lanes",
                        xs,
                        Arrays.stream(xs).map(x -> sweep.lanesAt(x).size()).toArray())
                .steps(
                        "waypoints",
                        xs,
                        Arrays.stream(xs).map(x -> sweep.waypointsAt(x).size()).toArray());
        chart.getStyler()
                .setyAxisTickLabelsFormattingFunction(
                        count -> Math.abs(count - Math.rint(count)) < 1e-6 ? Text.number(Math.rint(count)) : " ");
        return chart;
    }

    private static Figure advice(LogDiagnosis log) {
        LaneDistanceAdvice advice = log.advice();
        Figure chart = shares(log.sweep(), advice.leastLaneDistance().orElse(Double.POSITIVE_INFINITY))
                .title(finding(advice));
        advice.graphAmbiguousAbove()
                .ifPresent(above -> chart.pen(Palette.PURPLE).vertical("the graph's lanes overlap", above));
        return advice.isChange()
                ? chart.pen(Palette.GREEN)
                        .vertical("advised", advice.laneDistance().orElseThrow())
                : chart;
    }

    /** The axis reaches well past the distance {@code needed}. */
    private static Figure shares(MergeSweep sweep, double needed) {
        double interesting = DoubleStream.of(needed, sweep.unambiguousUpTo(), 2 * sweep.laneDistance(), 0.1)
                .filter(x -> x < sweep.horizon())
                .max()
                .orElseThrow();
        double end = needed > sweep.horizon() ? sweep.horizon() : Math.min(sweep.horizon(), 1.7 * interesting);
        double[] exact = Arrays.stream(sweep.steps())
                .filter(step -> step < end)
                .map(Math::nextUp)
                .toArray();
        DoubleStream inner = exact.length <= STEPS_DRAWN
                ? Arrays.stream(exact)
                : IntStream.range(1, STEPS_DRAWN).mapToDouble(i -> end * i / STEPS_DRAWN);
        double[] xs =
                DoubleStream.concat(DoubleStream.of(0, end), inner).sorted().toArray();
        Figure chart = Figure.of(finding(sweep), "lane distance (m)", "share of travel (%)")
                .size(780, 380)
                .pen(Palette.ORANGE)
                .steps(
                        "missed at the first try",
                        xs,
                        Arrays.stream(sweep.lostShares(xs))
                                .map(share -> 100 * share)
                                .toArray())
                .pen(Palette.BLUE)
                .steps(
                        "on two lanes",
                        xs,
                        Arrays.stream(sweep.ambiguousShares(xs))
                                .map(share -> 100 * share)
                                .toArray())
                .pen(Palette.INK)
                .vertical("in use", sweep.laneDistance());
        return sweep.hasWindow() && sweep.lossFreeAbove() < end
                ? chart.pen(Palette.GREEN)
                        .band("every pose on one lane", sweep.lossFreeAbove(), Math.min(end, sweep.unambiguousUpTo()))
                : chart;
    }

    private static Figure pairs(ReferenceFit fit) {
        Figure chart = Figure.map(finding(fit));
        List<Point> given = fit.rmfPoints();
        List<Point> landed = fit.landedPoints();
        for (int i = 0; i < given.size(); i++) {
            chart.pen(Palette.GREY)
                    .line("residual", List.of(given.get(i), landed.get(i)))
                    .label(String.valueOf(i + 1), given.get(i));
        }
        return chart.marks("rmf", Palette.BLUE, given, 10).marks("robot, transformed", Palette.RED, landed, 6);
    }

    private static Table lanes(List<Lane> lanes) {
        return Table.create(
                "lanes",
                counts("lane", lanes, Lane::index),
                texts("level", lanes, lane -> lane.entry().level()),
                counts("entry", lanes, lane -> lane.entry().index()),
                counts("exit", lanes, lane -> lane.exit().index()),
                texts("from", lanes, lane -> lane.entry().name()),
                texts("to", lanes, lane -> lane.exit().name()),
                numbers("length (m)", lanes, Lane::length));
    }

    private static Table projections(List<LaneProjection> rows) {
        return Table.create(
                "projections",
                texts("lane", rows, LaneProjection::lane),
                numbers("factor u", rows, LaneProjection::factor),
                numbers("to its line (m)", rows, LaneProjection::distanceToLine),
                numbers("to the lane (m)", rows, LaneProjection::distance));
    }

    private static Table eligibleSteps(EligibilitySweep sweep) {
        List<Double> steps = DoubleStream.concat(
                        Arrays.stream(sweep.laneThresholds()), Arrays.stream(sweep.waypointThresholds()))
                .sorted()
                .distinct()
                .boxed()
                .toList();
        return Table.create(
                "steps",
                numbers("from (m)", steps, step -> step),
                counts("lanes", steps, step -> sweep.lanesAt(step).size()),
                counts("waypoints", steps, step -> sweep.waypointsAt(step).size()));
    }

    private static Table poses(PoseLog log, IntFunction<String> level, IntFunction<Point> position) {
        List<Integer> rows = IntStream.range(0, log.size()).boxed().toList();
        return Table.create(
                "poses",
                numbers("time (s)", rows, i -> log.time(i).orElse(Double.NaN)),
                texts("robot", rows, log::robot),
                texts("level", rows, level::apply),
                numbers("x (m)", rows, i -> position.apply(i).x()),
                numbers("y (m)", rows, i -> position.apply(i).y()));
    }

    private static Table causes(LogDiagnosis log) {
        List<Integer> rows = IntStream.range(0, log.log().size()).boxed().toList();
        return poses(log.log(), log::level, log::position)
                .addColumns(
                        texts("cause", rows, log::cause),
                        counts("starts", rows, i -> log.starts(i).size()),
                        texts("by retry", rows, i -> log.placedByRetry(i) ? "yes" : "no"),
                        texts("lost", rows, i -> log.isLost(i) ? "yes" : "no"));
    }

    private static Table stretches(List<OffGraphStretch> rows) {
        return Table.create(
                "stretches",
                texts("robot", rows, OffGraphStretch::robot),
                numbers("start (s)", rows, one -> one.start().orElse(Double.NaN)),
                numbers("duration (s)", rows, one -> one.seconds().orElse(Double.NaN)),
                texts("level", rows, one -> one.level().orElse("")),
                numbers("x (m)", rows, one -> one.place().map(Point::x).orElse(Double.NaN)),
                numbers("y (m)", rows, one -> one.place().map(Point::y).orElse(Double.NaN)),
                numbers("from the graph (m)", rows, one -> one.distance().orElse(Double.NaN)),
                texts("cause", rows, one -> one.cause().map(PoseCause::toString).orElse("")));
    }

    private static Table shareSteps(MergeSweep sweep) {
        double[] steps = sweep.steps();
        double[] justAbove = Arrays.stream(steps).map(Math::nextUp).toArray();
        return Table.create(
                "steps",
                DoubleColumn.create("above (m)", steps),
                DoubleColumn.create("lost", sweep.lostShares(justAbove)),
                DoubleColumn.create("ambiguous", sweep.ambiguousShares(justAbove)));
    }

    private static Table residuals(ReferenceFit fit) {
        return Table.create(
                "pairs",
                IntColumn.indexColumn("pair", fit.rmfPoints().size(), 1),
                numbers("x (m)", fit.rmfPoints(), Point::x),
                numbers("y (m)", fit.rmfPoints(), Point::y),
                DoubleColumn.create("residual (m)", fit.residuals()));
    }

    private static Table findings(List<GraphFinding> rows) {
        return Table.create(
                "findings",
                texts("kind", rows, GraphFinding::kind),
                texts("problem", rows, one -> one.isProblem() ? "yes" : "no"),
                texts("level", rows, GraphFinding::level),
                numbers("x (m)", rows, one -> one.place().map(Point::x).orElse(Double.NaN)),
                numbers("y (m)", rows, one -> one.place().map(Point::y).orElse(Double.NaN)),
                texts("message", rows, GraphFinding::message));
    }
}
