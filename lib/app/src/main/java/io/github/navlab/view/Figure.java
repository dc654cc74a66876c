package io.github.navlab.view;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYSeries;
import org.knowm.xchart.XYSeries.XYSeriesRenderStyle;
import org.knowm.xchart.style.markers.Marker;
import org.knowm.xchart.style.markers.SeriesMarkers;

/**
 * An XChart chart in navlab's style, with a title that wraps, a legend under the plot and, for maps, equal scales. Like any XChart chart it is
 * mutable: each method adds to it and returns it.
 *
 * <p>Things with the same name share a colour and one legend entry; an empty name stays out of the legend. A NaN breaks
 * a line. Long data is thinned to what the picture can show, with its peaks kept.
 */
public final class Figure extends XYChart {
    /** As in a browser. The text, of 12 pixels, is then 9 points high. */
    static final int PIXELS_PER_INCH = 96;

    private static final int LONGEST_SIDE = 10_000;
    private static final int LONGEST_INCHES = 30;

    private final Canvas canvas;
    private final Map<String, Color> colours = new HashMap<>();
    private @Nullable Color pen;
    private boolean forPrint;

    private Figure(String title, String xLabel, String yLabel, Canvas.Scales scales) {
        super(780, 440);
        canvas = new Canvas(this, scales);
        setTitle(title);
        setXAxisTitle(xLabel);
        setYAxisTitle(yLabel);
    }

    /** An empty chart. The title should state the finding, and each label its unit. */
    public static Figure of(String title, String xLabel, String yLabel) {
        return new Figure(title, xLabel, yLabel, Canvas.Scales.FREE);
    }

    /** An empty view from above, in metres, with equal scales. */
    public static Figure map(String title) {
        return new Figure(title, "x (m)", "y (m)", Canvas.Scales.EQUAL).size(780, 500);
    }

    /** Replaces the title. With an empty one the plot takes its room, as suits a figure with a caption. */
    public Figure title(String title) {
        setTitle(title);
        return this;
    }

    /** Sets the picture's size in pixels, up to 10,000 a side. In a PDF or an SVG, 96 pixels are an inch. */
    public Figure size(int width, int height) {
        if (Math.min(width, height) < 1 || Math.max(width, height) > LONGEST_SIDE) {
            throw new InputException(Text.format(
                    "A chart's width and height must be from 1 to %,d pixels, not %d and %d.",
                    LONGEST_SIDE, width, height));
        }
        setWidth(width);
        setHeight(height);
        return this;
    }

    /** Sets the size on paper, with text of 9 points; one column is about 3.5 inches. A saved PNG has 288 dpi. */
    public Figure sizeInInches(double width, double height) {
        size(pixels(width, "width"), pixels(height, "height"));
        forPrint = true;
        return this;
    }

    /** Shows at least these ranges, in the axes' units, and no longer all of the data. */
    public Figure window(double xMin, double xMax, double yMin, double yMax) {
        getStyler().setXAxisMin(xMin).setXAxisMax(xMax).setYAxisMin(yMin).setYAxisMax(yMax);
        return this;
    }

    public Figure line(String name, double[] xs, double[] ys) {
        return stroked(name, xs, ys, Canvas.solid(2));
    }

    public Figure line(String name, List<Point> points) {
        return line(name, xs(points), ys(points));
    }

    public Figure dashed(String name, double[] xs, double[] ys) {
        return stroked(name, xs, ys, Canvas.DASHED);
    }

    /** A staircase: each y holds from its x to the next. */
    public Figure steps(String name, double[] xs, double[] ys) {
        requireEqualLengths(xs, ys);
        int corners = Math.max(0, 2 * xs.length - 1);
        return line(
                name,
                IntStream.range(0, corners).mapToDouble(i -> xs[(i + 1) / 2]).toArray(),
                IntStream.range(0, corners).mapToDouble(i -> ys[i / 2]).toArray());
    }

    public Figure dots(String name, double[] xs, double[] ys) {
        return dots(name, xs, ys, xs.length > 50 ? 4 : 9);
    }

    public Figure dots(String name, List<Point> points) {
        return dots(name, xs(points), ys(points));
    }

    /** A dashed line across the whole chart at this x. */
    public Figure vertical(String name, double x) {
        canvas.rule(x, Double.NaN, dashedKey(name));
        return this;
    }

    /** A dashed line across the whole chart at this y. */
    public Figure horizontal(String name, double y) {
        canvas.rule(Double.NaN, y, dashedKey(name));
        return this;
    }

    /** Shades the chart's full height between two x values; either may be infinite. */
    public Figure band(String name, double from, double to) {
        Color colour = Palette.wash(colourOf(name));
        canvas.band(from, to, colour);
        return key(name, colour);
    }

    /** Writes text just above and to the right of a point. */
    public Figure label(String text, Point at) {
        canvas.label(text, at);
        return this;
    }

    /** Sets the colour of the next thing added. */
    Figure pen(Color colour) {
        pen = colour;
        return this;
    }

    /** Fills a shape given in the axes' units, below the lines and dots. Use {@link Palette#wash} to see through it. */
    Figure area(String name, Shape shape) {
        Color colour = pen == null ? Palette.wash(colourOf(name)) : colourOf(name);
        canvas.fill(shape, colour);
        return key(name, colour);
    }

    /** Outlines a shape given in the axes' units. One shape of many pieces is never thinned, unlike a line. */
    Figure outline(String name, Shape shape, float width) {
        Color colour = colourOf(name);
        canvas.draw(shape, colour, Canvas.solid(width));
        keySeries(name, colour).setLineStyle(Canvas.solid(width));
        return this;
    }

    /** Lays an image, whose first row is its top, over a rectangle in the axes' units. */
    Figure raster(BufferedImage image, Rectangle2D place) {
        canvas.raster(image, place);
        return this;
    }

    /** Adds a swatch to the legend, as for a colour of a raster. */
    Figure key(String name, Color colour) {
        keySeries(name, colour).setLineStyle(Canvas.solid(10));
        return this;
    }

    Figure dots(String name, double[] xs, double[] ys, double diameter) {
        requireEqualLengths(xs, ys);
        XYSeries series = series(name, xs, ys, Thinning.dots(xs, ys), colourOf(name));
        series.setXYSeriesRenderStyle(XYSeriesRenderStyle.Scatter).setMarker(new Marker() {
            @Override
            public void paint(Graphics2D g, double x, double y, int size) {
                g.fill(new Ellipse2D.Double(x - diameter / 2, y - diameter / 2, diameter, diameter));
            }
        });
        return this;
    }

    /** Dots of one colour and size. With no points there is no legend entry either. */
    Figure marks(String name, Color colour, List<Point> points, double diameter) {
        return points.isEmpty() ? this : pen(colour).dots(name, xs(points), ys(points), diameter);
    }

    Figure window(Rectangle2D view) {
        return window(view.getMinX(), view.getMaxX(), view.getMinY(), view.getMaxY());
    }

    /** Dots coloured by a value, in equal classes that the legend names with {@code unit}. High values lie on top. */
    Figure shaded(String unit, double[] xs, double[] ys, double[] values) {
        var span = Thinning.finite(values);
        int classes = span.getMax() - span.getMin() > 1e-9 ? Palette.RAMP.size() : 1;
        double width = (span.getMax() - span.getMin()) / classes;
        String digits = "%." + Math.max(0, classes == 1 ? 3 : 1 - (int) Math.floor(Math.log10(width))) + "f";
        for (int c = 0; c < classes; c++) {
            int shade = c;
            int[] members = IntStream.range(0, values.length)
                    .filter(i -> Math.min(classes - 1, (int) ((values[i] - span.getMin()) / width)) == shade)
                    .toArray();
            String name = String.format(Locale.ROOT, "≤ " + digits + " %s", span.getMin() + (c + 1) * width, unit);
            pen(Palette.RAMP.get(c)).dots(name, pick(xs, members), pick(ys, members), 5);
        }
        return this;
    }

    Figure stroked(String name, double[] xs, double[] ys, BasicStroke stroke) {
        requireEqualLengths(xs, ys);
        series(name, xs, ys, Thinning.line(xs, ys), colourOf(name)).setLineStyle(stroke);
        return this;
    }

    @Override
    public void paint(Graphics2D g, int width, int height) {
        canvas.paint(g, width, height, super::paint);
        size(width, height);
    }

    @Override
    public String toString() {
        return "Chart: " + getTitle();
    }

    boolean isMap() {
        return canvas.scales == Canvas.Scales.EQUAL;
    }

    boolean isForPrint() {
        return forPrint;
    }

    /** The pixels that the title and the legend need at this width. */
    int letteringHeight(int width) {
        Graphics2D g = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics();
        Lettering lettering = canvas.lettering(g, width, LONGEST_SIDE);
        return lettering.top() + lettering.bottom();
    }

    private static int pixels(double inches, String name) {
        Limits.require(
                Limits.positive(inches, "A chart's " + name), LONGEST_INCHES, "inches", "Give a smaller " + name + ".");
        return (int) Math.round(inches * PIXELS_PER_INCH);
    }

    private Color dashedKey(String name) {
        Color colour = colourOf(name);
        keySeries(name, colour).setLineStyle(Canvas.DASHED);
        return colour;
    }

    private XYSeries keySeries(String name, Color colour) {
        return series(name, new double[0], new double[0], new BitSet(), colour);
    }

    private XYSeries series(String name, double[] xs, double[] ys, BitSet kept, Color colour) {
        // XChart wants unique names and at least one point, which may be NaN; it breaks lines on y alone.
        boolean listed = !name.isEmpty() && !getSeriesMap().containsKey(name);
        int[] indices = kept.stream().toArray();
        double[] x = indices.length == 0 ? new double[] {Double.NaN} : pick(xs, indices);
        double[] y = indices.length == 0 ? new double[] {Double.NaN} : pick(ys, indices);
        Arrays.setAll(y, i -> Double.isFinite(x[i] + y[i]) ? y[i] : Double.NaN);
        Arrays.setAll(x, i -> Double.isNaN(y[i]) ? Double.NaN : x[i]);
        XYSeries series = addSeries(listed ? name : name + "\0" + getSeriesMap().size(), x, y);
        series.setMarker(SeriesMarkers.NONE)
                .setMarkerColor(colour)
                .setLineColor(colour)
                .setShowInLegend(listed);
        series.setLabel(listed ? Text.oneLine(name) : " ");
        return series;
    }

    private Color colourOf(String name) {
        Color colour = pen != null
                ? pen
                : colours.getOrDefault(
                        name,
                        Palette.CATEGORIES.stream()
                                .filter(unused -> !colours.containsValue(unused))
                                .findFirst()
                                .orElse(Palette.CATEGORIES.get(colours.size() % Palette.CATEGORIES.size())));
        colours.put(name, colour);
        pen = null;
        return colour;
    }

    private static double[] pick(double[] values, int[] indices) {
        return Arrays.stream(indices).mapToDouble(i -> values[i]).toArray();
    }

    private static double[] xs(List<Point> points) {
        return points.stream().mapToDouble(Point::x).toArray();
    }

    private static double[] ys(List<Point> points) {
        return points.stream().mapToDouble(Point::y).toArray();
    }

    private static void requireEqualLengths(double[] xs, double[] ys) {
        if (xs.length != ys.length) {
            throw new InputException("A chart needs one y for each x, not " + ys.length + " for " + xs.length + ".");
        }
    }
}
