package io.github.navlab.view;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;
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
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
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

    /** About the plot's width in pixels. A larger map is pooled, since plain scaling would drop its thin walls. */
    private static final int PIXELS = 560;

    private static final int MOST_LABELS = 40;
    private static final int MOST_BOXES = 200;
    static final Color WALL = new Color(0x555555);

    /** A class of cells and its colour. Where classes share a pixel, the later one shows. */
    record Shade(String name, Color colour) {}

    private static final List<Shade> OCCUPANCIES = List.of(
            new Shade("unknown", new Color(0xDDDDDD)),
            new Shade("", Color.WHITE),
            new Shade("1 to 24", Palette.RAMP.get(4)),
            new Shade("25 to 49", Palette.RAMP.get(3)),
            new Shade("50 to 74", Palette.RAMP.get(2)),
            new Shade("75 to 99", Palette.RAMP.get(1)),
            new Shade("occupied", WALL));

    private MapViews() {}

    static String finding(Object result) {
        return result.toString().lines().findFirst().orElse("").replaceFirst("\\.$", "");
    }

    /** A view from above with the map as its background, cropped to what is known. */
    static Figure floor(String title, OccupancyMap map) {
        return floor(title, map, known(map));
    }

    /** The same for some of its columns and rows, in a picture of about their shape. */
    static Figure floor(String title, OccupancyMap map, Rectangle cells) {
        int height = 90 + (int) Math.max(240, Math.min(520, 620.0 * cells.height / cells.width));
        return paint(Figure.map(title).size(900, height), map, cells, OCCUPANCIES, (column, row) -> {
            int occupancy = map.occupancy(column, row);
            return occupancy <= FREE ? occupancy + 1 : 2 + occupancy / 25;
        });
    }

    /** Colours cells of a map by their index in {@code shades}; a negative index leaves a cell as it is. */
    static Figure paint(
            Figure figure, OccupancyMap map, Rectangle cells, List<Shade> shades, IntBinaryOperator shadeOf) {
        int pool = (Math.max(cells.width, cells.height * 5 / 4) + PIXELS - 1) / PIXELS;
        BufferedImage image = new BufferedImage(
                (cells.width + pool - 1) / pool, (cells.height + pool - 1) / pool, BufferedImage.TYPE_INT_ARGB);
        BitSet used = new BitSet();
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth(); x++) {
                int shade = -1;
                for (int k = 0; k < pool * pool; k++) {
                    shade = Math.max(
                            shade, shadeOf.applyAsInt(cells.x + x * pool + k % pool, cells.y + y * pool + k / pool));
                }
                if (shade >= 0) {
                    used.set(shade);
                    image.setRGB(
                            x,
                            image.getHeight() - 1 - y,
                            shades.get(shade).colour.getRGB());
                }
            }
        }
        used.stream().mapToObj(shades::get).forEach(shade -> figure.key(shade.name, shade.colour));
        Point corner = map.origin().plus(new Point(cells.x, cells.y).times(map.resolution()));
        double pixel = pool * map.resolution();
        return figure.raster(
                image,
                new Rectangle2D.Double(corner.x(), corner.y(), image.getWidth() * pixel, image.getHeight() * pixel));
    }

    /** The columns and rows that hold known cells, with a margin. */
    static Rectangle known(OccupancyMap map) {
        Rectangle whole = new Rectangle(map.width(), map.height());
        Rectangle known = new Rectangle(-1, -1);
        for (int row = 0; row < map.height(); row++) {
            for (int column = 0; column < map.width(); column++) {
                if (map.occupancy(column, row) != UNKNOWN) {
                    known.add(column, row);
                }
            }
        }
        known.grow(10, 10);
        return map.count(UNKNOWN) == map.width() * map.height() ? whole : known.intersection(whole);
    }

    static Figure annotate(Figure figure, MapAnnotations annotations) {
        for (MapZone zone : annotations.zones()) {
            Path2D shape = outline(zone.corners());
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
            if (!points.isEmpty()) {
                figure.pen(dock ? Palette.GREEN : Palette.BLUE).dots(dock ? "dock" : "goal", points);
            }
        }
        if (annotations.places().size() <= MOST_LABELS) {
            annotations.places().forEach((name, pose) -> figure.label(name, pose.position()));
        }
        return figure;
    }

    static Path2D outline(List<Point> corners) {
        Path2D shape = new Path2D.Double();
        shape.moveTo(corners.get(0).x(), corners.get(0).y());
        corners.forEach(corner -> shape.lineTo(corner.x(), corner.y()));
        shape.closePath();
        return shape;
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
        Path2D boxes = new Path2D.Double();
        difference.changes().stream().limit(MOST_BOXES).forEach(change -> {
            Point size = change.upperRight().minus(change.lowerLeft());
            boxes.append(
                    new Rectangle2D.Double(
                            change.lowerLeft().x() - margin,
                            change.lowerLeft().y() - margin,
                            size.x() + 2 * margin,
                            size.y() + 2 * margin),
                    false);
        });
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
