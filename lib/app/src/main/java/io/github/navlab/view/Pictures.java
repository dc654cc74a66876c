package io.github.navlab.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.navlab.io.InputException;
import io.github.navlab.io.OutputFiles;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.Locale;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageTypeSpecifier;
import javax.imageio.ImageWriter;
import javax.imageio.metadata.IIOMetadata;
import javax.imageio.metadata.IIOMetadataNode;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.VectorGraphicsEncoder;
import org.knowm.xchart.VectorGraphicsEncoder.VectorGraphicsFormat;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.internal.chartpart.Chart;

/** Turns charts into bytes. */
final class Pictures {
    private static final double POINTS_PER_PIXEL = 72.0 / Figure.PIXELS_PER_INCH;
    private static final int DOTS_PER_PIXEL_IN_PRINT = 3;
    private static final double INCHES_PER_METRE = 1 / 0.0254;

    private Pictures() {}

    static Path save(Chart<?, ?> chart, Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return OutputFiles.write(
                file,
                switch (name.substring(name.lastIndexOf('.') + 1)) {
                    case "png" -> out -> writePng(chart, out);
                    case "svg" ->
                        out -> out.write(Svg.of(chart, chart.getWidth(), chart.getHeight())
                                .getBytes(UTF_8));
                    case "pdf" ->
                        out -> VectorGraphicsEncoder.saveVectorGraphic(
                                scaled(chart, chart.getWidth(), chart.getHeight(), POINTS_PER_PIXEL),
                                out,
                                VectorGraphicsFormat.PDF);
                    default -> throw new InputException(file, "a chart's file name must end in .png, .svg or .pdf.");
                });
    }

    /** The chart laid out at this size in pixels, then enlarged or shrunk as a whole. */
    static Chart<?, ?> scaled(Chart<?, ?> chart, int width, int height, double factor) {
        return new XYChart((int) Math.round(width * factor), (int) Math.round(height * factor)) {
            @Override
            public void paint(Graphics2D g, int scaledWidth, int scaledHeight) {
                g.scale((double) scaledWidth / width, (double) scaledHeight / height);
                chart.paint(g, width, height);
            }
        };
    }

    /** A PNG in the picture's 256 commonest colours, which keeps notebooks to a third of the size. */
    static String base64Png(Chart<?, ?> chart) {
        BufferedImage full = BitmapEncoder.getBufferedImage(chart);
        int[] pixels = full.getRGB(0, 0, full.getWidth(), full.getHeight(), null, 0, full.getWidth());
        Int2IntOpenHashMap counts = new Int2IntOpenHashMap();
        for (int pixel : pixels) {
            counts.addTo(pixel, 1);
        }
        // The palette's own colours go first: a lone dot is rarer than any shade at the edge of a letter.
        Palette.CATEGORIES.forEach(colour -> counts.put(colour.getRGB(), pixels.length));
        Palette.RAMP.forEach(colour -> counts.put(colour.getRGB(), pixels.length));
        int[] commonest = counts.int2IntEntrySet().stream()
                .sorted(Comparator.comparingInt(entry -> -entry.getIntValue()))
                .limit(256)
                .mapToInt(entry -> entry.getIntKey())
                .toArray();
        var colours = new IndexColorModel(8, commonest.length, commonest, 0, false, -1, 0);
        var small = new BufferedImage(full.getWidth(), full.getHeight(), BufferedImage.TYPE_BYTE_INDEXED, colours);
        Int2IntOpenHashMap indices = new Int2IntOpenHashMap();
        counts.keySet().forEach((int rgb) -> indices.put(rgb, ((byte[]) colours.getDataElements(rgb, null))[0] & 0xFF));
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = indices.get(pixels[i]);
        }
        small.getRaster().setPixels(0, 0, full.getWidth(), full.getHeight(), pixels);
        return Base64.getEncoder().encodeToString(png(small));
    }

    static byte[] png(BufferedImage image) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** The file states its resolution, so that LaTeX and Word give it the chart's own size. */
    private static void writePng(Chart<?, ?> chart, OutputStream out) throws IOException {
        int dots = chart instanceof Figure figure && figure.isForPrint() ? DOTS_PER_PIXEL_IN_PRINT : 1;
        BufferedImage image = BitmapEncoder.getBufferedImage(scaled(chart, chart.getWidth(), chart.getHeight(), dots));
        String perMetre = Long.toString(Math.round(dots * Figure.PIXELS_PER_INCH * INCHES_PER_METRE));
        IIOMetadataNode resolution = new IIOMetadataNode("pHYs");
        resolution.setAttribute("pixelsPerUnitXAxis", perMetre);
        resolution.setAttribute("pixelsPerUnitYAxis", perMetre);
        resolution.setAttribute("unitSpecifier", "meter");
        ImageWriter writer = ImageIO.getImageWritersByFormatName("png").next();
        IIOMetadata metadata = writer.getDefaultImageMetadata(new ImageTypeSpecifier(image), null);
        IIOMetadataNode root = new IIOMetadataNode(metadata.getNativeMetadataFormatName());
        root.appendChild(resolution);
        metadata.mergeTree(metadata.getNativeMetadataFormatName(), root);
        try (var stream = new MemoryCacheImageOutputStream(out)) {
            writer.setOutput(stream);
            writer.write(new IIOImage(image, null, metadata));
        }
    }
}
