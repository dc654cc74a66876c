package io.github.navlab.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;

import java.io.BufferedInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/**
 * The one place where bytes become text: UTF-8, or what a byte-order mark says. The input is opened once, so it may be
 * a pipe. A file whose name ends in {@code .gz} is unpacked as it is read.
 */
public final class TextFile implements AutoCloseable {
    private static final int HEAD_BYTES = 1 << 20;

    private final Path file;
    private final InputStream bytes;
    private final Charset charset;

    private TextFile(Path file, InputStream raw) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(isPacked(file) ? new GZIPInputStream(raw) : raw)
                .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
                .get();
        this.file = file;
        charset = marked.hasBOM() ? Charset.forName(marked.getBOMCharsetName()) : UTF_8;
        bytes = new BufferedInputStream(marked);
    }

    public static TextFile open(Path given) {
        Path file = InputFiles.existing(given);
        try {
            if (!Files.isReadable(file)) {
                throw new AccessDeniedException(file.toString());
            }
            // Files.newInputStream asks for its position, which a pipe does not have.
            return new TextFile(file, new FileInputStream(file.toFile()));
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }

    public Path file() {
        return file;
    }

    /** The start of the text, for telling formats apart. It is still there for the reader that follows. */
    public String head() {
        try {
            bytes.mark(HEAD_BYTES);
            byte[] head = bytes.readNBytes(HEAD_BYTES);
            bytes.reset();
            return new String(head, charset);
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }

    /** The text. A byte that is no text is an error. */
    public Reader reader() {
        return decoded(CodingErrorAction.REPORT);
    }

    public Lines lines() {
        return new Lines(file, reader(), size());
    }

    /** For logs, to which any program may have written any byte: one that is no text becomes U+FFFD. */
    public Lines logLines() {
        return new Lines(file, decoded(CodingErrorAction.REPLACE), size());
    }

    /** The bytes of text, or 0 where that is not known before reading. */
    public long size() {
        return Files.isRegularFile(file) && !isPacked(file) ? file.toFile().length() : 0;
    }

    @Override
    public void close() {
        try {
            bytes.close();
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }

    private Reader decoded(CodingErrorAction onStrayBytes) {
        return new InputStreamReader(bytes, charset.newDecoder().onMalformedInput(onStrayBytes));
    }

    private static boolean isPacked(Path file) {
        return file.toString().endsWith(".gz");
    }
}
