package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.Tables.numbers;
import static io.github.navlab.view.Tables.texts;

import io.github.navlab.costmap.SceneObject;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.navigation.DriveAction;
import io.github.navlab.navigation.DriveRun;
import java.awt.Color;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import tech.tablesaw.api.Table;

final class DriveViews {
    static final List<Presentation<?>> ALL = List.of(Presentation.of(DriveRun.class)
            .chart("timeline", DriveViews::timeline)
            .chart("path", DriveViews::path)
            .chart("costs", DriveViews::costs)
            .table(DriveViews::table)
            .animation(DriveViews::animation));

    /** From the bottom row up. */
    private static final List<String> ROWS = List.of("backup", "wait", "spin", "clear", "follow", "plan");

    private static final double MARGIN = 2;

    private DriveViews() {}

    private static Figure timeline(DriveRun run) {
        double span = Math.max(1, run.duration());
        List<SceneObject> objects = run.scene().objects();
        Figure figure =
                Figure.of(finding(run), "time (s)", "action").size(780, 340).window(0, span, -0.5, ROWS.size() - 0.5);
        // XChart thins the ticks until their labels differ, so those beside the rows get blanks of unlike lengths.
        figure.getStyler()
                .setyAxisTickLabelsFormattingFunction(y -> y == Math.rint(y) && y >= 0 && y < ROWS.size()
                        ? ROWS.get(y.intValue())
                        : " ".repeat(1 + (int) Math.max(0, y + 1)))
                .setYAxisTickMarkSpacingHint(30);
        double since = Double.NaN;
        for (int i = 0; i <= run.path().size(); i++) {
            double time = run.path().time(Math.min(i, run.path().size() - 1));
            boolean present = i < run.path().size() && objects.stream().anyMatch(object -> object.isPresent(time));
            if (!present && since < time) {
                figure.pen(Palette.GREY).band("object present", since, time);
            }
            since = !present ? Double.NaN : Double.isNaN(since) ? time : since;
        }
        bars(figure, run, "navigating", Palette.BLUE, action -> !action.isRecovery());
        bars(figure, run, "recovering", Palette.ORANGE, DriveAction::isRecovery);
        List<Point> failures = run.timeline().stream()
                .filter(DriveAction::failed)
                .map(action -> new Point(action.end(), row(action)))
                .toList();
        return figure.marks("fails", Palette.INK, failures, failures.size() > 50 ? 4 : 9);
    }

    private static void bars(Figure figure, DriveRun run, String name, Color colour, Predicate<DriveAction> wanted) {
        double thinnest = Math.max(1, run.duration()) / 250;
        Path2D bars = new Path2D.Double();
        run.timeline().stream()
                .filter(wanted)
                .forEach(action -> bars.append(
                        new Rectangle2D.Double(
                                action.start(),
                                row(action) - 0.3,
                                Math.max(thinnest, action.end() - action.start()),
                                0.6),
                        false));
        if (bars.getCurrentPoint() != null) {
            figure.pen(colour).area(name, bars);
        }
    }

    private static int row(DriveAction action) {
        return ROWS.indexOf(action.name().split(" ", -1)[0]);
    }

    private static Figure path(DriveRun run) {
        Figure figure = GridPictures.floor(finding(run), run.scene().walls().orElseThrow());
        run.scene().objects().forEach(object -> object(figure, object, 0));
        figure.pen(Palette.BLUE).line("true path", TrajectoryCharts.fromAbove(run.path()));
        List<Point> places =
                run.recoveries().stream().map(DriveAction::position).toList();
        return ends(figure.marks("recovery", Palette.RED, places, 9), run);
    }

    private static Figure costs(DriveRun run) {
        Point end = run.path().position(run.path().size() - 1).xy();
        Point believed = end.plus(run.poseError());
        OccupancyMap map = run.scene().walls().orElseThrow();
        return NavigationViews.costs(finding(run), map, run.costs(), GridPictures.known(map))
                .window(believed.x() - 3, believed.x() + 3, believed.y() - MARGIN, believed.y() + MARGIN)
                .pen(Palette.GREEN)
                .dots("true position", List.of(end))
                .pen(Palette.BLUE)
                .dots("believed position", List.of(believed));
    }

    private static Figure ends(Figure figure, DriveRun run) {
        Point start = run.path().position(0).xy();
        return figure.pen(Palette.INK)
                .dots("", List.of(start, run.goal()))
                .label("start", start)
                .label("goal", run.goal());
    }

    private static void object(Figure figure, SceneObject object, double time) {
        figure.pen(Palette.PURPLE).area("object", Shapes.polygon(object.outline(time)));
    }

    private static Slider animation(DriveRun run) {
        List<DriveRun.Frame> frames = run.frames();
        double[] times = frames.stream().mapToDouble(f -> Math.rint(f.time())).toArray();
        return Slider.of("time (s)", times, time -> frame(run, frames.get(Arrays.binarySearch(times, time))));
    }

    private static Figure frame(DriveRun run, DriveRun.Frame frame) {
        String doing = run.timeline().stream()
                .filter(action -> action.start() <= frame.time() && frame.time() <= action.end())
                .map(DriveAction::name)
                .distinct()
                .collect(Collectors.joining(", "));
        Figure figure = GridPictures.floor(
                Text.format("At %.0f s: %s", frame.time(), doing),
                run.scene().walls().orElseThrow());
        Rectangle2D seen = new Rectangle2D.Double(run.goal().x(), run.goal().y(), 0, 0);
        run.path().positions().forEach(position -> seen.add(position.x(), position.y()));
        figure.size(780, 400)
                .window(
                        seen.getMinX() - MARGIN,
                        seen.getMaxX() + MARGIN,
                        seen.getMinY() - MARGIN,
                        seen.getMaxY() + MARGIN)
                .key("object", Palette.PURPLE);
        run.scene().objects().stream()
                .filter(object -> object.isPresent(frame.time()))
                .forEach(object -> object(figure, object, frame.time()));
        Point here = frame.truth().position();
        figure.pen(Palette.SKY)
                .line("last route", frame.route())
                .pen(Palette.RED)
                .dots(
                        "local mark",
                        frame.marks().stream().mapToDouble(Point::x).toArray(),
                        frame.marks().stream().mapToDouble(Point::y).toArray(),
                        4);
        return ends(figure, run)
                .marks("robot", Palette.BLUE, List.of(here), 14)
                .pen(Palette.BLUE)
                .line("", List.of(here, frame.truth().apply(new Point(0.35, 0))));
    }

    private static Table table(DriveRun run) {
        List<DriveAction> rows = run.timeline();
        return Table.create(
                "Timeline",
                numbers("start (s)", rows, DriveAction::start),
                numbers("end (s)", rows, DriveAction::end),
                texts("action", rows, DriveAction::name),
                texts("result", rows, DriveAction::result),
                numbers("x (m)", rows, action -> action.position().x()),
                numbers("y (m)", rows, action -> action.position().y()));
    }
}
