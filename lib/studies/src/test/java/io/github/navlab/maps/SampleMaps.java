package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;

import io.github.navlab.geometry.Point;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

/** Makes the maps of {@code data/}. Run it with that folder as its argument to write them again. */
public final class SampleMaps {
    private static final List<List<Point>> PALLETS = List.of(
            List.of(new Point(20.7, 12), new Point(10, 7.3)),
            List.of(new Point(15, 8.4), new Point(0.4, 9)),
            List.of(new Point(6, 11.4), new Point(22.4, 3.5)));

    private SampleMaps() {}

    public static OccupancyMap warehouse() {
        return OccupancyMap.of(500, 300, 0.05, new Point(-0.5, -0.5), (column, row) -> UNKNOWN)
                .withBox(new Point(-0.2, -0.2), new Point(24.2, 14.2), OCCUPIED)
                .withBox(new Point(0, 0), new Point(24, 14), FREE)
                .withBox(new Point(5, 3), new Point(19, 4.5), OCCUPIED)
                .withBox(new Point(5, 5.5), new Point(19, 7), OCCUPIED)
                .withBox(new Point(5, 9.5), new Point(19, 11), OCCUPIED);
    }

    /**
     * The warehouse as a mapping run would draw it: with the pallets of that day, a trail left by someone who walked
     * past, and speckle. From the first survey on there is a new shelf by the north wall.
     */
    public static OccupancyMap survey(int number) {
        Random random = new Random(number);
        OccupancyMap map = warehouse().withBox(new Point(9, 13.4), new Point(13, 14), OCCUPIED);
        for (Point pallet : PALLETS.get(number - 1)) {
            map = map.withBox(pallet, pallet.plus(new Point(1.2, 0.8)), OCCUPIED);
        }
        for (int step = 0; step < 5; step++) {
            map = map.withDisc(new Point(3.5 * number + 0.6 * step, 0.7 + 0.15 * random.nextDouble()), 0.1, OCCUPIED);
        }
        OccupancyMap drawn = map;
        return drawn.withCells((column, row) -> drawn.occupancy(column, row) == FREE && random.nextInt(4000) == 0
                ? OCCUPIED
                : drawn.occupancy(column, row));
    }

    public static void main(String[] folder) {
        warehouse().write(Path.of(folder[0], "warehouse_map.yaml"), MapMode.TRINARY, MapImageFormat.PNG);
        for (int number = 1; number <= PALLETS.size(); number++) {
            survey(number)
                    .write(
                            Path.of(folder[0], "warehouse_survey_" + number + ".yaml"),
                            MapMode.TRINARY,
                            MapImageFormat.PNG);
        }
    }
}
