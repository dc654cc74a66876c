package io.github.navlab.io;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.Arrays;

/** A cursor over the lines of a text file. It refuses an endless line, and makes no object for a line unless asked. */
public final class Lines implements AutoCloseable {
    private final Path file;
    private final Reader reader;
    private final Progress progress;
    private long consumed;
    private int filled;
    private int next;
    private boolean afterReturn;
    private long number;

    /** See {@link TextFile#size}. */
    final long size;

    char[] buffer = new char[1 << 16];
    int start;
    int end;

    Lines(Path file, Reader reader, long size) {
        this.file = file;
        this.reader = reader;
        this.size = size;
        progress = new Progress("Reading " + file.getFileName(), (double) size);
    }

    public static Lines open(Path file) {
        return TextFile.open(file).lines();
    }

    /** See {@link TextFile#logLines}. */
    public static Lines openLog(Path file) {
        return TextFile.open(file).logLines();
    }

    /** Moves to the next line; false at the end of the file. */
    public boolean next() {
        if (afterReturn && (next < filled || refill()) && buffer[next] == '\n') {
            next++;
        }
        int length = 0;
        do {
            char[] chars = buffer;
            int at = next + length;
            while (at < filled && (chars[at] > '\r' || (chars[at] != '\n' && chars[at] != '\r'))) {
                at++;
            }
            length = at - next;
        } while (next + length == filled && refill());
        start = next;
        end = next + length;
        afterReturn = end < filled && buffer[end] == '\r';
        next = Math.min(end + 1, filled);
        if (start == filled) {
            return false;
        }
        number++;
        return true;
    }

    /** The current line, without its line end. */
    public String text() {
        return new String(buffer, start, end - start);
    }

    /** The current line's number, from 1. */
    public long number() {
        return number;
    }

    public Path file() {
        return file;
    }

    /** An error on the current line. */
    public InputException error(String message) {
        return new InputException(file, number, message);
    }

    @Override
    public void close() {
        try {
            reader.close();
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }

    private boolean refill() {
        filled -= next;
        System.arraycopy(buffer, next, buffer, 0, filled);
        next = 0;
        if (filled == buffer.length) {
            if (filled >= Limits.LINE_CHARACTERS) {
                throw new InputException(
                        file,
                        number + 1,
                        Text.format(
                                "this line is longer than the limit of %,d characters. Check that it is the right file.",
                                Limits.LINE_CHARACTERS));
            }
            buffer = Arrays.copyOf(buffer, 2 * filled);
        }
        try {
            int read = Math.max(0, reader.read(buffer, filled, buffer.length - filled));
            filled += read;
            consumed += read;
            progress.reached((double) consumed);
            return read > 0;
        } catch (IOException e) {
            throw InputFiles.unreadable(file, e);
        }
    }
}
