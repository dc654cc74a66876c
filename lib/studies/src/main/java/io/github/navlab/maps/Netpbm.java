package io.github.navlab.maps;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import it.unimi.dsi.fastutil.io.FastBufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A cursor over the samples of a PGM, or of its colour twin PPM, in binary or as text. Java has no reader for them. */
final class Netpbm implements AutoCloseable {
    private static final int DEEPEST = 65_535;
    private static final int LINE_END_BYTES = 2;

    private final Path file;
    private final FastBufferedInputStream in;
    private boolean binary;
    private int afterNumber;

    boolean colour;
    int width;
    int height;
    int white;

    Netpbm(Path file) throws IOException {
        this.file = file;
        in = new FastBufferedInputStream(Files.newInputStream(file));
    }

    /** False if the file is of another format. */
    boolean readHeader() throws IOException {
        int kind = in.read() == 'P' ? in.read() - '0' : 0;
        if (kind != 2 && kind != 3 && kind != 5 && kind != 6) {
            return false;
        }
        binary = kind >= 5;
        colour = kind % 3 == 0;
        width = number();
        height = number();
        white = number();
        MapImage.requireSize(file, width, height);
        if (white < 1 || white > DEEPEST) {
            throw damaged("its header gives " + white + " as white");
        }
        if (Files.size(file) < (long) width * height) {
            throw cutShort();
        }
        return true;
    }

    int sample() throws IOException {
        int value = !binary ? number() : white > 255 ? in.read() << 8 | in.read() : in.read();
        if (value < 0) {
            throw cutShort();
        }
        if (value > white) {
            throw damaged("it holds the grey " + value + ", though its header gives " + white + " as white");
        }
        return value;
    }

    /** Reads on after the last pixel, and warns of anything there but white space and comments. */
    Optional<String> surplus() throws IOException {
        long bytes = Files.size(file) - in.position();
        // A header that ends in CR LF leaves a byte over, and every pixel one place late.
        if (binary && afterNumber == '\r' && bytes > 0) {
            throw damaged("its line ends were converted as if it were text");
        }
        int next = binary ? in.read() : skipComment(in.read());
        while (Character.isWhitespace(next) && (!binary || bytes <= LINE_END_BYTES)) {
            next = binary ? in.read() : skipComment(in.read());
        }
        return next < 0
                ? Optional.empty()
                : Optional.of(Text.format(
                        "%s: the image has %s more than its %d by %d pixels need. The surplus is ignored. If the map"
                                + " looks sheared or cut off, the size in the image's header is wrong.",
                        file.getFileName(), Text.count(bytes, "byte"), width, height));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }

    private int number() throws IOException {
        int next = skipComment(in.read());
        while (Character.isWhitespace(next)) {
            next = skipComment(in.read());
        }
        if (next < 0) {
            throw cutShort();
        }
        long value = 0;
        for (; next >= '0' && next <= '9' && value < Integer.MAX_VALUE / 10; next = skipComment(in.read())) {
            value = 10 * value + next - '0';
        }
        if (next >= 0 && !Character.isWhitespace(next)) {
            throw damaged("a whole number is expected near byte " + in.position());
        }
        afterNumber = next;
        return (int) value;
    }

    private int skipComment(int first) throws IOException {
        int next = first;
        while (first == '#' && next >= 0 && next != '\n' && next != '\r') {
            next = in.read();
        }
        return next;
    }

    private InputException cutShort() {
        return damaged(
                white == 0
                        ? "it ends in its header"
                        : Text.format("it ends before its %d by %d pixels do", width, height));
    }

    private InputException damaged(String how) {
        return new InputException(file, "this image is damaged: " + how + ". Copy or save it again.");
    }
}
