package io.github.navlab.maps;

import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;
import static java.nio.charset.StandardCharsets.US_ASCII;

import io.github.navlab.io.InputException;
import io.github.navlab.io.OutputFiles;
import io.github.navlab.io.Text;
import java.awt.Transparency;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.ComponentColorModel;
import java.awt.image.DataBuffer;
import java.awt.image.WritableRaster;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Locale;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Writes a map for map_server, and only in ways that read back cell for cell. */
final class MapWriter {
    private MapWriter() {}

    static Path write(OccupancyMap map, Path yaml, MapMode mode, MapImageFormat format) {

        String name = String.valueOf(yaml.getFileName());
        if (!name.matches("(?i).+\\.ya?ml")) {
            throw new InputException(yaml, "a map is written as a YAML file and an image. End the name in .yaml.");
        }
        if (mode == MapMode.TRINARY && map.partlyOccupied() > 0) {
            throw new InputException(
                    yaml, "trinary mode cannot hold this map's occupancies from 1 to 99. Use scale or raw.");
        }
        boolean transparent = mode == MapMode.SCALE && map.count(UNKNOWN) > 0;
        if (transparent && format == MapImageFormat.PGM) {
            throw new InputException(
                    yaml, "a PGM in scale mode cannot hold this map's unknown cells. Use PNG, or raw mode.");
        }
        String image =
                name.substring(0, name.lastIndexOf('.') + 1) + format.name().toLowerCase(Locale.ROOT);
        OutputFiles.write(
                yaml.resolveSibling(image),
                format == MapImageFormat.PGM ? out -> pgm(map, mode, out) : out -> png(map, mode, transparent, out));
        return OutputFiles.writeText(
                yaml,
                Text.format(
                        "image: %s\nmode: %s\nresolution: %s\norigin: [%s, %s, %s]\nnegate: 0\n%s\n",
                        scalar(image),
                        mode.name().toLowerCase(Locale.ROOT),
                        exact(map.resolution()),
                        exact(map.origin().x()),
                        exact(map.origin().y()),
                        exact(map.yaw()),
                        mode == MapMode.SCALE
                                ? "occupied_thresh: 1.0\nfree_thresh: 0.0"
                                : "occupied_thresh: 0.65\nfree_thresh: 0.196"));
    }

    /** Text as YAML reads it back, whatever it holds. */
    static String scalar(String text) {
        if (text.matches("[A-Za-z][\\w.-]*") && !text.equalsIgnoreCase("null")) {
            return text;
        }
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean escaped = c == '"' || c == '\\' || Character.isISOControl(c);
            quoted.append(escaped ? Text.format("\\x%02x", (int) c) : String.valueOf(c));
        }
        return quoted.append('"').toString();
    }

    static String exact(double value) {
        return BigDecimal.valueOf(value).toPlainString();
    }

    private static void pgm(OccupancyMap map, MapMode mode, OutputStream out) throws IOException {
        out.write(("P5\n" + map.width() + " " + map.height() + "\n255\n").getBytes(US_ASCII));
        byte[] line = new byte[map.width()];
        for (int row = map.height() - 1; row >= 0; row--) {
            for (int column = 0; column < line.length; column++) {
                line[column] = (byte) grey(map.occupancy(column, row), mode);
            }
            out.write(line);
        }
    }

    private static void png(OccupancyMap map, MapMode mode, boolean transparent, OutputStream out) throws IOException {
        ColorModel model = new ComponentColorModel(
                ColorSpace.getInstance(ColorSpace.CS_GRAY),
                transparent,
                false,
                transparent ? Transparency.TRANSLUCENT : Transparency.OPAQUE,
                DataBuffer.TYPE_BYTE);
        WritableRaster pixels = model.createCompatibleWritableRaster(map.width(), map.height());
        for (int y = 0; y < map.height(); y++) {
            for (int x = 0; x < map.width(); x++) {
                int occupancy = map.occupancy(x, map.height() - 1 - y);
                pixels.setSample(x, y, 0, grey(occupancy, mode));
                if (transparent) {
                    pixels.setSample(x, y, 1, occupancy == UNKNOWN ? 0 : 255);
                }
            }
        }
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(new BufferedImage(model, pixels, false, null), "png", stream);
        }
    }

    private static int grey(int occupancy, MapMode mode) {
        return switch (mode) {
            case TRINARY -> occupancy == UNKNOWN ? MapReader.UNKNOWN_GREY : occupancy == OCCUPIED ? 0 : 254;
            case SCALE ->
                occupancy == UNKNOWN ? MapReader.UNKNOWN_GREY : (int) Math.round(2.55 * (OCCUPIED - occupancy));
            case RAW -> occupancy == UNKNOWN ? 255 : occupancy;
        };
    }
}
