package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;

import io.github.navlab.costmap.Clearing;
import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DecayBench;
import io.github.navlab.costmap.DecayOutcome;
import io.github.navlab.costmap.DecayTradeOff;
import io.github.navlab.costmap.DecayTrial;
import io.github.navlab.costmap.LiveBench;
import io.github.navlab.costmap.ScenarioRun;
import io.github.navlab.costmap.ScenarioSnapshot;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;

final class CostmapViews {
    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(CostmapSettings.class).table(settings -> table("effective values", settings, key -> "set")),
            Presentation.of(CostGrid.class).chart("costs", CostmapViews::costs),
            Presentation.of(Costmap.class).chart("costs", costmap -> costs(costmap.costs())),
            Presentation.of(ScenarioSnapshot.class)
                    .chart("above", snapshot -> ScenePictures.above(snapshot, List.of(snapshot)))
                    .chart("side", ScenePictures::side),
            Presentation.of(ScenarioRun.class)
                    .chart("timeline", CostmapViews::timeline)
                    .chart("area", CostmapViews::area)
                    .table(CostmapViews::table)
                    .animation(ScenePictures::animation),
            Presentation.of(DecayBench.class)
                    .chart("timeline", CostmapViews::timeline)
                    .table(CostmapViews::table),
            Presentation.of(LiveBench.class)
                    .chart("ghosts", CostmapViews::ghosts)
                    .table(CostmapViews::table),
            Presentation.of(DecayTrial.class).table(trial -> table(List.of(trial))),
            Presentation.of(DecayTradeOff.class)
                    .chart("window", TradeOffCharts::window)
                    .chart("area", TradeOffCharts::area)
                    .chart("speed", TradeOffCharts::speed)
                    .chart("range", TradeOffCharts::range)
                    .table(study -> table(study.trials())));

    private CostmapViews() {}

    private static Figure costs(CostGrid costs) {
        return GridPictures.paint(Figure.map(finding(costs)), costs);
    }

    private static Figure timeline(ScenarioRun run) {
        double[] times = run.times();
        double end = times[times.length - 1];
        Path2D ghosts = stairs(times, run.ghostCells());
        ghosts.lineTo(end, 0);
        ghosts.lineTo(0, 0);
        return Figure.of(finding(run), "time (s)", "lethal cells")
                .size(780, 320)
                .window(0, end, 0, 1.1 * Arrays.stream(run.lethalCells()).max().orElseThrow() + 1)
                .pen(Palette.wash(Palette.RED))
                .area("ghosts (nothing there)", ghosts)
                .pen(Palette.INK)
                .outline("all", stairs(times, run.lethalCells()), 2);
    }

    private static Figure area(ScenarioRun run) {
        double most = Arrays.stream(run.blockedAreas()).max().orElseThrow();
        return Figure.of(
                        "Marks block at most " + Text.measured(most) + " m² for the robot's centre",
                        "time (s)",
                        "area (m²)")
                .size(780, 320)
                .steps("", run.times(), run.blockedAreas());
    }

    private static Figure timeline(DecayBench bench) {
        double[] times = bench.times();
        Figure figure = Figure.of(finding(bench), "time (s)", "lethal cells")
                .size(780, 320)
                .window(0, times[times.length - 1], 0, bench.cellsWhilePresent() + 1)
                .pen(Palette.GREY)
                .band("obstacle present", 0, bench.lastSeenAt());
        if (bench.fellSilent()) {
            figure.pen(Palette.SKY).outline("then silence", stairs(times, bench.lethalCells()), 6);
        }
        return figure.pen(Palette.INK)
                .outline(
                        "then empty clouds",
                        stairs(times, bench.withEmptyClouds().lethalCells()),
                        1.5f);
    }

    /** A bar for each scene, as long as its mark stays. */
    private static Figure ghosts(LiveBench bench) {
        Map<String, Clearing> scenes = bench.scenes();
        double end = 1.25
                * scenes.values().stream()
                        .mapToDouble(scene -> scene.clearedAfterSeconds().orElse(0))
                        .reduce(1, Math::max);
        Figure figure = Figure.of(finding(bench), "time since the obstacle left (s)", "")
                .size(780, 150 + 55 * scenes.size())
                .window(0, end, -scenes.size(), 0);
        figure.getStyler().setYAxisTicksVisible(false).setPlotGridHorizontalLinesVisible(false);
        int row = 0;
        for (Map.Entry<String, Clearing> scene : scenes.entrySet()) {
            boolean lasts = scene.getValue().outcome() == DecayOutcome.NEVER_CLEARS;
            double seconds =
                    lasts ? end : scene.getValue().clearedAfterSeconds().orElse(0);
            figure.pen(lasts ? Palette.RED : Palette.BLUE)
                    .area("", new Rectangle2D.Double(0, -row - 0.85, seconds, 0.3))
                    .label(scene.getKey() + ": " + scene.getValue(), new Point(0, -row - 0.5));
            row++;
        }
        return figure;
    }

    private static Table table(LiveBench bench) {
        List<Map.Entry<String, Clearing>> rows = List.copyOf(bench.scenes().entrySet());
        return Table.create(
                "with working sensors",
                Tables.texts("layer", rows, row -> bench.layer()),
                Tables.texts("scene", rows, Map.Entry::getKey),
                Tables.texts("outcome", rows, row -> words(row.getValue().outcome())),
                Tables.numbers(
                        "cleared after (s)",
                        rows,
                        row -> row.getValue().clearedAfterSeconds().orElse(Double.NaN)));
    }

    private static String words(DecayOutcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }

    /** A count against time, as a shape that can be filled or drawn at any width. */
    private static Path2D stairs(double[] times, int[] cells) {
        Path2D stairs = new Path2D.Double();
        stairs.moveTo(0, cells[0]);
        for (int k = 1; k < cells.length; k++) {
            if (cells[k] != cells[k - 1] || k == cells.length - 1) {
                stairs.lineTo(times[k], cells[k - 1]);
                stairs.lineTo(times[k], cells[k]);
            }
        }
        return stairs;
    }

    /** {@code origin} says where a key that is set comes from. */
    static Table table(String name, CostmapSettings settings, UnaryOperator<String> origin) {
        return Table.create(
                name,
                Tables.texts("key", settings.keys(), key -> key),
                Tables.texts("value", settings.keys(), settings::get),
                Tables.texts("from", settings.keys(), key -> settings.isDefault(key) ? "default" : origin.apply(key)));
    }

    private static Table table(ScenarioRun run) {
        return Table.create(
                "timeline",
                DoubleColumn.create("time (s)", run.times()),
                IntColumn.create("lethal cells", run.lethalCells()),
                IntColumn.create("ghost cells", run.ghostCells()),
                DoubleColumn.create("area blocked (m²)", run.blockedAreas()));
    }

    private static Table table(DecayBench bench) {
        List<DecayBench> rows = List.of(bench);
        return Table.create(
                "bench",
                Tables.texts("layer", rows, DecayBench::layer),
                Tables.texts("afterwards", rows, row -> row.fellSilent() ? "silence" : "empty clouds"),
                Tables.counts("cells while present", rows, DecayBench::cellsWhilePresent),
                Tables.texts("outcome", rows, row -> words(row.outcome())),
                Tables.numbers(
                        "cleared after (s)",
                        rows,
                        row -> row.clearedAfterSeconds().orElse(Double.NaN)));
    }

    private static Table table(List<DecayTrial> trials) {
        return Table.create(
                "trade-off",
                Tables.numbers("decay (s)", trials, DecayTrial::decay),
                Tables.texts("low obstacle", trials, trial -> trial.keepsObstacle() ? "kept" : "lost"),
                Tables.numbers("way blocked (s)", trials, DecayTrial::blockedSeconds),
                Tables.numbers("area blocked (m²)", trials, DecayTrial::blockedArea),
                Tables.numbers("area with inflation (m²)", trials, DecayTrial::inflatedArea));
    }
}
