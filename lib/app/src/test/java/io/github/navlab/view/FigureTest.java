package io.github.navlab.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.Loader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.knowm.xchart.BitmapEncoder;

class FigureTest {
    private static final double[] ENDS = {0, 1};

    @TempDir
    Path folder;

    private static Figure withLines(int count, String title) {
        Figure figure = Figure.of(title, "x (m)", "y (m)");
        for (int i = 0; i < count; i++) {
            figure.line("orb_slam3_stereo_inertial_with_loop_closure_run_" + i, ENDS, ENDS);
        }
        return figure;
    }

    private static double plotHeight(Figure figure) {
        BitmapEncoder.getBufferedImage(figure);
        return figure.getScreenYFromChart(0) - figure.getScreenYFromChart(1);
    }

    @Test
    void aLongAxisTitleStaysInsideThePictureAndIsKept() {
        String label = "the distance that the robot has travelled since the start of its tour (m)";
        Figure figure = Figure.of("", label, label).line("", ENDS, ENDS).size(336, 240);
        BufferedImage picture = BitmapEncoder.getBufferedImage(figure);
        assertThat(picture.getRGB(0, 0, 336, 1, null, 0, 336)).containsOnly(Color.WHITE.getRGB());
        assertThat(picture.getRGB(335, 0, 1, 240, null, 0, 1)).containsOnly(Color.WHITE.getRGB());
        assertThat(figure.getXAxisTitle()).isEqualTo(figure.getYAxisTitle()).isEqualTo(label);
    }

    @Test
    void aLegendOfLongOrManyNamesLeavesThePlotItsRoom() {
        for (int count : new int[] {2, 60}) {
            Figure figure = withLines(count, "Title").size(340, 300);
            assertThat(plotHeight(figure)).isGreaterThan(0.33 * 300);
            assertThat(figure.getScreenXFromChart(1) - figure.getScreenXFromChart(0))
                    .isGreaterThan(0.7 * 340);
        }
    }

    @Test
    void withoutATitleThePlotTakesItsRoom() {
        assertThat(plotHeight(withLines(1, ""))).isGreaterThan(plotHeight(withLines(1, "Title")) + 15);
    }

    @Test
    void aSizeInInchesHoldsInEveryFormat() throws IOException {
        Figure figure = withLines(1, "").sizeInInches(3.5, 2.5);
        BufferedImage png = ImageIO.read(Views.save(figure, folder + "/a.png").toFile());
        assertThat(new int[] {png.getWidth(), png.getHeight()}).containsExactly(1008, 720);
        assertThat(Files.readString(Views.save(figure, folder + "/a.svg"))).contains("width=\"336\" height=\"240\"");
        try (var pdf = Loader.loadPDF(Views.save(figure, folder + "/a.pdf").toFile())) {
            assertThat(pdf.getPage(0).getMediaBox().getWidth()).isEqualTo(3.5f * 72);
        }
        assertThatThrownBy(() -> figure.sizeInInches(Double.NaN, 2)).hasMessageContaining("width");
        assertThatThrownBy(() -> figure.size(0, 200)).hasMessageContaining("from 1 to");
    }

    @Test
    void aLongLineIsOneLightPathInSvg() {
        double[] xs = IntStream.range(0, 5000).asDoubleStream().toArray();
        double[] ys = IntStream.range(0, 5000).mapToDouble(Math::sin).toArray();
        assertThat(Svg.of(Figure.of("t", "x", "y").line("a", xs, ys), 780, 440)).hasSizeBetween(50_000, 120_000);
    }
}
