package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;

import io.github.navlab.geometry.Point;
import java.nio.file.Path;

/** Makes the maps of {@code data/}. Run it with that folder as its argument to write them again. */
public final class SampleMaps {
    private SampleMaps() {}

    public static OccupancyMap warehouse() {
        return OccupancyMap.of(500, 300, 0.05, new Point(-0.5, -0.5), (column, row) -> UNKNOWN)
                .withBox(new Point(-0.2, -0.2), new Point(24.2, 14.2), OCCUPIED)
                .withBox(new Point(0, 0), new Point(24, 14), FREE)
                .withBox(new Point(5, 3), new Point(19, 4.5), OCCUPIED)
                .withBox(new Point(5, 5.5), new Point(19, 7), OCCUPIED)
                .withBox(new Point(5, 9.5), new Point(19, 11), OCCUPIED);
    }

    public static void main(String[] folder) {
        warehouse().write(Path.of(folder[0], "warehouse_map.yaml"), MapMode.TRINARY, MapImageFormat.PNG);
    }
}
