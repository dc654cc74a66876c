package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MapFilesTest {
    private static final String YAML =
            "image: m.img\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n";
    private static final String GREYS = "P2 6 1 255 0 50 128 205 254 255";

    @TempDir
    Path folder;

    /** The counts come from a separate reading of the same files with NumPy. */
    @ParameterizedTest
    @CsvSource({
        "depot, 604, 307, 179481, 5947, 0",
        "depot_keepout, 604, 307, 154215, 31213, 0",
        "depot_speed, 604, 307, 123746, 3735, 0",
        "keepout_mask, 384, 384, 8690, 171, 138595",
        "speed_mask, 384, 384, 8690, 0, 0",
        "tb3_sandbox, 384, 384, 7903, 870, 138683"
    })
    void realMapsLoadAndSurviveWriting(String name, int width, int height, int free, int occupied, int unknown) {
        OccupancyMap map = OccupancyMap.read(Fixtures.reference("costmap/data/maps/" + name + ".yaml"));
        assertThat(new int[] {map.width(), map.height(), map.count(FREE), map.count(OCCUPIED), map.count(UNKNOWN)})
                .containsExactly(width, height, free, occupied, unknown);
        assertThat(OccupancyMap.read(map.write(folder.resolve("copy.yaml")))).isEqualTo(map);
    }

    @ParameterizedTest
    @CsvSource({
        "trinary, 0, 100 100 -1 -1 0 0",
        "Trinary, true, 0 -1 -1 100 100 100",
        "scale, 0, 100 100 67 0 0 0",
        "raw, 0, 0 50 -1 -1 -1 -1",
        "raw, 1, 0 50 -1 -1 -1 -1"
    })
    void greysFollowTheMode(String mode, String negate, String expected) throws IOException {
        OccupancyMap map = read(YAML.replace("negate: 0", "negate: " + negate + "\nmode: " + mode), GREYS);
        assertThat(firstRow(map)).isEqualTo(expected);
    }

    @Test
    void theImagesLastRowIsRowZero() throws IOException {
        OccupancyMap map = read(YAML, "P5\n# made by hand\n2 2\n255\n\0\u00fe\u00fe\u00cd");
        assertThat(map.occupancyAt(new Point(-0.9, 2.9))).isEqualTo(OCCUPIED);
        assertThat(firstRow(map)).isEqualTo("0 -1");
        assertThat(map.centre(1, 0)).isEqualTo(new Point(-0.25, 2.25));
        assertThat(map.contains(new Point(-1.01, 2.1))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "P2\r\n# one\r\n3 1 # two\r\n15\r\n0 8 15\r\n",
                "P5 3 1 65535\n\0\0\u0080\0\u00ff\u00ff",
                "P5 3 1 255 \n\u0080\u00ff",
                "P6 3 1 255\n\0\0\0\u0080\u0080\u0080\u00ff\u00ff\u00ff"
            })
    void everySpellingOfAPgmReadsAlike(String image) throws IOException {
        assertThat(firstRow(read(YAML, image))).isEqualTo("100 -1 0");
    }

    @ParameterizedTest
    @ValueSource(ints = {BufferedImage.TYPE_BYTE_GRAY, BufferedImage.TYPE_USHORT_GRAY, BufferedImage.TYPE_3BYTE_BGR})
    void pngGreysAreReadWithoutGamma(int type) throws IOException {
        BufferedImage image = new BufferedImage(3, 1, type);
        int scale = type == BufferedImage.TYPE_USHORT_GRAY ? 257 : 1;
        for (int band = 0; band < image.getRaster().getNumBands(); band++) {
            image.getRaster().setSamples(0, 0, 3, 1, band, new int[] {80 * scale, 205 * scale, 254 * scale});
        }
        assertThat(firstRow(read(image))).isEqualTo("100 -1 0");
    }

    @Test
    void whatIsNotOpaqueIsUnknown() throws IOException {
        BufferedImage alpha = new BufferedImage(3, 1, BufferedImage.TYPE_INT_ARGB);
        alpha.setRGB(0, 0, 3, 1, new int[] {0xFF000000, 0xFE000000, 0xFFFFFFFF}, 0, 3);
        assertThat(firstRow(read(alpha))).isEqualTo("100 -1 0");
        byte[] greys = {-1, 0, 0};
        BufferedImage palette = new BufferedImage(
                3, 1, BufferedImage.TYPE_BYTE_INDEXED, new IndexColorModel(8, 3, greys, greys, greys, 2));
        palette.getRaster().setSamples(0, 0, 3, 1, 0, new int[] {1, 2, 0});
        assertThat(firstRow(read(palette))).isEqualTo("100 -1 0");
    }

    @ParameterizedTest
    @CsvSource({"TRINARY, PGM", "TRINARY, PNG", "SCALE, PGM", "SCALE, PNG", "RAW, PGM", "RAW, PNG"})
    void everyModeAndFormatKeepsTheFingerprint(MapMode mode, MapImageFormat format) {
        Random random = new Random(1);
        int least = mode == MapMode.SCALE && format == MapImageFormat.PGM ? FREE : UNKNOWN;
        OccupancyMap map = OccupancyMap.of(
                61,
                37,
                0.03,
                new Point(-1e-4, 5_412_345.678),
                (i, j) -> mode == MapMode.TRINARY
                        ? new int[] {-1, 0, 100}[random.nextInt(3)]
                        : random.nextInt(least, 101));
        OccupancyMap back = OccupancyMap.read(map.write(folder.resolve("a \"map\": #1.yaml"), mode, format));
        assertThat(back).isEqualTo(map);
        assertThat(back.fingerprint()).isEqualTo(map.fingerprint());
        assertThat(back.warnings()).isEmpty();
    }

    @Test
    void aWriteThatWouldLoseCellsOrAnInputLeavesNothing() throws IOException {
        OccupancyMap map = read(YAML.replace("negate", "mode: raw\nnegate"), GREYS);
        Path out = folder.resolve("out.yaml");
        assertThatThrownBy(() -> map.write(out, MapMode.TRINARY, MapImageFormat.PNG))
                .hasMessageContaining("Use scale or raw");
        assertThatThrownBy(() -> map.write(out, MapMode.SCALE, MapImageFormat.PGM))
                .hasMessageContaining("Use PNG");
        assertThatThrownBy(() -> map.write(folder.resolve("out.pgm"))).hasMessageContaining(".yaml");
        assertThatThrownBy(() -> map.write(folder.resolve("m.yaml"))).hasMessageContaining("this is an input");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("m.yaml", "m.img");
    }

    @Test
    void theFingerprintFollowsEveryPartOfTheContent() throws IOException {
        String version = read(YAML, GREYS).fingerprint();
        assertThat(read(
                                "# saved again\r\n"
                                        + YAML.replace("0.5", "0.500000001").replace(", 0]", ", -0.0]"),
                                GREYS.replace("254", "250"))
                        .fingerprint())
                .isEqualTo(version);
        assertThat(Arrays.asList(
                        version,
                        read(YAML.replace("0.5", "0.25"), GREYS).fingerprint(),
                        read(YAML.replace("-1,", "-1.001,"), GREYS).fingerprint(),
                        read(YAML.replace(" 2,", " 2.001,"), GREYS).fingerprint(),
                        read(YAML.replace(", 0]", ", 0.1]"), GREYS).fingerprint(),
                        read(YAML, GREYS.replace("6 1", "1 6")).fingerprint(),
                        read(YAML, GREYS.replace("254", "0")).fingerprint()))
                .doesNotHaveDuplicates();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "0.196|0.25|m.yaml:6: grey 205",
                "0.196|0.7|swapped",
                ", 0]|, 1.57]|yaw of 1.57 rad is ignored",
                "negate: 0|'negate: 0\nMode: raw'|'Mode'' is ignored'"
            })
    void whatIsLegalButOddIsAWarning(String from, String to, String warning) throws IOException {
        assertThat(read(YAML.replace(from, to), GREYS).warnings())
                .singleElement()
                .asString()
                .contains(warning);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "m.img|gone.pgm|m.yaml:1: the map's image is missing",
                "m.img|''|is empty",
                "0.5|0|m.yaml:2:",
                "0.5|0,5|m.yaml:2:",
                "-1, 2, 0|-1, 2|[x, y, yaw]",
                "-1, 2, 0|-1,5, 2,5, 0|decimal points",
                "0.65|65|from 0 to 1",
                "negate: 0|'negate: 0\nmode: trinery'|Did you mean",
                "free_thresh|free_tresh|free_tresh"
            })
    void aBadYamlIsNamedWithItsLine(String from, String to, String message) {
        assertThatThrownBy(() -> read(YAML.replace(from, to), GREYS))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void anImageNamedByAnotherMachinesPathIsFoundBeside() {
        Fixtures.write(folder, "Floor.pgm", GREYS);
        assertThatThrownBy(() -> read(YAML.replace("m.img", "/home/robot/maps/floor.pgm"), GREYS))
                .hasMessageContaining("Write 'Floor.pgm', which is beside this file");
    }

    @ParameterizedTest
    @CsvSource({
        "'', is empty",
        "version https://git-lfs, not a PGM or PNG",
        "P5 3, ends in its header",
        "P5 3 1 255 ab, ends before its 3 by 1 pixels",
        "P5 12000 12000 255 ab, ends before",
        "P5 100000 100000 255 ab, limit",
        "P5 0 1 255 ab, 0 by 1",
        "P2 2 1 9 1 10, grey 10",
        "P2 2 1 9 1 x, whole number",
        "'P5\r\n2 1\r\n255\r\nab', line ends"
    })
    void aBadImageIsRefused(String image, String message) {
        assertThatThrownBy(() -> read(YAML, image))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aPngCutAnywhereIsRefused() throws IOException {
        String png = Files.readString(Fixtures.data("warehouse_map.png"), ISO_8859_1);
        for (int length : new int[] {4, 10, 30, 50, png.length() / 2}) {
            assertThatThrownBy(() -> read(YAML, png.substring(0, length))).isInstanceOf(InputException.class);
        }
    }

    @Test
    void theCommittedMapsMatchTheirGenerator() {
        assertThat(OccupancyMap.read(Fixtures.data("warehouse_map.yaml"))).isEqualTo(SampleMaps.warehouse());
        for (int number = 1; number <= 3; number++) {
            assertThat(OccupancyMap.read(Fixtures.data("warehouse_survey_" + number + ".yaml")))
                    .isEqualTo(SampleMaps.survey(number));
        }
    }

    private OccupancyMap read(String yaml, String image) throws IOException {
        Files.writeString(folder.resolve("m.img"), image, ISO_8859_1);
        return OccupancyMap.read(Fixtures.write(folder, "m.yaml", yaml));
    }

    private OccupancyMap read(BufferedImage image) throws IOException {
        ImageIO.write(image, "png", folder.resolve("m.img").toFile());
        return OccupancyMap.read(Fixtures.write(folder, "m.yaml", YAML));
    }

    private static String firstRow(OccupancyMap map) {
        return String.join(
                " ",
                IntStream.range(0, map.width())
                        .mapToObj(i -> "" + map.occupancy(i, 0))
                        .toList());
    }
}
