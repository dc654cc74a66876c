package io.github.navlab.view;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.Point;
import io.github.navlab.maps.OccupancyMap;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntBinaryOperator;

/** Draws maps and costmaps as the background of a view from above. */
final class GridPictures {
    /** About the plot's width in pixels. A larger map is pooled, since plain scaling would drop its thin walls. */
    private static final int PIXELS = 560;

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

    private static final List<Shade> COSTS = List.of(
            new Shade("unknown", new Color(0xDDDDDD)),
            new Shade("inflated", new Color(0xDDF0FB)),
            new Shade("inscribed", Palette.SKY),
            new Shade("lethal", Palette.INK));

    private GridPictures() {}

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
        return paint(figure, map.origin(), map.resolution(), cells, shades, shadeOf);
    }

    /** Lays costs under whatever is drawn next. The legend is fixed, so that frames do not jump. */
    static Figure paint(Figure figure, CostGrid costs) {
        COSTS.stream().skip(1).forEach(shade -> figure.key(shade.name, shade.colour));
        Rectangle whole = new Rectangle(costs.width(), costs.height());
        return paint(figure, costs.origin(), costs.resolution(), whole, COSTS, (i, j) -> switch (whole.contains(i, j)
                ? costs.cost(i, j)
                : CostGrid.FREE) {
            case CostGrid.FREE -> -1;
            case CostGrid.UNKNOWN -> 0;
            case CostGrid.INSCRIBED -> 2;
            case CostGrid.LETHAL -> 3;
            default -> 1;
        });
    }

    private static Figure paint(
            Figure figure,
            Point origin,
            double resolution,
            Rectangle cells,
            List<Shade> shades,
            IntBinaryOperator shadeOf) {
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
        Point corner = origin.plus(new Point(cells.x, cells.y).times(resolution));
        double pixel = pool * resolution;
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
}
