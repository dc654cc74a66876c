package io.github.navlab.view;

import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.view.GridPictures.floor;
import static io.github.navlab.view.GridPictures.known;
import static io.github.navlab.view.GridPictures.paint;
import static io.github.navlab.view.Presentation.finding;
import static io.github.navlab.view.Tables.counts;
import static io.github.navlab.view.Tables.numbers;
import static io.github.navlab.view.Tables.texts;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.maps.FleetMaps;
import io.github.navlab.maps.MapAnnotations;
import io.github.navlab.maps.MapChange;
import io.github.navlab.maps.MapCleaning;
import io.github.navlab.maps.MapDifference;
import io.github.navlab.maps.MapZone;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.view.GridPictures.Shade;
import java.awt.geom.Path2D;
import java.util.List;
import java.util.Map;
import tech.tablesaw.api.Table;

final class MapViews {
    static final List<Presentation<?>> ALL = List.of(
            Presentation.of(OccupancyMap.class).chart("map", map -> floor(finding(map), map)),
            Presentation.of(MapAnnotations.class)
                    .chart("annotations", notes -> annotate(Figure.map(finding(notes)), notes)),
            Presentation.of(MapDifference.class)
                    .chart("changes", difference -> changes(finding(difference), difference))
                    .table(MapViews::table),
            Presentation.of(MapCleaning.class)
                    .chart("changes", cleaning -> changes(finding(cleaning), cleaning.difference()))
                    .table(cleaning -> table(cleaning.difference())),
            Presentation.of(FleetMaps.class).table(MapViews::table));

    private static final int MOST_LABELS = 40;
    private static final int MOST_BOXES = 200;

    private MapViews() {}

    static Figure annotate(Figure figure, MapAnnotations annotations) {
        for (MapZone zone : annotations.zones()) {
            Path2D shape = Shapes.polygon(zone.corners());
            figure.pen(Palette.wash(zone.isKeepOut() ? Palette.PURPLE : Palette.SKY))
                    .area(zone.isKeepOut() ? "keep-out zone" : "speed zone", shape)
                    .pen(zone.isKeepOut() ? Palette.PURPLE : Palette.SKY)
                    .outline("", shape, 1);
        }
        Map<String, ?> docks = annotations.docks();
        for (boolean dock : new boolean[] {true, false}) {
            List<Point> points = annotations.places().keySet().stream()
                    .filter(name -> docks.containsKey(name) == dock)
                    .map(annotations::place)
                    .toList();
            figure.marks(dock ? "dock" : "goal", dock ? Palette.GREEN : Palette.BLUE, points, 9);
        }
        if (annotations.places().size() <= MOST_LABELS) {
            annotations.places().forEach((name, pose) -> figure.label(name, pose.position()));
        }
        return figure;
    }

    private static Figure changes(String title, MapDifference difference) {
        OccupancyMap before = difference.before();
        OccupancyMap after = difference.after();
        List<Shade> shades = List.of(
                new Shade("otherwise changed", Palette.YELLOW),
                new Shade("no longer occupied", Palette.BLUE),
                new Shade("newly occupied", Palette.RED));
        Figure figure = paint(floor(title, after), after, known(after).union(known(before)), shades, (column, row) -> {
            int was = before.occupancy(column, row);
            int is = after.occupancy(column, row);
            return was == is ? -1 : is == OCCUPIED ? 2 : was == OCCUPIED ? 1 : 0;
        });
        // A single cell is about a pixel, so each patch also gets a box.
        double margin = known(after).width * after.resolution() / 150;
        Path2D boxes =
                Shapes.all(difference.changes().stream().limit(MOST_BOXES).map(change -> {
                    Point size = change.upperRight().minus(change.lowerLeft());
                    return Shapes.box(change.centre(), size.x() + 2 * margin, size.y() + 2 * margin);
                }));
        return figure.pen(Palette.ORANGE).outline("", boxes, 1);
    }

    private static Table table(MapDifference difference) {
        List<MapChange> changes = difference.changes();
        return Table.create(
                Text.count(changes.size(), "change"),
                numbers("x (m)", changes, change -> change.centre().x()),
                numbers("y (m)", changes, change -> change.centre().y()),
                counts("cells", changes, MapChange::cells),
                counts("newly occupied", changes, MapChange::addedCells),
                counts("no longer occupied", changes, MapChange::removedCells));
    }

    private static Table table(FleetMaps fleet) {
        List<Map.Entry<String, String>> robots = List.copyOf(fleet.held().entrySet());
        return Table.create(
                "Map versions",
                texts("robot", robots, Map.Entry::getKey),
                texts("version", robots, Map.Entry::getValue),
                texts("current", robots, robot -> robot.getValue().equals(fleet.current()) ? "yes" : "no"));
    }
}
