package io.github.navlab.maps;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.nav2.Nav2Release;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MapReleasesTest {
    @TempDir
    Path folder;

    /** Raw mode ignores alpha, which outdates the reference's "non-opaque pixels give -1" for that mode. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            raw_alpha    | 100 | 100 | 100 |
            rgba_unknown |  -1 |   0 |  -1 | Humble would read 16 cells differently: trinary mode averages
            green        | 100 | 100 |  -1 | Jazzy, Kilted and Lyrical would read 16 cells differently: colour
            yellow       |  -1 |  -1 |   0 | Jazzy, Kilted and Lyrical would read 16 cells differently: colour
            """)
    void eachReleaseReadsAPixelInItsOwnWay(String name, int usual, int humble, int later, String warning) {
        Path file = Fixtures.hardCase("nav2/against-source/" + name + ".yaml");
        OccupancyMap map = OccupancyMap.read(file);
        assertThat(map.count(usual)).isEqualTo(16);
        assertThat(map.warnings()).hasSize(warning == null ? 0 : 1).allMatch(text -> text.contains(warning));
        for (Nav2Release release : Nav2Release.values()) {
            OccupancyMap read = OccupancyMap.read(file, release);
            assertThat(read.count(release == Nav2Release.HUMBLE ? humble : later))
                    .isEqualTo(16);
            assertThat(read.warnings()).noneMatch(text -> text.contains("would read"));
        }
    }

    /** The greys are those of GraphicsMagick 1.3.46: gm convert -type Grayscale. */
    @ParameterizedTest
    @CsvSource({"255, 0, 0, 76", "0, 0, 255, 29", "40, 40, 40, 40"})
    void fromJazzyColourBecomesItsLuma(int red, int green, int blue, int grey) throws IOException {
        Path file = map("P3 1 1 255 " + red + " " + green + " " + blue, "mode: raw", "0");
        assertThat(OccupancyMap.read(file, Nav2Release.JAZZY).occupancy(0, 0)).isEqualTo(grey);
    }

    @Test
    void humbleComparesWithAThresholdStrictly() throws IOException {
        Path file = map("P2 2 1 4 3 1", "", "0");
        assertThat(OccupancyMap.read(file, Nav2Release.HUMBLE).count(OccupancyMap.UNKNOWN))
                .isEqualTo(2);
        assertThat(OccupancyMap.read(file).count(OccupancyMap.UNKNOWN)).isZero();
        assertThat(OccupancyMap.read(file).warnings())
                .singleElement()
                .asString()
                .contains("Humble", "threshold");
    }

    @Test
    void bytesAfterTheLastPixelAreNamed() throws IOException {
        for (String image : new String[] {"P5 2 1 255\n\0\0\0\0", "P2 2 1 255 0 0 0 0\n"}) {
            assertThat(OccupancyMap.read(map(image, "", "0")).warnings())
                    .singleElement()
                    .asString()
                    .contains("bytes more than its 2 by 1 pixels");
        }
        for (String image : new String[] {"P5 2 1 255\n\0\0\n", "P2 2 1 255 0 0\n# end\n\n"}) {
            assertThat(OccupancyMap.read(map(image, "", "0")).warnings()).isEmpty();
        }
    }

    @Test
    void aYawThatIsNoNumberIsToldToBeZero() {
        assertThatThrownBy(() -> OccupancyMap.read(map("P2 1 1 255 0", "", ".nan")))
                .hasMessageContaining("Write 0 there");
        Path file = Fixtures.hardCase("nav2/nan-yaw-advice/room_nan.yaml");
        assertThatThrownBy(() -> OccupancyMap.read(file)).hasMessageContainingAll(":3: the yaw", "Write 0 there");
    }

    private Path map(String image, String mode, String yaw) throws IOException {
        Files.writeString(folder.resolve("m.pgm"), image, ISO_8859_1);
        return Fixtures.write(
                folder,
                "m.yaml",
                "image: m.pgm\nresolution: 1\norigin: [0, 0, " + yaw
                        + "]\nnegate: 0\nfree_thresh: 0.25\noccupied_thresh: 0.75\n" + mode);
    }
}
