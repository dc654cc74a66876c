package io.github.navlab.cli;

import static io.github.navlab.cli.Run.navlab;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.maps.MapAnnotations;
import io.github.navlab.maps.OccupancyMap;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapCommandTest {
    @TempDir
    Path folder;

    @Test
    void infoCountsCellsAndKeepsItsFingerprintThroughConversion() {
        JsonNode info = map("info @map --json").json();
        assertThat(Stream.of("width", "height", "free", "occupied", "unknown")
                        .map(key -> info.get(key).asInt()))
                .containsExactly(500, 300, 480 * 280 - 3 * 280 * 30, 488 * 288 - 109_200, 150_000 - 488 * 288);
        assertThat(map("convert @map --mode scale --format png --out /copy.yaml")
                        .exit())
                .isZero();
        assertThat(map("info /copy.yaml --json").json()).isEqualTo(info);
        assertThat(map("diff @map /copy.yaml --exit-code").exit()).isZero();
    }

    @Test
    void cleaningThenDiffingFindsTheNewShelf() {
        assertThat(map("clean @survey_1 @survey_2 @survey_3 --out /clean.yaml --json")
                        .json()
                        .get("transients")
                        .asInt())
                .isGreaterThan(2 * 24 * 16);
        Run diff = map("diff @map /clean.yaml --json");
        assertThat(diff.exit()).isZero();
        assertThat(diff.json().at("/changes/0/added").asInt()).isEqualTo(80 * 12);
        assertThat(map("diff @map /clean.yaml --exit-code").exit()).isEqualTo(1);
    }

    @Test
    void annotationsBecomeMasks() {
        assertThat(
                        map("annotate @map @annotations --goal bay=1,13 --keep-out spill=1,6,2,7 --speed-zone door=0.1:0,0,1,0,1,1 --out /n.yaml")
                                .exit())
                .isZero();
        assertThat(MapAnnotations.read(folder.resolve("n.yaml")).places()).hasSize(6);
        assertThat(map("masks @map /n.yaml --keep-out /k.yaml --speed /s.yaml --top-speed 0.5")
                        .exit())
                .isZero();
        assertThat(OccupancyMap.read(folder.resolve("k.yaml")).count(100)).isEqualTo(30 * 60 + 20 * 20);
        assertThat(OccupancyMap.read(folder.resolve("s.yaml")).occupancyAt(new Point(0.9, 0.1)))
                .isEqualTo(20);
    }

    @Test
    void checksFailWithExitCodeOne() {
        assertThat(map("check @map @annotations --params @params").exit()).isZero();
        Run outside = map("check @map @annotations --radius 0.3 --goal far=-40,2");
        assertThat(outside.exit()).isEqualTo(1);
        assertThat(outside.out()).startsWith("'far' is outside the map.");
        assertThat(map("check @map @annotations --radius 0.55 --json")
                        .json()
                        .at("/places/pick")
                        .asText())
                .isEqualTo("too_close");
        Run fleet = map("fleet @map @roster --json");
        assertThat(fleet.exit()).isEqualTo(1);
        assertThat(fleet.json().get("onAnotherVersion")).hasToString("[\"robot_3\"]");
    }

    @Test
    void aRouteNamesItsErrorAndPlace() {
        Run run = map("route @map @annotations --params @params --from dock --to pick --must-bear 0.4 --json");
        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.json().get("closesAt").asDouble()).isCloseTo(0.4, within(1e-9));
        assertThat(run.json().at("/place/0").asDouble()).isCloseTo(5, within(0.2));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "info @map",
                "diff @map @survey_1",
                "clean @survey_1 --out /clean.yaml",
                "annotate @map @annotations --out /notes.yaml",
                "check @map @annotations --radius 0.55",
                "route @map --params @params --from 2.5,5 --via 12,5 --to 21.5,5",
                "agreement @map --at 2.5,1.5 --alarm 0.9 --tolerance 0.04"
            })
    void everyResultMakesAReportWithAChart(String words) {
        assertThat(map(words + " --report /report.html").err()).isEmpty();
        assertThat(folder.resolve("report.html")).content().containsPattern("<img|<svg");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "info /lost.yaml|lost.yaml:1: the map's image is missing",
                "info @params|has no 'image'",
                "check @map --radius 0.3|no dock or goal",
                "check @map @annotations|--params FILE or --radius",
                "check @map --radius 0.3 --goal 1,5,2,5|--goal takes X,Y",
                "route @map --params @params --from 2,2 --to 30,2|The goal (30, 2) is outside the map",
                "route @map @annotations --params @params --from dock --to Pick|Did you mean 'pick'?",
                "annotate @map --goal a=99,1 --out /n.yaml|outside the map",
                "annotate @map --speed-zone a=0,0,1,1 --out /n.yaml|LIMIT:",
                "masks @map @annotations --speed /s.yaml|--top-speed",
                "clean @map --out @map|this is an input"
            })
    void badInputGetsOneMessage(String words, String message) {
        Fixtures.write(folder, "lost.yaml", "image: lost.pgm\n");
        Run run = map(words);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(1).contains(message);
        assertThat(folder.toFile().list()).containsExactly("lost.yaml");
    }

    /** A word that starts with @ names a sample of the warehouse, and one with / a file of the temporary folder. */
    private Run map(String words) {
        return navlab(Arrays.stream(("map " + words).split(" "))
                .map(word -> word.startsWith("@")
                        ? Fixtures.data("warehouse_" + word.substring(1) + ".yaml")
                        : word.startsWith("/") ? folder + word : word)
                .toArray());
    }

    @Test
    void theReleaseDecidesHowColourIsRead() {
        Fixtures.write(folder, "g.ppm", "P3 1 1 255 0 255 0");
        Fixtures.write(
                folder,
                "g.yaml",
                "{image: g.ppm, resolution: 1, origin: [0, 0, 0], negate: 0, free_thresh: 0.2, occupied_thresh: 0.65}");
        assertThat(map("info /g.yaml").err()).contains("Jazzy, Kilted and Lyrical", "with --release.");
        Run jazzy = map("info /g.yaml --release jazzy --json");
        assertThat(jazzy.json().get("unknown").asInt()).isEqualTo(1);
        assertThat(jazzy.err()).isEmpty();
    }

    @Test
    void twoMasksCannotShareAnImage() {
        Run run = map("masks @map @annotations --keep-out /k.yaml --speed /./k.yml --top-speed 0.5");
        assertThat(run.err()).contains("k.pgm: two outputs have this name");
        assertThat(map("masks @map @annotations --keep-out /k.yaml --speed /k.yaml --top-speed 0.5")
                        .err())
                .contains("two outputs have this name");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aScanIsNotSimulatedFromUnknownSpace() {
        assertThat(map("agreement @map --at 12,14.4").err()).contains("(12, 14.4) is on an unknown cell");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "convert @map --out /copy.yaml --report /copy.yaml",
                "convert @map --out /copy.yaml --report /copy.pgm",
                "convert @map --out /copy.yaml --report /plain/page.html",
                "convert @map --out /copy.yaml --report @map"
            })
    void aCommandThatFailsLeavesNoneOfItsOutputs(String command) {
        Fixtures.write(folder, "plain", "");
        Run run = map(command);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).containsAnyOf("two outputs have this name", "its folder is a file", "this is an input");
        assertThat(folder.toFile().list()).containsExactly("plain");
    }
}
