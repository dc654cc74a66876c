package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapAnnotationsTest {
    private static final OccupancyMap FLOOR = OccupancyMap.free(new Point(-0.5, -0.5), new Point(4.5, 4.5), 0.05);

    @TempDir
    Path folder;

    @Test
    void theSampleBelongsToTheSampleMap() {
        MapAnnotations notes = MapAnnotations.read(Fixtures.data("warehouse_annotations.yaml"));
        assertThat(notes.mapFingerprint()).contains(SampleMaps.warehouse().fingerprint());
        assertThat(notes.place("pick")).isEqualTo(new Point(12, 5));
        assertThatThrownBy(() -> notes.place("Pick")).hasMessageContaining("Did you mean 'pick'?");
    }

    @Test
    void anyNameSurvivesWriting() {
        MapAnnotations notes = MapAnnotations.empty()
                .withMap(FLOOR)
                .withDock("bay: \"1\" #\\\n倉庫", new PlanarPose(0.1 + 0.2, -1e-7, 3))
                .withGoal("null", PlanarPose.ORIGIN)
                .withKeepOut("- 7", box(0, 0, 1, 1))
                .withSpeedZone("slow", box(1, 1, 2, 3), 0.3);
        MapAnnotations back = MapAnnotations.read(notes.write(folder.resolve("notes.yaml")));
        assertThat(back.places()).containsExactlyEntriesOf(notes.places());
        assertThat(back.zones().get(1).corners()).isEqualTo(box(1, 1, 2, 3));
        assertThat(back.toString()).isEqualTo(notes.toString());
        assertThat(MapAnnotations.read(MapAnnotations.empty().write(folder.resolve("none.yaml")))
                        .places())
                .isEmpty();
    }

    @Test
    void aMaskCoversExactlyTheCellsThatAZoneReachesInto() {
        assertThat(keepOut(box(1, 1, 2, 3))).isEqualTo(FLOOR.withBox(new Point(1, 1), new Point(2, 3), OCCUPIED));
        assertThat(keepOut(box(1.005, -9, 1.02, 9)).count(OCCUPIED)).isEqualTo(FLOOR.height());
        assertThat(keepOut(box(10, 10, 11, 11))).isEqualTo(FLOOR);
        OccupancyMap triangle = keepOut(List.of(new Point(0, 0), new Point(0, 1), new Point(1, 0)));
        assertThat(triangle.count(OCCUPIED)).isEqualTo(20 * 21 / 2);
    }

    @Test
    void theLowestSpeedLimitWinsAndNeverRoundsUpOrAway() {
        OccupancyMap mask = MapAnnotations.empty()
                .withSpeedZone("slow", box(0, 0, 2, 1), 0.29)
                .withSpeedZone("brisk", box(1, 0, 3, 1), 0.667)
                .withSpeedZone("crawl", box(0, 2, 1, 3), 0.001)
                .speedMask(FLOOR, 1);
        assertThat(List.of(new Point(1.5, 0.5), new Point(2.5, 0.5), new Point(0.5, 2.5), new Point(4, 4)))
                .extracting(mask::occupancyAt)
                .containsExactly(29, 66, 1, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "goals: {a: [1, 2]}|Add the line 'version: 1'",
                "{version: 2, lifts: []}|version 1 of the format",
                "{version: 1, Goals: {}}|Did you mean 'goals'?",
                "{version: 1, map: site.yaml}|no fingerprint",
                "{version: 1, goals: {a: [1]}}|[x, y] or [x, y, yaw]",
                "{version: 1, goals: {a: [1,5, 2,5]}}|decimal points",
                "{version: 1, goals: {a: [1, 2, 90]}}|radians",
                "{version: 1, docks: {a: [1, 2]}, goals: {a: [1, 2]}}|already a dock",
                "{version: 1, zones: {a: {kind: kep_out}}}|Did you mean 'keep_out'?",
                "{version: 1, zones: {a: {kind: SPEED, limit: 0}}}|above zero",
                "{version: 1, zones: {a: {kind: Keep-out, limit: 1}}}|no speed limit",
                "{version: 1, zones: {a: {kind: keep_out, polygon: [[0, 0], [1, 1], [1, 0], [0, 1]]}}}|in order round it"
            })
    void aMistakeIsNamedWithItsLine(String text, String message) {
        assertThatThrownBy(() -> MapAnnotations.read(Fixtures.write(folder, "notes.yaml", text)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("notes.yaml:1:", message);
    }

    private static OccupancyMap keepOut(List<Point> corners) {
        return MapAnnotations.empty().withKeepOut("zone", corners).keepOutMask(FLOOR);
    }

    private static List<Point> box(double left, double bottom, double right, double top) {
        return List.of(new Point(left, bottom), new Point(right, bottom), new Point(right, top), new Point(left, top));
    }
}
