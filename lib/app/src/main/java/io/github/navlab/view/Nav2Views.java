package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.Tables.counts;
import static io.github.navlab.view.Tables.numbers;
import static io.github.navlab.view.Tables.texts;

import io.github.navlab.geometry.Point;
import io.github.navlab.nav2.EffectiveParameters;
import io.github.navlab.nav2.LintFinding;
import io.github.navlab.nav2.LintReport;
import io.github.navlab.nav2.LoggedRecovery;
import io.github.navlab.nav2.RecoveryKind;
import io.github.navlab.nav2.RecoveryLog;
import io.github.navlab.navigation.RecoveryCluster;
import io.github.navlab.navigation.RecoveryPlaces;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;

final class Nav2Views {
    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(LintReport.class).table(Nav2Views::table),
            Presentation.of(EffectiveParameters.class).table(Nav2Views::table),
            Presentation.of(RecoveryLog.class).chart("counts", Nav2Views::tally).table(Nav2Views::table),
            Presentation.of(RecoveryPlaces.class)
                    .chart("places", Nav2Views::places)
                    .table(Nav2Views::table));

    private static final int MOST_CIRCLES = 200;
    private static final int MOST_LABELS = 8;

    private Nav2Views() {}

    private static Figure tally(RecoveryLog log) {
        boolean stamped = log.recoveries().stream().allMatch(each -> each.time().isPresent());
        ToDoubleFunction<LoggedRecovery> place = each -> stamped ? each.time().orElseThrow() : (double) each.line();
        var span = log.recoveries().stream().mapToDouble(place).summaryStatistics();
        double first = stamped && span.getCount() > 0 ? span.getMin() : 0;
        double last = Math.max(span.getMax() - first, 1) * 1.03;
        Figure figure = Figure.of(
                finding(log), stamped ? "time from the first recovery (s)" : "line of the log", "recoveries so far");
        for (RecoveryKind kind : RecoveryKind.values()) {
            if (kind != RecoveryKind.OTHER || log.count(kind) > 0) {
                DoubleStream at = log.recoveries().stream()
                        .filter(each -> each.kind() == kind)
                        .mapToDouble(each -> place.applyAsDouble(each) - first);
                double[] xs = DoubleStream.concat(at, DoubleStream.of(0, last))
                        .sorted()
                        .toArray();
                double[] ys = IntStream.range(0, xs.length)
                        .mapToDouble(i -> Math.min(i, xs.length - 2))
                        .toArray();
                figure.steps(lower(kind), xs, ys);
            }
        }
        return figure;
    }

    private static Figure places(RecoveryPlaces places) {
        String title = finding(places);
        Figure figure = places.map().map(map -> GridPictures.floor(title, map)).orElseGet(() -> Figure.map(title));
        figure.pen(Palette.SKY).line("path", TrajectoryCharts.fromAbove(places.poses()));
        List<RecoveryCluster> clusters = places.clusters();
        var xs = places.poses().positions().stream().mapToDouble(p -> p.x()).summaryStatistics();
        var ys = places.poses().positions().stream().mapToDouble(p -> p.y()).summaryStatistics();
        double largest = Math.max(1, Math.max(xs.getMax() - xs.getMin(), ys.getMax() - ys.getMin())) / 16;
        for (int i = 0; i < Math.min(clusters.size(), MOST_CIRCLES); i++) {
            int count = clusters.get(i).positions().size();
            double radius = largest
                    * Math.sqrt((double) count / clusters.get(0).positions().size());
            Point centre = clusters.get(i).centre();
            figure.pen(Palette.wash(Palette.RED)).area("place (area shows the count)", Shapes.circle(centre, radius));
            if (i < MOST_LABELS) {
                figure.label(String.valueOf(count), centre);
            }
        }
        return figure.pen(Palette.RED)
                .dots(
                        "recovery",
                        clusters.stream().flatMap(c -> c.positions().stream()).toList());
    }

    private static Table table(LintReport lint) {
        List<LintFinding> rows = lint.findings();
        return Table.create(
                "Findings",
                counts("line", rows, LintFinding::line),
                texts("severity", rows, finding -> lower(finding.severity())),
                texts("rule", rows, LintFinding::rule),
                texts("costmap", rows, LintFinding::costmap),
                texts("key", rows, LintFinding::key),
                texts("consequence", rows, LintFinding::consequence),
                texts("fix", rows, LintFinding::fix));
    }

    private static Table table(EffectiveParameters values) {
        return CostmapViews.table(
                values.costmap(),
                values.settings(),
                key -> values.line(key).isPresent() ? "line " + values.line(key).getAsInt() : "default");
    }

    private static Table table(RecoveryLog log) {
        List<LoggedRecovery> rows = log.recoveries();
        return Table.create(
                "Recoveries",
                counts("line", rows, each -> (int) each.line()),
                numbers("time (s)", rows, each -> each.time().orElse(Double.NaN)),
                texts("kind", rows, each -> lower(each.kind())),
                texts("cause", rows, LoggedRecovery::cause),
                texts("the log says", rows, LoggedRecovery::causeMessage));
    }

    private static Table table(RecoveryPlaces places) {
        List<RecoveryCluster> rows = places.clusters();
        return Table.create(
                "Clusters",
                numbers("x (m)", rows, cluster -> cluster.centre().x()),
                numbers("y (m)", rows, cluster -> cluster.centre().y()),
                counts("recoveries", rows, cluster -> cluster.positions().size()));
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
