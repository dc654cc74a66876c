package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MapVersionsTest {
    private static final OccupancyMap FLOOR = OccupancyMap.free(new Point(0, 0), new Point(20, 10), 1);
    private static final OccupancyMap WALLED = box(FLOOR, 0, 0, 20, 1, OCCUPIED);

    @TempDir
    Path folder;

    @Test
    void speckleGoesAndWhatIsLargerOrAttachedStays() {
        OccupancyMap kept = box(box(WALLED, 10, 5, 12, 7, OCCUPIED), 3, 1, 4, 2, OCCUPIED);
        MapCleaning cleaning = MapCleaning.of(box(box(kept, 5, 5, 8, 6, OCCUPIED), 15, 5, 16, 6, UNKNOWN));
        assertThat(cleaning.map()).isEqualTo(kept);
        assertThat(cleaning.speckleCells()).isEqualTo(4);
        assertThat(MapCleaning.of(kept, List.of(), 4).map().count(OCCUPIED)).isEqualTo(21);
    }

    @Test
    void aDottedWallBesideUnknownSpaceStays() {
        OccupancyMap dotted = FLOOR.withCells((i, j) -> j < 3 ? UNKNOWN : j == 3 && i % 2 == 0 ? OCCUPIED : FREE);
        assertThat(MapCleaning.of(dotted).map()).isEqualTo(dotted);
    }

    @Test
    void surveysExposeAPalletButConfirmAPostAndAShiftedWall() {
        OccupancyMap site = box(box(FLOOR, 0, 1, 20, 2, OCCUPIED), 15, 5, 16, 6, OCCUPIED);
        OccupancyMap withPallet = box(site, 5, 5, 8, 8, OCCUPIED);
        MapCleaning cleaning = MapCleaning.of(withPallet, List.of(moved(site, new Point(0, -1))));
        assertThat(cleaning.map()).isEqualTo(site);
        assertThat(cleaning.transientCells()).isEqualTo(9);
        assertThat(MapCleaning.of(withPallet, List.of(withPallet, site)).map()).isEqualTo(withPallet);
        assertThat(MapCleaning.of(withPallet, List.of(box(site, 4, 4, 9, 9, UNKNOWN)))
                        .map())
                .isEqualTo(withPallet);
        assertThatThrownBy(() -> MapCleaning.of(site, List.of(moved(site, new Point(50, 0)))))
                .hasMessageContaining("outside the map");
    }

    @Test
    void theSurveysOfTheWarehouseLeaveOnlyItsNewShelf() {
        OccupancyMap cleaned = MapCleaning.of(SampleMaps.survey(1), List.of(SampleMaps.survey(2), SampleMaps.survey(3)))
                .map();
        MapChange largest =
                MapDifference.of(SampleMaps.warehouse(), cleaned).changes().get(0);
        assertThat(largest.centre().distanceTo(new Point(11, 13.7))).isLessThan(0.05);
        assertThat(cleaned.occupancyAt(new Point(21.5, 12.5))).isEqualTo(FREE);
    }

    @Test
    void cleaningARealMapOnlyFreesAndIsDoneInOnePass() {
        OccupancyMap depot = OccupancyMap.read(Fixtures.reference("costmap/data/maps/depot.yaml"));
        MapCleaning cleaning = MapCleaning.of(depot);
        assertThat(cleaning.difference().addedCells()).isZero();
        assertThat(cleaning.difference().changedCells()).isEqualTo(cleaning.speckleCells());
        assertThat(MapCleaning.of(cleaning.map()).speckleCells()).isZero();
    }

    @Test
    void aDifferenceListsItsPatchesLargestFirst() {
        OccupancyMap after = box(box(box(WALLED, 2, 0, 4, 1, FREE), 10, 4, 13, 6, OCCUPIED), 19, 9, 20, 10, UNKNOWN);
        MapDifference difference = MapDifference.of(WALLED, after);
        assertThat(difference.changes()).extracting(MapChange::cells).containsExactly(6, 2, 1);
        assertThat(difference.changes().get(0).lowerLeft()).isEqualTo(new Point(10, 4));
        assertThat(difference.changes().get(0).upperRight()).isEqualTo(new Point(13, 6));
        assertThat(List.of(difference.addedCells(), difference.removedCells())).containsExactly(6, 2);
        assertThat(difference.toString()).startsWith("The maps differ in 9 cells, at 3 places.");
        assertThat(MapDifference.of(after, after).toString()).contains("same version");
    }

    @Test
    void mapsAreComparedByPlaceWhateverTheirGrids() {
        OccupancyMap padded =
                OccupancyMap.of(50, 30, 0.5, new Point(-2, -3), (i, j) -> WALLED.occupancy(i / 2 - 2, j / 2 - 3));
        assertThat(MapDifference.of(WALLED, padded).changedCells()).isZero();
        assertThat(MapDifference.of(padded, WALLED).sameVersion()).isFalse();
        MapDifference moved = MapDifference.of(WALLED, moved(WALLED, new Point(0, 1)));
        assertThat(List.of(moved.addedCells(), moved.removedCells(), moved.changedCells()))
                .containsExactly(20, 20, 60);
        assertThat(moved.toString()).contains("same cells");
        assertThatThrownBy(() -> MapDifference.of(WALLED, moved(WALLED, new Point(20, 0))))
                .hasMessageContaining("no place in common");
    }

    @Test
    void aDifferenceReversedSwapsAddedAndRemoved() {
        Random random = new Random(1);
        for (int trial = 0; trial < 50; trial++) {
            OccupancyMap one = FLOOR.withCells((i, j) -> 100 * random.nextInt(2));
            OccupancyMap other = moved(
                    FLOOR.withCells((i, j) -> 100 * random.nextInt(2)),
                    new Point(random.nextInt(-5, 5), random.nextInt(-5, 5)));
            MapDifference forth = MapDifference.of(one, other);
            assertThat(forth.addedCells())
                    .isEqualTo(MapDifference.of(other, one).removedCells());
            assertThat(forth.addedCells() - forth.removedCells())
                    .isEqualTo(other.count(OCCUPIED) - one.count(OCCUPIED));
        }
    }

    @Test
    void aRosterNamesTheRobotsOnAnotherVersion() {
        WALLED.write(folder.resolve("a/map.yaml"), MapMode.RAW, MapImageFormat.PNG);
        FLOOR.write(folder.resolve("b/map.yaml"));
        Path roster = Fixtures.write(
                folder,
                "roster.yaml",
                "version: 1\nrobots:\n  d: 1234e56789012345\n  a: a/map.yaml\n  b: b/map.yaml\n  c: "
                        + WALLED.fingerprint().toUpperCase(Locale.ROOT));
        assertThat(FleetMaps.read(WALLED, roster).onAnotherVersion()).containsExactly("b", "d");
        Path typo = Fixtures.write(folder, "typo.yaml", "version: 1\nrobots:\n  a: 1234\n");
        assertThatThrownBy(() -> FleetMaps.read(WALLED, typo)).hasMessageContaining("typo.yaml:3: '1234' is neither");
        assertThatThrownBy(() -> FleetMaps.of(WALLED, Map.of())).hasMessageContaining("no robots");
        assertThatThrownBy(() -> FleetMaps.of(WALLED, Map.of("a", "v2"))).hasMessageContaining("no fingerprint");
    }

    private static OccupancyMap box(OccupancyMap map, int left, int bottom, int right, int top, int occupancy) {
        return map.withBox(new Point(left, bottom), new Point(right, top), occupancy);
    }

    private static OccupancyMap moved(OccupancyMap map, Point origin) {
        return OccupancyMap.of(map.width(), map.height(), map.resolution(), origin, map::occupancy);
    }
}
