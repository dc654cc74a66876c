package io.github.navlab.maps;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.awt.image.IndexColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.function.DoubleToIntFunction;
import javax.imageio.IIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;
import javax.imageio.stream.ImageInputStream;

/** A map's image, turned into occupancies pixel by pixel as it is decoded. */
final class MapImage {
    final int width;
    final int height;
    /** Bottom row first. */
    final byte[] cells;

    int unknownGreys;
    int coloured;

    private final int white;
    private final byte[] bySumOfChannels;

    private MapImage(int width, int height, int white, DoubleToIntFunction occupancyOfGrey) {
        this.width = width;
        this.height = height;
        this.white = white;
        cells = new byte[width * height];
        bySumOfChannels = new byte[3 * white + 1];
        for (int sum = 0; sum < bySumOfChannels.length; sum++) {
            bySumOfChannels[sum] = (byte) occupancyOfGrey.applyAsInt(255.0 * sum / (3 * white));
        }
    }

    /** Tells the format from the content. The function takes a grey from 0 to 255, whatever the image's depth. */
    static MapImage read(Path file, DoubleToIntFunction occupancyOfGrey) {
        try (Netpbm netpbm = new Netpbm(file)) {
            return netpbm.readHeader() ? read(file, netpbm, occupancyOfGrey) : convert(decode(file), occupancyOfGrey);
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

    private static MapImage read(Path file, Netpbm in, DoubleToIntFunction occupancyOfGrey) throws IOException {
        MapImage image = new MapImage(in.width, in.height, in.white, occupancyOfGrey);
        Progress progress = new Progress("Reading " + file.getFileName(), in.height);
        for (int y = 0; y < in.height; y++) {
            progress.reached(y);
            for (int x = 0; x < in.width; x++) {
                int red = in.sample();
                image.put(x, y, red, in.colour ? in.sample() : red, in.colour ? in.sample() : red);
            }
        }
        in.requireEnd();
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
    private static MapImage convert(BufferedImage picture, DoubleToIntFunction occupancyOfGrey) {
        ColorModel model = picture.getColorModel();
        int white = model instanceof IndexColorModel ? 255 : (1 << model.getComponentSize(0)) - 1;
        MapImage image = new MapImage(picture.getWidth(), picture.getHeight(), white, occupancyOfGrey);
        int bands = picture.getRaster().getNumBands();
        int step = model.getNumColorComponents() == 3 ? 1 : 0;
        int[] line = new int[image.width * bands];
        for (int y = 0; y < image.height; y++) {
            Progress.checkInterrupt();
            picture.getRaster().getPixels(0, y, image.width, 1, line);
            for (int x = 0, at = 0; x < image.width; x++, at += bands) {
                if (model instanceof IndexColorModel palette && palette.getAlpha(line[at]) == 255) {
                    image.put(x, y, palette.getRed(line[at]), palette.getGreen(line[at]), palette.getBlue(line[at]));
                } else if (model instanceof IndexColorModel || (model.hasAlpha() && line[at + bands - 1] < white)) {
                    image.cells[image.index(x, y)] = OccupancyMap.UNKNOWN;
                } else {
                    image.put(x, y, line[at], line[at + step], line[at + 2 * step]);
                }
            }
        }
        return image;
    }

    private void put(int x, int y, int red, int green, int blue) {
        cells[index(x, y)] = bySumOfChannels[Math.min(red + green + blue, 3 * white)];
        coloured += red == green && red == blue ? 0 : 1;
        unknownGreys += 255 * (red + green + blue) == 3 * white * MapReader.UNKNOWN_GREY ? 1 : 0;
    }

    private int index(int x, int y) {
        return (height - 1 - y) * width + x;
    }
}
