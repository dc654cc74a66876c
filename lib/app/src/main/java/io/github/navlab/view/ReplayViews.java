package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;

import io.github.navlab.io.Text;
import io.github.navlab.replay.CellHistory;
import io.github.navlab.replay.DecaySweep;
import io.github.navlab.replay.Ghost;
import io.github.navlab.replay.Replay;
import io.github.navlab.replay.ReplayComparison;
import io.github.navlab.replay.ReplaySnapshot;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import tech.tablesaw.api.Table;

/** The charts and tables of a replay. Those from above and from the side are in {@link ReplayPictures}. */
final class ReplayViews {
    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(Replay.class)
                    .chart("timeline", ReplayViews::timeline)
                    .chart("map", ReplayPictures::worstMoment)
                    .table(replay -> table(replay.ghosts()))
                    .animation(ReplayPictures::animation),
            Presentation.of(Ghost.class).table(ghost -> table(List.of(ghost))),
            Presentation.of(ReplaySnapshot.class).chart("above", now -> ReplayPictures.above(now, List.of(now))),
            Presentation.of(CellHistory.class).chart("side", ReplayPictures::side),
            Presentation.of(ReplayComparison.class).chart("timeline", ReplayViews::timeline),
            Presentation.of(DecaySweep.class)
                    .chart("trade-off", ReplayViews::tradeOff)
                    .table(ReplayViews::table));

    private static final String TIME = "time from the start (s)";

    private ReplayViews() {}

    private static Figure timeline(Replay replay) {
        int most = Arrays.stream(replay.ghostCells()).max().orElse(0);
        String title = most == 0
                ? "No lethal cell is a ghost"
                : "Ghosts take up to " + Text.count(most, "cell") + ", for " + Text.measured(replay.ghostTime())
                        + " cell-seconds in all";
        return timeline(title, replay, Arrays.stream(replay.lethalCells()).max().orElse(0), "lethal cells")
                .pen(Palette.INK)
                .steps("marked by the sensors", replay.times(), doubles(replay.lethalCells()))
                .pen(Palette.RED)
                .steps("ghosts", replay.times(), doubles(replay.ghostCells()));
    }

    private static Figure timeline(ReplayComparison change) {
        int[] before = change.before().ghostCells();
        int[] after = change.after().ghostCells();
        int most = Math.max(
                Arrays.stream(before).max().orElse(0),
                Arrays.stream(after).max().orElse(0));
        return timeline(finding(change), change.before(), most, "ghost cells")
                .pen(Palette.RED)
                .steps("before", change.before().times(), doubles(before))
                .pen(Palette.BLUE)
                .dashed("after", change.after().times(), doubles(after));
    }

    private static Figure timeline(String title, Replay replay, int most, String label) {
        return Figure.of(title, TIME, label)
                .size(780, 340)
                .window(0, Math.max(1, replay.duration()), 0, 1.1 * most + 1);
    }

    private static Figure tradeOff(DecaySweep sweep) {
        double[] decays = values(sweep, DecaySweep.Step::decay);
        Figure figure = Figure.of(finding(sweep), "voxel_decay (s)", "cell-seconds")
                .size(780, 400)
                .pen(Palette.RED)
                .line("ghosts", decays, values(sweep, DecaySweep.Step::ghostTime))
                .pen(Palette.BLUE)
                .line(
                        "real obstacles forgotten",
                        decays,
                        values(sweep, step -> step.lost().realCellSeconds()))
                .pen(Palette.SKY)
                .dashed(
                        "unseen marks forgotten",
                        decays,
                        values(sweep, step -> step.lost().unseenCellSeconds()));
        return sweep.decay() < 0 ? figure : figure.pen(Palette.INK).vertical("the layer's decay", sweep.decay());
    }

    private static Table table(List<Ghost> ghosts) {
        return Table.create(
                "ghosts",
                Tables.numbers("x (m)", ghosts, ghost -> ghost.position().x()),
                Tables.numbers("y (m)", ghosts, ghost -> ghost.position().y()),
                Tables.counts("cells", ghosts, Ghost::cells),
                Tables.numbers("marked at (s)", ghosts, Ghost::markedAt),
                Tables.numbers("stays (s)", ghosts, Ghost::seconds),
                Tables.texts("source", ghosts, Ghost::source),
                Tables.texts("in the way", ghosts, ghost -> ghost.wasInTheWay() ? "yes" : "no"),
                Tables.texts("cause", ghosts, ghost -> ghost.cause().name().toLowerCase(Locale.ROOT)));
    }

    private static Table table(DecaySweep sweep) {
        List<DecaySweep.Step> steps = sweep.steps();
        return Table.create(
                "decay sweep",
                Tables.numbers("voxel_decay (s)", steps, DecaySweep.Step::decay),
                Tables.counts("ghosts", steps, DecaySweep.Step::ghosts),
                Tables.numbers("ghost time (cell-s)", steps, DecaySweep.Step::ghostTime),
                Tables.numbers(
                        "real marks lost (cell-s)", steps, step -> step.lost().realCellSeconds()),
                Tables.numbers(
                        "unseen marks lost (cell-s)", steps, step -> step.lost().unseenCellSeconds()));
    }

    private static double[] values(DecaySweep sweep, ToDoubleFunction<DecaySweep.Step> value) {
        return sweep.steps().stream().mapToDouble(value).toArray();
    }

    private static double[] doubles(int[] counts) {
        return Arrays.stream(counts).asDoubleStream().toArray();
    }
}
