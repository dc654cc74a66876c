package io.github.navlab.view;

import io.github.navlab.io.Text;
import io.github.navlab.lanes.LogDiagnosis;
import io.github.navlab.lanes.OffGraphStretch;
import io.github.navlab.lanes.PoseLog;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** A row for each robot of a log: when it reported, when only a retry saved it, and when it was lost. */
final class RobotTimeline {
    private static final int MOST_ROWS = 30;
    private static final int LONGEST_NAME = 24;

    /** A shorter bar than this share of the axis would not show. */
    private static final double THINNEST = 0.004;

    private static final double SECONDS_SHOWN_AS_SUCH = 600;

    /** One robot's span on the axis, which counts poses in a log that has no times. */
    private record Bar(String robot, double from, double to) {}

    private final List<String> rows;
    private final double origin;
    private final double unit;
    private final double length;

    private RobotTimeline(List<String> rows, double origin, double unit, double length) {
        this.rows = rows;
        this.origin = origin;
        this.unit = unit;
        this.length = length;
    }

    static Figure of(LogDiagnosis diagnosis) {
        PoseLog log = diagnosis.log();
        boolean timed = diagnosis.incidents().stream().anyMatch(one -> one.end().isPresent())
                || (log.size() > 0 && log.time(0).isPresent());
        Map<String, DoubleSummaryStatistics> spans = new HashMap<>();
        for (int i = 0; i < log.size(); i++) {
            if (!timed || log.time(i).isPresent()) {
                spans.computeIfAbsent(log.robot(i), robot -> new DoubleSummaryStatistics())
                        .accept(timed ? log.time(i).getAsDouble() : i + 1);
            }
        }
        List<Bar> logged = spans.entrySet().stream()
                .map(span -> new Bar(
                        span.getKey(), span.getValue().getMin(), span.getValue().getMax()))
                .toList();
        List<Bar> lost = bars(diagnosis.incidents(), timed);
        DoubleSummaryStatistics all = Stream.concat(logged.stream(), lost.stream())
                .flatMapToDouble(bar -> DoubleStream.of(bar.from, bar.to))
                .summaryStatistics();
        double origin = timed && all.getCount() > 0 ? all.getMin() : 0;
        double length = Math.max(1, all.getMax() - origin);
        double unit = timed && length > SECONDS_SHOWN_AS_SUCH ? 60 : 1;
        List<String> rows = Stream.of(
                        diagnosis.incidents().stream().map(OffGraphStretch::robot),
                        diagnosis.savedByRetry().stream().map(OffGraphStretch::robot),
                        log.robots().stream())
                .flatMap(Function.identity())
                .distinct()
                .limit(MOST_ROWS)
                .toList();
        RobotTimeline timeline = new RobotTimeline(rows, origin, unit, length / unit);
        Figure chart = timeline.blank(
                title(diagnosis),
                timed
                        ? (origin == 0 ? "time (" : "time since " + Text.coordinate(origin) + " s (")
                                + (unit > 1 ? "min" : "s") + ")"
                        : "pose (number in the log)");
        timeline.draw(chart, "in the log", Palette.GRID, logged);
        timeline.draw(chart, "placed by a retry", Palette.ORANGE, bars(diagnosis.savedByRetry(), timed));
        timeline.draw(chart, "lost", Palette.RED, lost);
        return chart;
    }

    private static String title(LogDiagnosis log) {
        int robots = log.log().robots().size();
        return (log.incidents().isEmpty()
                        ? "No robot was lost"
                        : log.incidents().stream()
                                        .map(OffGraphStretch::robot)
                                        .distinct()
                                        .count() + " of " + Text.count(robots, "robot") + " got lost, in "
                                + Text.count(log.incidents().size(), "incident"))
                + (log.savedByRetry().isEmpty()
                        ? ""
                        : ". A retry placed a robot "
                                + Text.count(log.savedByRetry().size(), "time"))
                + (robots > MOST_ROWS ? ". The " + MOST_ROWS + " worst robots are shown" : "");
    }

    private static List<Bar> bars(List<OffGraphStretch> stretches, boolean timed) {
        return stretches.stream()
                .filter(one -> timed ? one.end().isPresent() : one.firstPose().isPresent())
                .map(one -> timed
                        ? new Bar(
                                one.robot(),
                                one.start().orElse(one.end().getAsDouble()),
                                one.end().getAsDouble())
                        : new Bar(
                                one.robot(),
                                one.firstPose().getAsInt() + 1,
                                one.lastPose().getAsInt() + 1))
                .toList();
    }

    private Figure blank(String title, String axis) {
        Figure chart = Figure.of(title, axis, "robot")
                .size(780, 170 + 34 * rows.size())
                .window(0, length, -0.5, rows.size() - 0.5);
        // XChart thins the ticks until their labels differ, so those beside the rows get blanks of unlike lengths.
        chart.getStyler()
                .setyAxisTickLabelsFormattingFunction(y -> y == Math.rint(y) && y >= 0 && y < rows.size()
                        ? name(rows.get(rows.size() - 1 - y.intValue()))
                        : " ".repeat(1 + (int) Math.max(0, 2 * y + 2)))
                .setYAxisTickMarkSpacingHint(25);
        return chart;
    }

    /** The end of a long name tells robots apart. */
    private static String name(String robot) {
        return robot.isEmpty()
                ? "unnamed"
                : Text.oneLine(
                        robot.length() > LONGEST_NAME ? "…" + robot.substring(robot.length() - LONGEST_NAME) : robot);
    }

    private void draw(Figure chart, String name, Color colour, List<Bar> bars) {
        if (!bars.isEmpty()) {
            chart.pen(colour)
                    .area(
                            name,
                            Shapes.all(bars.stream()
                                    .filter(bar -> rows.contains(bar.robot))
                                    .map(this::box)
                                    .distinct()));
        }
    }

    /** On a grid of the thinnest bar, so that a shift's many short stretches fall together. */
    private Rectangle2D box(Bar bar) {
        double step = THINNEST * length;
        double from = Math.floor((bar.from - origin) / unit / step);
        double to = Math.max(from + 1, Math.rint((bar.to - origin) / unit / step));
        return new Rectangle2D.Double(
                from * step, rows.size() - 1 - rows.indexOf(bar.robot) - 0.3, (to - from) * step, 0.6);
    }
}
