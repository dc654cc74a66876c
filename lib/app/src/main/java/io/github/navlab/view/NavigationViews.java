package io.github.navlab.view;

import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.Tables.numbers;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.navigation.PlannedRoute;
import io.github.navlab.navigation.RouteClosure;
import io.github.navlab.view.GridPictures.Shade;
import java.awt.Color;
import java.awt.Rectangle;
import java.util.List;
import java.util.stream.IntStream;
import tech.tablesaw.api.Table;

final class NavigationViews {
    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(PlannedRoute.class)
                    .chart("route", NavigationViews::route)
                    .table(route -> table(route.points())),
            Presentation.of(RouteClosure.class)
                    .chart("route", NavigationViews::closure)
                    .chart(
                            "place",
                            closure -> closeUp(closure, closure.error().orElse(0))
                                    .marks(
                                            "closes here",
                                            Palette.PURPLE,
                                            closure.place().stream().toList(),
                                            13)
                                    .title(finding(closure)))
                    .animation(NavigationViews::growingError));

    private static final List<Shade> BARRED = List.of(
            new Shade("blocked for the robot's centre", new Color(0xF6DFAE)),
            new Shade("occupied", GridPictures.WALL),
            new Shade("lethal, not on the map", Palette.RED));

    private static final int FRAMES = 8;
    /** A close-up shows this many metres above and below the gap, and twice as many to each side. */
    private static final double CLOSE_UP = 1.2;

    private NavigationViews() {}

    private static Figure route(PlannedRoute route) {
        CostGrid grid = route.grid();
        OccupancyMap walls = OccupancyMap.of(
                grid.width(), grid.height(), grid.resolution(), grid.origin(), (i, j) -> switch (grid.cost(i, j)) {
                    case CostGrid.LETHAL -> OccupancyMap.OCCUPIED;
                    case CostGrid.UNKNOWN -> OccupancyMap.UNKNOWN;
                    default -> OccupancyMap.FREE;
                });
        return ends(
                costs(finding(route), walls, grid, GridPictures.known(walls))
                        .pen(Palette.BLUE)
                        .line("route", route.points()),
                route,
                route);
    }

    private static Figure closure(RouteClosure closure) {
        List<PlannedRoute> legs = closure.legs();
        Figure figure = costs(
                finding(closure),
                closure.map(),
                closure.replan(closure.error().orElse(0)).grid(),
                GridPictures.known(closure.map()));
        legs.forEach(leg -> figure.pen(Palette.BLUE).line("route without error", leg.points()));
        closure.detour().ifPresent(way -> figure.pen(Palette.GREEN).line("detour", way.points()));
        figure.marks("closes here", Palette.PURPLE, closure.place().stream().toList(), 13);
        return ends(figure, legs.get(0), legs.get(legs.size() - 1));
    }

    private static Slider growingError(RouteClosure closure) {
        double cell = closure.map().resolution();
        double last = closure.error().orElse(0.5) + cell;
        double step = cell * Math.ceil(last / cell / FRAMES - 1e-9);
        double[] errors = IntStream.rangeClosed(0, (int) Math.ceil(last / step - 1e-9))
                .mapToDouble(k -> k * step)
                .toArray();
        return Slider.of("pose error (m)", errors, error -> closeUp(closure, error))
                .withStart(last - cell);
    }

    private static Figure closeUp(RouteClosure closure, double error) {
        PlannedRoute route = closure.replan(error);
        String outcome = route.isFound()
                ? "the best route is " + Text.measured(route.length()) + " m long"
                : "there is no route";
        OccupancyMap map = closure.map();
        int reach = (int) Math.ceil(CLOSE_UP / map.resolution());
        Rectangle cells = closure.place()
                .map(at -> new Rectangle(map.column(at.x()) - 2 * reach, map.row(at.y()) - reach, 4 * reach, 2 * reach))
                .orElseGet(() -> GridPictures.known(map));
        // Equal scales show more than the cells that were asked for.
        Rectangle drawn = new Rectangle(cells);
        drawn.grow(reach, reach);
        Figure figure = costs(
                "With an error of " + Text.measured(error) + " m, " + outcome,
                map,
                route.grid(),
                drawn.intersection(new Rectangle(map.width(), map.height())));
        // Every frame has the same legend and ranges, so that nothing jumps.
        BARRED.forEach(shade -> figure.key(shade.name(), shade.colour()));
        Point low = map.centre(cells.x, cells.y);
        Point high = map.centre(cells.x + cells.width - 1, cells.y + cells.height - 1);
        return figure.size(780, 480)
                .window(low.x(), high.x(), low.y(), high.y())
                .pen(Palette.BLUE)
                .line("route", route.points());
    }

    /** Some cells of the map, under what a costmap of the same grid adds to them. */
    static Figure costs(String title, OccupancyMap map, CostGrid grid, Rectangle cells) {
        Rectangle whole = new Rectangle(grid.width(), grid.height());
        return GridPictures.paint(GridPictures.floor(title, map, cells), map, cells, BARRED, (i, j) -> {
            int cost = whole.contains(i, j) ? grid.cost(i, j) : CostGrid.FREE;
            if (map.occupancy(i, j) == OccupancyMap.OCCUPIED) {
                return 1;
            }
            return cost == CostGrid.LETHAL ? 2 : cost == CostGrid.INSCRIBED ? 0 : -1;
        });
    }

    private static Figure ends(Figure figure, PlannedRoute first, PlannedRoute last) {
        return figure.pen(Palette.INK)
                .dots("", List.of(first.start(), last.goal()))
                .label("start", first.start())
                .label("goal", last.goal());
    }

    private static Table table(List<Point> points) {
        return Table.create("Route", numbers("x (m)", points, Point::x), numbers("y (m)", points, Point::y));
    }
}
