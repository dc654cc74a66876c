package io.github.navlab.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.XYSeries;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class DisplayTest {
    private static final String MARKUP = "<script>\"x\"</script>";

    @TempDir
    Path folder;

    private static Figure square(String name) {
        return Figure.map(name)
                .line(name, List.of(new Point(0, 0), new Point(30, 2)))
                .label(name, new Point(1, 1));
    }

    @Test
    void arraysAndListsShowTheirContent() {
        assertThat(Display.text(new double[][] {{0.1 + 0.2, 2}, {}})).isEqualTo("[[0.3, 2], []]");
        assertThat(Display.text(new int[1000])).endsWith("0, … 1000 in all]");
        assertThat(Display.bundle(List.of(1, 2))).containsOnlyKeys("text/plain");
        assertThat(Display.bundle(square("a"))).containsOnlyKeys("text/plain", "image/png");
        assertThat(Display.html(List.of(square("a"), square("b")))).contains("alt=\"a\"", "alt=\"b\"");
    }

    @Test
    void aColumnShowsItsValues() {
        assertThat(Display.text(DoubleColumn.create("error", 0.25, 1.5)))
                .containsSubsequence("2 rows", "error", "0.25", "1.5");
        assertThat(Display.bundle(StringColumn.create("robot", "a<b")).get("text/html"))
                .contains("robot", "a&lt;b");
    }

    @Test
    void namesStayTextInHtmlSvgAndCsv() throws IOException {
        Table table =
                Table.create(MARKUP, StringColumn.create(MARKUP, MARKUP, "=1+1"), DoubleColumn.create("x", -1.5, 2));
        for (Object value : List.of(
                table,
                square(MARKUP),
                Slider.of(MARKUP, new double[] {1}, v -> square(MARKUP)),
                MARKUP + "\n  " + MARKUP)) {
            assertThat(Display.html(value)).doesNotContain("<script").contains("&lt;script&gt;");
        }
        assertThat(Files.readString(Views.save(square(MARKUP), folder + "/a.svg")))
                .doesNotContain("<script")
                .contains("&lt;script");
        assertThat(Files.readString(Views.save(table, folder + "/a.csv")))
                .endsWith("\"<script>\"\"x\"\"</script>\",-1.5\n'=1+1,2.0\n");
    }

    @Test
    void aMapHasEqualScales() {
        Figure map = square("map");
        BitmapEncoder.getBufferedImage(map);
        assertThat(map.getScreenXFromChart(10) - map.getScreenXFromChart(0))
                .isCloseTo(map.getScreenYFromChart(0) - map.getScreenYFromChart(10), within(1.0));
    }

    @Test
    void aMillionPointsKeepTheirPeaks() {
        double[] xs = IntStream.range(0, 1_000_000).asDoubleStream().toArray();
        double[] ys = new double[xs.length];
        ys[123_457] = 7;
        ys[765_431] = -3;
        Figure figure = Figure.of("t", "x", "y").line("line", xs, ys).dots("dots", xs, ys);
        for (XYSeries series : figure.getSeriesMap().values()) {
            assertThat(series.getYData()).hasSizeLessThan(10_000).contains(7, -3);
        }
    }

    @Test
    void aReportPutsTheFindingFirstAndHoldsNoFolder() throws IOException {
        InputFiles.forget();
        Path input = InputFiles.existing(Fixtures.write(folder, "run one.tum", "abc"));
        String page = Files.readString(Report.of("Fine.\nRead " + input, square("chart"))
                .withInputs(input)
                .withCommand("navlab", "ape", input.toString(), "/tf:map.base", "--report=" + folder + "/r.html")
                .write(folder + "/r.html"));
        assertThat(page)
                .containsSubsequence(
                        "<h1>Fine.</h1>",
                        "<img",
                        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
                        "navlab ape &#39;run one.tum&#39; /tf:map.base --report=r.html")
                .doesNotContain(folder.toString(), "http");
    }

    @Test
    void whatCannotBeShownIsExplained() {
        assertThatThrownBy(() -> Views.plot(3)).hasMessageContaining("Integer has no chart");
        assertThatThrownBy(() -> Views.save(square("a"), folder + "/a.bmp")).hasMessageContaining(".png, .svg or .pdf");
        assertThat(folder).isEmptyDirectory();
    }
}
