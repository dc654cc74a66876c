package io.github.navlab.view;

import io.github.navlab.io.InputException;
import io.github.navlab.io.OutputFiles;
import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Comparator;
import java.util.Locale;
import javax.imageio.ImageIO;
import org.knowm.xchart.BitmapEncoder;
import org.knowm.xchart.VectorGraphicsEncoder;
import org.knowm.xchart.VectorGraphicsEncoder.VectorGraphicsFormat;
import org.knowm.xchart.internal.chartpart.Chart;

/** Turns charts into bytes. */
final class Pictures {
    private Pictures() {}

    static Path save(Chart<?, ?> chart, Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        return OutputFiles.write(
                file,
                switch (name.substring(name.lastIndexOf('.') + 1)) {
                    case "png" -> out -> ImageIO.write(BitmapEncoder.getBufferedImage(chart), "png", out);
                    case "svg" -> out -> VectorGraphicsEncoder.saveVectorGraphic(chart, out, VectorGraphicsFormat.SVG);
                    case "pdf" -> out -> VectorGraphicsEncoder.saveVectorGraphic(chart, out, VectorGraphicsFormat.PDF);
                    default -> throw new InputException(file, "a chart's file name must end in .png, .svg or .pdf.");
                });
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
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(small, "png", bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
