package io.github.navlab.view;

import static org.owasp.encoder.Encode.forXml;

import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import io.github.navlab.io.Text;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Image;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.ImageObserver;
import java.util.Base64;
import java.util.StringJoiner;
import org.knowm.xchart.internal.chartpart.Chart;

/**
 * Writes a chart as SVG. XChart's own encoder repeats the whole style for each piece of a line and for each dot, which
 * makes its files ten times as large; here they join one path.
 */
final class Svg extends VectorGraphics2D {
    /** SVG's letter and the number of points for each kind of segment, in the order of PathIterator's constants. */
    private static final String LETTERS = "MLQCZ";

    private static final int[] POINTS = {1, 1, 2, 3, 0};

    /** The text so far, which all copies of this Graphics2D share. */
    private static final class Page {
        final StringBuilder text = new StringBuilder();
        String clip = "";
        String openStyle = "";
        String pen = "";

        void endPath() {
            text.append(openStyle.isEmpty() ? "" : "\"/>\n");
            openStyle = "";
            pen = "";
        }
    }

    private final Page page = new Page();

    private Svg() {}

    static String of(Chart<?, ?> chart, int width, int height) {
        Svg svg = new Svg();
        chart.paint(svg, width, height);
        svg.page.endPath();
        return Text.format(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" viewBox=\"0 0 %1$d %2$d\""
                        + " font-family=\"DejaVu Sans,Verdana,sans-serif\" stroke-linejoin=\"round\">\n%s%s</svg>\n",
                width, height, svg.page.text, svg.page.clip.isEmpty() ? "" : "</svg>");
    }

    @Override
    public void draw(Shape shape) {
        if (!(getStroke() instanceof BasicStroke stroke)) {
            fill(getStroke().createStrokedShape(shape));
            return;
        }
        StringJoiner dashes = new StringJoiner(" ", " stroke-dasharray=\"", "\"").setEmptyValue("");
        for (float dash : stroke.getDashArray() == null ? new float[0] : stroke.getDashArray()) {
            dashes.add(number(dash));
        }
        path(line(stroke.getLineWidth(), stroke.getEndCap() == BasicStroke.CAP_ROUND) + dashes, shape);
    }

    @Override
    public void fill(Shape shape) {
        if (shape instanceof Ellipse2D dot && dot.getWidth() == dot.getHeight()) {
            // A dot is a line of no length with round ends.
            double x = dot.getCenterX();
            path(line(dot.getWidth(), true), new Line2D.Double(x, dot.getCenterY(), x, dot.getCenterY()));
            return;
        }
        boolean evenOdd = shape.getPathIterator(null).getWindingRule() == PathIterator.WIND_EVEN_ODD;
        path(colour("fill") + (evenOdd ? " fill-rule=\"evenodd\"" : ""), shape);
        page.endPath();
    }

    @Override
    public void drawString(String text, float x, float y) {
        // The reader's font may be another, so the text is held to the width that it was laid out with.
        element(Text.format(
                "<text x=\"%s\" y=\"%s\" font-size=\"%d\"%s %s textLength=\"%d\" lengthAdjust=\"spacingAndGlyphs\"%s>%s</text>",
                number(x),
                number(y),
                getFont().getSize(),
                getFont().isBold() ? " font-weight=\"bold\"" : "",
                colour("fill"),
                getFontMetrics().stringWidth(text),
                matrix(getTransform()),
                forXml(text)));
    }

    @Override
    public boolean drawImage(Image image, AffineTransform place, ImageObserver observer) {
        AffineTransform whole = getTransform();
        whole.concatenate(place);
        BufferedImage pixels = (BufferedImage) image;
        element(Text.format(
                "<image width=\"%d\" height=\"%d\" style=\"image-rendering:pixelated\"%s href=\"data:image/png;base64,%s\"/>",
                pixels.getWidth(),
                pixels.getHeight(),
                matrix(whole),
                Base64.getEncoder().encodeToString(Pictures.png(pixels))));
        return true;
    }

    private void element(String markup) {
        applyClip();
        page.endPath();
        page.text.append(markup).append('\n');
    }

    private void path(String style, Shape shape) {
        applyClip();
        if (!style.equals(page.openStyle)) {
            page.endPath();
            page.openStyle = style;
            page.text.append("<path ").append(style).append(" d=\"");
        }
        double[] at = new double[6];
        for (PathIterator steps = shape.getPathIterator(getTransform()); !steps.isDone(); steps.next()) {
            int kind = steps.currentSegment(at);
            StringJoiner points = new StringJoiner(" ");
            for (int i = 0; i < 2 * POINTS[kind]; i++) {
                points.add(number(at[i]));
            }
            if (kind != PathIterator.SEG_MOVETO || !page.pen.equals(points.toString())) {
                page.text.append(LETTERS.charAt(kind)).append(points);
            }
            page.pen = points.toString();
        }
    }

    /** Charts clip only to rectangles, and a nested svg element does that. */
    private void applyClip() {
        String clip = "";
        if (getClip() != null) {
            Rectangle2D box = getTransform().createTransformedShape(getClip()).getBounds2D();
            String x = number(box.getX());
            String y = number(box.getY());
            String width = number(box.getWidth());
            String height = number(box.getHeight());
            clip = "<svg x=\"" + x + "\" y=\"" + y + "\" width=\"" + width + "\" height=\"" + height + "\" viewBox=\""
                    + String.join(" ", x, y, width, height) + "\">\n";
        }
        if (!clip.equals(page.clip)) {
            page.endPath();
            page.text.append(page.clip.isEmpty() ? "" : "</svg>\n").append(clip);
            page.clip = clip;
        }
    }

    private String line(double width, boolean roundEnds) {
        return "fill=\"none\" " + colour("stroke") + " stroke-width=\"" + number(width) + "\""
                + (roundEnds ? " stroke-linecap=\"round\"" : "");
    }

    private String colour(String attribute) {
        Color colour = getColor();
        return attribute + "=\"#"
                + Integer.toHexString(colour.getRGB() | 0xFF000000).substring(2) + "\""
                + (colour.getAlpha() < 255
                        ? " " + attribute + "-opacity=\"" + number(colour.getAlpha() / 255.0) + "\""
                        : "");
    }

    private static String matrix(AffineTransform transform) {
        double[] values = new double[6];
        transform.getMatrix(values);
        StringJoiner text = new StringJoiner(" ", " transform=\"matrix(", ")\"");
        for (double value : values) {
            text.add(Text.number(value));
        }
        return transform.isIdentity() ? "" : text.toString();
    }

    /** To a hundredth of a pixel. */
    private static String number(double pixels) {
        long hundredths = Math.round(100 * pixels);
        return hundredths % 100 == 0 ? Long.toString(hundredths / 100) : Double.toString(hundredths / 100.0);
    }
}
