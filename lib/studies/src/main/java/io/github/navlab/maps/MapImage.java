package io.github.navlab.maps;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.Nav2Release;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;
import org.jspecify.annotations.Nullable;

/** A map's image, turned into occupancies pixel by pixel as it is decoded. */
final class MapImage {
    final int width;
    final int height;
    /** Bottom row first. */
    final byte[] cells;

    final boolean hasAlpha;
    final List<String> warnings = new ArrayList<>();

    /** Pixels of the grey that savers write for unknown cells, which are read as free. */
    int freeUnknownGreys;

    private final int white;
    private final PixelRule rule;

    /** Each release's rule, if none was chosen, and how many pixels it reads differently. */
    private final List<PixelRule> others;

    private final int[] differing;

    /** What the rules make of each opaque grey, and of the last other pixel. */
    private final @Nullable Reading[] ofGrey;

    private long lastPixel = -1;
    private @Nullable Reading ofLastPixel;

    /** {@code differs} has a bit for each of the other rules. */
    private record Reading(byte occupancy, int differs, boolean isFreeUnknownGrey) {}

    private MapImage(int width, int height, int white, boolean hasAlpha, PixelRule rule) {
        this.width = width;
        this.height = height;
        this.white = white;
        this.hasAlpha = hasAlpha;
        this.rule = rule;
        cells = new byte[width * height];
        others = rule.release() == null
                ? Stream.of(Nav2Release.values()).map(rule::withRelease).toList()
                : List.of();
        differing = new int[others.size()];
        ofGrey = new Reading[white + 1];
    }

    /** Tells the format from the content. */
    static MapImage read(Path file, PixelRule rule) {
        try (Netpbm netpbm = new Netpbm(file)) {
            return netpbm.readHeader() ? read(file, netpbm, rule) : convert(decode(file), rule);
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }

    static void requireSize(Path file, long width, long height) {
        if (width < 1 || height < 1 || width * height > Limits.GRID_CELLS) {
            throw new InputException(
                    file,
                    Text.format(
                            "the image is %d by %d pixels, and a map has from 1 to the limit of %,d cells. Crop it, or check the file.",
                            width, height, Limits.GRID_CELLS));
        }
    }

    private static MapImage read(Path file, Netpbm in, PixelRule rule) throws IOException {
        MapImage image = new MapImage(in.width, in.height, in.white, false, rule);
        Progress progress = new Progress("Reading " + file.getFileName(), in.height);
        for (int y = 0; y < in.height; y++) {
            progress.reached(y);
            for (int x = 0; x < in.width; x++) {
                int red = in.sample();
                image.put(x, y, red, in.colour ? in.sample() : red, in.colour ? in.sample() : red, in.white);
            }
        }
        in.surplus().ifPresent(image.warnings::add);
        return image;
    }

    private static BufferedImage decode(Path file) throws IOException {
        try (ImageInputStream in = new FileImageInputStream(file.toFile())) {
            Iterator<ImageReader> readers = ImageIO.getImageReaders(in);
            if (!readers.hasNext()) {
                String what = Files.size(file) == 0 ? "this image is empty" : "this is not a PGM or PNG image";
                throw new InputException(file, what + ". Save the map again in one of those formats.");
            }
            ImageReader reader = readers.next();
            reader.setInput(in, true, true);
            requireSize(file, reader.getWidth(0), reader.getHeight(0));
            return reader.read(0);
        } catch (InputException e) {
            throw e;
        } catch (IIOException | RuntimeException e) {
            if (e.getCause() instanceof OutOfMemoryError memory) {
                throw memory;
            }
            throw new InputException(file, "this image is damaged or cut short. Copy or save it again.");
        }
    }

    /** Reads the stored samples, because {@code getRGB} would put greys through a gamma curve. */
    private static MapImage convert(BufferedImage picture, PixelRule rule) {
        ColorModel model = picture.getColorModel();
        int white = model instanceof IndexColorModel ? 255 : (1 << model.getComponentSize(0)) - 1;
        MapImage image = new MapImage(picture.getWidth(), picture.getHeight(), white, model.hasAlpha(), rule);
        int bands = picture.getRaster().getNumBands();
        int step = model.getNumColorComponents() == 3 ? 1 : 0;
        int[] line = new int[image.width * bands];
        for (int y = 0; y < image.height; y++) {
            Progress.checkInterrupt();
            picture.getRaster().getPixels(0, y, image.width, 1, line);
            for (int x = 0, at = 0; x < image.width; x++, at += bands) {
                int first = line[at];
                if (model instanceof IndexColorModel palette) {
                    image.put(
                            x,
                            y,
                            palette.getRed(first),
                            palette.getGreen(first),
                            palette.getBlue(first),
                            palette.getAlpha(first));
                } else {
                    image.put(
                            x,
                            y,
                            first,
                            line[at + step],
                            line[at + 2 * step],
                            image.hasAlpha ? line[at + bands - 1] : white);
                }
            }
        }
        return image;
    }

    /** How many pixels that release reads differently; 0 if a release was chosen. */
    int readOtherwiseBy(Nav2Release release) {
        int index = others.indexOf(rule.withRelease(release));
        return index < 0 ? 0 : differing[index];
    }

    private void put(int x, int y, int red, int green, int blue, int alpha) {
        Reading reading;
        if (red == green && red == blue && alpha == white && red <= white) {
            reading = ofGrey[red];
            if (reading == null) {
                reading = reading(red, green, blue, alpha);
                ofGrey[red] = reading;
            }
        } else {
            long pixel = (long) red << 48 | (long) green << 32 | (long) blue << 16 | alpha;
            reading = ofLastPixel != null && pixel == lastPixel ? ofLastPixel : reading(red, green, blue, alpha);
            ofLastPixel = reading;
            lastPixel = pixel;
        }
        cells[index(x, y)] = reading.occupancy;
        freeUnknownGreys += reading.isFreeUnknownGrey ? 1 : 0;
        for (int i = 0; reading.differs >> i != 0; i++) {
            differing[i] += reading.differs >> i & 1;
        }
    }

    private Reading reading(int red, int green, int blue, int opacity) {
        int alpha = hasAlpha ? opacity : PixelRule.NO_ALPHA;
        int occupancy = rule.occupancy(red, green, blue, alpha, white);
        int differs = 0;
        for (int i = 0; i < others.size(); i++) {
            differs |= others.get(i).occupancy(red, green, blue, alpha, white) == occupancy ? 0 : 1 << i;
        }
        boolean unknownGrey = PixelRule.WHITE * (red + green + blue) == 3 * white * MapReader.UNKNOWN_GREY;
        return new Reading((byte) occupancy, differs, unknownGrey && occupancy == OccupancyMap.FREE);
    }

    private int index(int x, int y) {
        return (height - 1 - y) * width + x;
    }
}
