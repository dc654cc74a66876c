package io.github.navlab.view;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.XYStyler;

/**
 * Paints what XChart cannot: a wrapped title and legend, equal scales, and shapes and images under the series. XChart tells where
 * its axes lie only after painting, so a chart is first painted off screen.
 */
final class Canvas {
    static final BasicStroke DASHED =
            new BasicStroke(1.6f, BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND, 1, new float[] {6, 4}, 0);

    private static final Font TEXT = Lettering.TEXT;
    private static final Color CLEAR = new Color(0, true);
    /** The share of the plot area that the axis ranges fill. */
    private static final double CONTENT = 0.94;

    /** About the pixels that each axis takes from the side along which the other's title is centred. */
    private static final int X_AXIS = 40;

    private static final int Y_AXIS = 60;
    private static final int SMALLEST_FONT = 9;
    private static final int FEW_POINTS = 5;

    enum Scales {
        FREE,
        EQUAL
    }

    /** XChart's own painting. */
    interface Painter {
        void paint(Graphics2D g, int width, int height);
    }

    private final XYChart chart;
    private final XYStyler style;
    final Scales scales;
    private final List<BiConsumer<Graphics2D, AffineTransform>> below = new ArrayList<>();
    private final List<BiConsumer<Graphics2D, AffineTransform>> above = new ArrayList<>();
    private final DoubleSummaryStatistics xs = new DoubleSummaryStatistics();
    private final DoubleSummaryStatistics ys = new DoubleSummaryStatistics();

    Canvas(XYChart chart, Scales scales) {
        this.chart = chart;
        this.scales = scales;
        style = chart.getStyler();
        style.setChartBackgroundColor(CLEAR).setPlotBackgroundColor(CLEAR).setPlotBorderColor(Palette.GREY);
        style.setChartTitleVisible(false).setChartFontColor(Palette.INK).setPlotContentSize(CONTENT);
        style.setLegendFont(TEXT)
                .setLegendBorderColor(CLEAR)
                .setLegendBackgroundColor(CLEAR)
                .setLegendPadding(4);
        style.setSeriesColors(Palette.CATEGORIES.toArray(Color[]::new));
        style.setAxisTitleFont(TEXT.deriveFont(13f)).setAxisTickLabelsFont(TEXT).setPlotTicksMarksVisible(false);
        style.setPlotGridLinesColor(new Color(0, 0, 0, 22)).setPlotGridLinesStroke(solid(1));
        style.setAxisTicksLineVisible(false).setAxisTickMarksColor(Palette.GREY).setPlotMargin(0);
        style.setxAxisTickLabelsFormattingFunction(Canvas::tick).setyAxisTickLabelsFormattingFunction(Canvas::tick);
    }

    static BasicStroke solid(float width) {
        // XChart strokes a line piece by piece, and square ends would leave seams. Legend swatches stay square.
        return new BasicStroke(width, width < 8 ? BasicStroke.CAP_ROUND : BasicStroke.CAP_BUTT, BasicStroke.JOIN_ROUND);
    }

    void fill(Shape shape, Color colour) {
        include(shape);
        below.add((g, screen) -> {
            g.setColor(colour);
            g.fill(screen.createTransformedShape(shape));
        });
    }

    void draw(Shape shape, Color colour, BasicStroke stroke) {
        include(shape);
        below.add((g, screen) -> stroke(g, screen.createTransformedShape(shape), colour, stroke));
    }

    void raster(BufferedImage image, Rectangle2D place) {
        include(place);
        below.add((g, screen) -> {
            AffineTransform pixels = new AffineTransform(screen);
            pixels.translate(place.getMinX(), place.getMaxY());
            pixels.scale(place.getWidth() / image.getWidth(), -place.getHeight() / image.getHeight());
            g.drawImage(image, pixels, null);
        });
    }

    /** A line across the plot at x or at y; the other is NaN. */
    void rule(double x, double y, Color colour) {
        include(xs, x);
        include(ys, y);
        above.add((g, screen) -> {
            Rectangle2D plot = g.getClipBounds();
            Shape line = Double.isNaN(y)
                    ? new Line2D.Double(screenX(x), plot.getMinY(), screenX(x), plot.getMaxY())
                    : new Line2D.Double(plot.getMinX(), screenY(y), plot.getMaxX(), screenY(y));
            stroke(g, line, colour, DASHED);
        });
    }

    void band(double from, double to, Color colour) {
        include(xs, from);
        include(xs, to);
        below.add((g, screen) -> {
            Rectangle2D plot = g.getClipBounds();
            double left = screenX(from) > plot.getMinX() ? screenX(from) : plot.getMinX();
            double right = screenX(to) < plot.getMaxX() ? screenX(to) : plot.getMaxX();
            g.setColor(colour);
            g.fill(new Rectangle2D.Double(left, plot.getY(), Math.max(1, right - left), plot.getHeight()));
        });
    }

    void label(String text, Point at) {
        include(xs, at.x());
        include(ys, at.y());
        above.add((g, screen) -> {
            Rectangle2D plot = g.getClipBounds();
            if (plot.contains(screenX(at.x()), screenY(at.y()))) {
                g.setFont(TEXT);
                double left = Math.min(
                        screenX(at.x()) + 6, plot.getMaxX() - g.getFontMetrics().stringWidth(text) - 3);
                int baseline = (int) Math.max(screenY(at.y()) - 6, plot.getY() + 13);
                baseline += hidesPoint(new Rectangle2D.Double(
                                left, baseline - 13, g.getFontMetrics().stringWidth(text), 16))
                        ? 24
                        : 0;
                // A pale backing keeps the text legible over a map's walls.
                g.setColor(new Color(255, 255, 255, 200));
                g.fillRect((int) left - 1, baseline - 11, g.getFontMetrics().stringWidth(text) + 2, 14);
                g.setColor(Palette.INK);
                g.drawString(Text.oneLine(text), (int) left, baseline);
            }
        });
    }

    /** Whether a place on the screen holds a point of a series that has so few that each matters. */
    private boolean hidesPoint(Rectangle2D place) {
        return chart.getSeriesMap().values().stream()
                .filter(series -> series.getXYSeriesRenderStyle() == XYSeries.XYSeriesRenderStyle.Scatter
                        && series.getXData().length <= FEW_POINTS)
                .anyMatch(series -> IntStream.range(0, series.getXData().length)
                        .anyMatch(i -> place.contains(screenX(series.getXData()[i]), screenY(series.getYData()[i]))));
    }

    void paint(Graphics2D target, int width, int height, Painter xchart) {
        Graphics2D g = (Graphics2D) target.create();
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        g.setColor(Color.WHITE);
        g.fillRect(0, 0, width, height);
        Lettering lettering = lettering(g, width, height);
        lettering.paintTitle(g);
        g.translate(0, lettering.top());
        int plotHeight = height - lettering.top() - lettering.bottom();
        // XChart needs a series. Its NaN also keeps evenly spaced data from being taken as the ticks.
        if (!chart.getSeriesMap().containsKey("\0")) {
            chart.addSeries("\0", new double[] {Double.NaN}, new double[] {Double.NaN})
                    .setShowInLegend(false);
        }
        boolean legendWanted = style.isLegendVisible();
        style.setLegendVisible(legendWanted && isLegendPlacedByUser());
        @Nullable
        Double[] chosen = {style.getXAxisMin(), style.getXAxisMax(), style.getYAxisMin(), style.getYAxisMax()};
        Runnable restoreAxisTitles = fitAxisTitles(g, width, plotHeight);
        fitAxes(() ->
                xchart.paint(new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics(), width, plotHeight));
        paintMarks(g, below);
        xchart.paint(g, width, plotHeight);
        paintMarks(g, above);
        lettering.paintLegend(g, plotHeight);
        restoreAxisTitles.run();
        style.setLegendVisible(legendWanted);
        style.setXAxisMin(chosen[0])
                .setXAxisMax(chosen[1])
                .setYAxisMin(chosen[2])
                .setYAxisMax(chosen[3]);
        g.dispose();
    }

    Lettering lettering(Graphics2D g, int width, int height) {
        List<XYSeries> listed = chart.getSeriesMap().values().stream()
                .filter(series -> series.isShowInLegend() && series.isEnabled())
                .filter(series -> style.isLegendVisible() && !isLegendPlacedByUser())
                .toList();
        return new Lettering(g, chart.getTitle(), listed, width, height);
    }

    /** XChart's default place is beside the plot, where a long name takes half of the width. */
    private boolean isLegendPlacedByUser() {
        return style.getLegendPosition() != LegendPosition.OutsideE;
    }

    /** Shrinks the axis titles, and then shortens them, until they fit beside the plot. Returns what undoes that. */
    private Runnable fitAxisTitles(Graphics2D g, int width, int height) {
        String x = chart.getXAxisTitle();
        String y = chart.getYAxisTitle();
        Font chosen = style.getAxisTitleFont();
        FontMetrics metrics = g.getFontMetrics(chosen);
        while (metrics.getFont().getSize() > SMALLEST_FONT
                && (metrics.stringWidth(x) > width - Y_AXIS || metrics.stringWidth(y) > height - X_AXIS)) {
            metrics = g.getFontMetrics(chosen.deriveFont(metrics.getFont().getSize() - 1f));
        }
        style.setAxisTitleFont(metrics.getFont());
        chart.setXAxisTitle(Lettering.fitted(x, metrics, width - Y_AXIS));
        chart.setYAxisTitle(Lettering.fitted(y, metrics, height - X_AXIS));
        return () -> {
            style.setAxisTitleFont(chosen);
            chart.setXAxisTitle(x);
            chart.setYAxisTitle(y);
        };
    }

    private void fitAxes(Runnable layOut) {
        for (XYSeries series : chart.getSeriesMap().values()) {
            if (series.getXMin() <= series.getXMax() && series.getYMin() <= series.getYMax()) {
                include(new Line2D.Double(series.getXMin(), series.getYMin(), series.getXMax(), series.getYMax()));
            }
        }
        double[] x = span(style.getXAxisMin(), style.getXAxisMax(), xs);
        double[] y = span(style.getYAxisMin(), style.getYAxisMax(), ys);
        style.setXAxisMin(x[0]).setXAxisMax(x[1]).setYAxisMin(y[0]).setYAxisMax(y[1]);
        layOut.run();
        // Twice, because new ranges change the tick labels and with them the plot's width.
        for (int pass = 0; scales == Scales.EQUAL && pass < 2; pass++) {
            Rectangle2D content = content();
            double perPixel = Math.max((x[1] - x[0]) / content.getWidth(), (y[1] - y[0]) / content.getHeight());
            double across = perPixel * content.getWidth();
            double up = perPixel * content.getHeight();
            style.setXAxisMin((x[0] + x[1] - across) / 2).setXAxisMax((x[0] + x[1] + across) / 2);
            style.setYAxisMin((y[0] + y[1] - up) / 2).setYAxisMax((y[0] + y[1] + up) / 2);
            layOut.run();
        }
    }

    private void paintMarks(Graphics2D target, List<BiConsumer<Graphics2D, AffineTransform>> marks) {
        Rectangle2D content = content();
        AffineTransform screen = AffineTransform.getTranslateInstance(content.getMinX(), content.getMaxY());
        screen.scale(
                content.getWidth() / (style.getXAxisMax() - style.getXAxisMin()),
                -content.getHeight() / (style.getYAxisMax() - style.getYAxisMin()));
        screen.translate(-style.getXAxisMin(), -style.getYAxisMin());
        double width = content.getWidth() / CONTENT;
        double height = content.getHeight() / CONTENT;
        Graphics2D g = (Graphics2D) target.create();
        g.clip(new Rectangle2D.Double(
                content.getCenterX() - width / 2, content.getCenterY() - height / 2, width, height));
        marks.forEach(mark -> mark.accept(g, screen));
        g.dispose();
    }

    /** The pixels between the ends of both axis ranges. */
    private Rectangle2D content() {
        Rectangle2D content = new Rectangle2D.Double();
        content.setFrameFromDiagonal(
                screenX(style.getXAxisMin()),
                screenY(style.getYAxisMin()),
                screenX(style.getXAxisMax()),
                screenY(style.getYAxisMax()));
        return content;
    }

    private double screenX(double x) {
        return chart.getScreenXFromChart(x);
    }

    private double screenY(double y) {
        return chart.getScreenYFromChart(y);
    }

    private void include(Shape shape) {
        if (!shape.getPathIterator(null).isDone()) {
            Rectangle2D bounds = shape.getBounds2D();
            include(xs, bounds.getMinX());
            include(xs, bounds.getMaxX());
            include(ys, bounds.getMinY());
            include(ys, bounds.getMaxY());
        }
    }

    private static void include(DoubleSummaryStatistics span, double value) {
        if (Double.isFinite(value)) {
            span.accept(value);
        }
    }

    private static double[] span(@Nullable Double chosenMin, @Nullable Double chosenMax, DoubleSummaryStatistics data) {
        double min = chosenMin != null ? chosenMin : data.getCount() > 0 ? data.getMin() : 0;
        double max = chosenMax != null ? chosenMax : data.getCount() > 0 ? data.getMax() : 1;
        double pad =
                max - min > 1e-9 * Math.max(1e-3, Math.abs(max)) ? 0 : Math.abs(max) > 1e-9 ? Math.abs(max) / 2 : 0.5;
        return new double[] {min - pad, max + pad};
    }

    private static void stroke(Graphics2D g, Shape shape, Color colour, BasicStroke stroke) {
        g.setColor(colour);
        g.setStroke(stroke);
        g.draw(shape);
    }

    /** All digits of large values: six would give UTM coordinates and epoch seconds equal labels. */
    private static String tick(double value) {
        return Math.abs(value) < 1e4
                ? Text.number(Math.abs(value) < 1e-13 ? 0 : value)
                : Text.format("%.2f", value).replaceFirst("\\.?0+$", "");
    }
}
