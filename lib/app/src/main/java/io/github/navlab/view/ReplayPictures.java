package io.github.navlab.view;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.replay.CellHistory;
import io.github.navlab.replay.Ghost;
import io.github.navlab.replay.Replay;
import io.github.navlab.replay.ReplaySnapshot;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws a replay from above, and the rays at one cell from the side. Legends are fixed, so frames do not jump. */
final class ReplayPictures {
    private static final int FRAMES = 16;
    private static final int LABELLED_GHOSTS = 4;
    private static final double MARGIN = 0.4;
    /** A view from above reaches this far from the robot and the ghosts, in metres, if there are marks so far away. */
    private static final double SURROUNDINGS = 4;
    /** Frames share one view while the robot stays within a square of this side; otherwise each follows the robot. */
    private static final double WIDEST_VIEW = 15;
    /** The side view goes on this far beyond the cell, in metres. */
    private static final double BEYOND = 1.5;

    private ReplayPictures() {}

    /** Evenly spaced moments, and that of the most ghost cells, at which the slider starts. */
    static Slider animation(Replay replay) {
        double[] all = replay.times();
        int worst = worstUpdate(replay);
        double[] times = IntStream.concat(
                        IntStream.range(0, FRAMES).map(frame -> (int) (frame * (all.length - 1L) / (FRAMES - 1))),
                        IntStream.of(worst))
                .sorted()
                .distinct()
                .mapToDouble(update -> all[update])
                .toArray();
        List<ReplaySnapshot> frames = replay.snapshotsAt(times);
        Rectangle2D driven = bounds(frames.stream().map(frame -> frame.robot().position()));
        boolean isWide = Math.max(driven.getWidth(), driven.getHeight()) > WIDEST_VIEW;
        return Slider.of("time (s)", times, time -> {
                    ReplaySnapshot now = frames.get(Arrays.binarySearch(times, time));
                    return above(now, isWide ? List.of(now) : frames);
                })
                .withStart(all[worst]);
    }

    /** The moment with the most ghost cells, with the numbers of the worst ghosts. */
    static Figure worstMoment(Replay replay) {
        ReplaySnapshot now = replay.at(replay.times()[worstUpdate(replay)]);
        Figure figure = above(now, List.of(now));
        for (int i = 0; i < Math.min(LABELLED_GHOSTS, replay.ghosts().size()); i++) {
            Ghost ghost = replay.ghosts().get(i);
            if (ghost.members().stream().anyMatch(cell -> cell.from() <= now.time() && now.time() <= cell.to())) {
                figure.label("ghost " + (i + 1), ghost.position().plus(new Point(MARGIN / 4, MARGIN / 4)));
            }
        }
        return figure;
    }

    /** One moment, framed for {@code all} moments. */
    static Figure above(ReplaySnapshot now, List<ReplaySnapshot> all) {
        Figure figure = GridPictures.paint(Figure.map(Presentation.finding(now)).size(700, 500), now.costs());
        double cell = now.costs().resolution();
        Path2D robot = Shapes.polygon(now.footprint());
        double nose = now.footprint().stream()
                .mapToDouble(corner -> now.robot().inverse().apply(corner).x())
                .max()
                .orElse(0);
        robot.append(Shapes.line(List.of(now.robot().position(), now.robot().apply(new Point(nose, 0)))), false);
        return figure.pen(Palette.RED)
                .area("ghost", Shapes.all(now.ghostCells().stream().map(at -> Shapes.box(at, cell, cell))))
                .pen(Palette.PURPLE)
                .dots(
                        "sensor returns",
                        now.returns().stream().mapToDouble(Point::x).toArray(),
                        now.returns().stream().mapToDouble(Point::y).toArray(),
                        2.5)
                .pen(Palette.GREEN)
                .outline("robot", robot, 2)
                .window(bounds(all.stream().flatMap(ReplayPictures::ofInterest)));
    }

    /** Each beam is drawn against the distance from its own sensor, with the cell at zero. Heights are stretched. */
    static Figure side(CellHistory cell) {
        Path2D clearing = new Path2D.Double();
        Path2D unused = new Path2D.Double();
        List<Point> sensors = new ArrayList<>();
        List<Point> returns = new ArrayList<>();
        for (CellHistory.Ray ray : cell.rays()) {
            Point from = new Point(
                    -ray.from().xy().distanceTo(cell.centre()), ray.from().z());
            Vector3 way = ray.to().minus(ray.from());
            Point step = new Point(way.xy().length(), way.z());
            Point reached = from.plus(step.times(Math.min(1, ray.reach() / step.length())));
            clearing.append(Shapes.line(List.of(from, reached)), false);
            unused.append(Shapes.line(List.of(reached, from.plus(step))), false);
            sensors.add(from);
            if (ray.hasReturn()) {
                returns.add(from.plus(step));
            }
        }
        List<Point> marks =
                cell.marks().stream().map(mark -> new Point(0, mark.z())).toList();
        double left = sensors.stream().mapToDouble(Point::x).reduce(-BEYOND, Math::min);
        double top = Stream.concat(marks.stream(), sensors.stream())
                .mapToDouble(Point::y)
                .reduce(MARGIN / 2, Math::max);
        double right = returns.stream()
                .mapToDouble(Point::x)
                .filter(x -> x < 3 * BEYOND)
                .reduce(BEYOND, Math::max);
        return Figure.of(Presentation.finding(cell), "distance beyond the cell (m)", "height (m)")
                .size(780, 360)
                .pen(Palette.GREY)
                .outline("", Shapes.line(List.of(new Point(left - 1, 0), new Point(right + 1, 0))), 3)
                .pen(Palette.ORANGE)
                .outline("beams that do not clear", unused, 1.2f)
                .pen(Palette.BLUE)
                .outline("clearing rays", clearing, 1.2f)
                .marks("returns", Palette.INK, returns, 4)
                .marks("sensor", Palette.GREEN, sensors, 9)
                .marks("marks", Palette.RED, marks, 10)
                .window(left - MARGIN / 2, right + MARGIN / 2, -0.1 * top, 1.3 * top);
    }

    private static int worstUpdate(Replay replay) {
        int[] cells = replay.ghostTime() > 0 ? replay.ghostCells() : replay.lethalCells();
        return IntStream.range(0, cells.length)
                .reduce(0, (best, update) -> cells[update] > cells[best] ? update : best);
    }

    private static Stream<Point> ofInterest(ReplaySnapshot moment) {
        Stream<Point> near = moment.costs().lethalCells().stream()
                .filter(cell -> cell.distanceTo(moment.robot().position()) <= SURROUNDINGS);
        return Stream.of(moment.footprint().stream(), moment.ghostCells().stream(), near)
                .flatMap(points -> points);
    }

    private static Rectangle2D bounds(Stream<Point> points) {
        Rectangle2D box = Shapes.line(points.toList()).getBounds2D();
        return Shapes.box(
                new Point(box.getCenterX(), box.getCenterY()),
                box.getWidth() + 2 * MARGIN,
                box.getHeight() + 2 * MARGIN);
    }
}
