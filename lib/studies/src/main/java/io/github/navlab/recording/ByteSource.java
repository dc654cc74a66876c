package io.github.navlab.recording;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** Little-endian records from a stream. Its buffer grows only as bytes arrive, never because a length says so. */
final class ByteSource {
    private InputStream stream;
    private byte[] buffer = new byte[32 << 10];
    private int next;
    private int filled;
    private long position;
    private long limit = Long.MAX_VALUE;

    ByteSource(InputStream stream) {
        this.stream = stream;
    }

    static String tooLong(int largest) {
        return "a record claims more than the limit of " + (largest >> 20) + " MiB";
    }

    /** The number of bytes taken or skipped so far. */
    long position() {
        return position;
    }

    /** Turns to another stream with the same buffer. It refuses to go past so many bytes, whatever a decompressor gives. */
    void restart(InputStream newStream, long bytes) {
        stream = newStream;
        limit = bytes;
        position = 0;
        next = 0;
        filled = 0;
    }

    /** The bytes left before the limit. */
    long remaining() {
        return limit - position;
    }

    boolean hasMore() throws IOException {
        return fill(1);
    }

    long uint32() throws IOException {
        return Integer.toUnsignedLong(take(4).getInt());
    }

    /** The next bytes, which stay valid until the next call. */
    ByteBuffer take(long length) throws IOException {
        return take(length, Limits.MESSAGE_BYTES);
    }

    ByteBuffer take(long length, int largest) throws IOException {
        if (length < 0 || length > largest) {
            throw new IOException(tooLong(largest));
        }
        int count = (int) length;
        if (count > limit - position || !fill(count)) {
            throw incomplete();
        }
        ByteBuffer bytes = ByteBuffer.wrap(buffer, next, count).order(ByteOrder.LITTLE_ENDIAN);
        next += count;
        position += count;
        return bytes;
    }

    void skip(long length) throws IOException {
        if (length < 0 || length > limit - position) {
            throw new IOException("a record has an impossible length");
        }
        for (long left = length; left > 0; ) {
            long step;
            if (next == filled && stream instanceof FileRegion region) {
                step = region.skip(left);
            } else {
                step = fill(1) ? Math.min(left, filled - next) : 0;
                next += (int) step;
            }
            if (step == 0) {
                throw incomplete();
            }
            left -= step;
        }
        position += length;
    }

    /** Takes from {@code bytes} a 32-bit length and that many bytes. */
    static ByteBuffer prefixed(ByteBuffer bytes) {
        int length = bytes.getInt();
        if (length < 0 || length > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        ByteBuffer part = bytes.slice(bytes.position(), length).order(bytes.order());
        bytes.position(bytes.position() + length);
        return part;
    }

    static String text(ByteBuffer bytes) {
        return new String(copy(bytes), StandardCharsets.UTF_8);
    }

    static byte[] copy(ByteBuffer bytes) {
        byte[] copy = new byte[bytes.remaining()];
        bytes.get(bytes.position(), copy);
        return copy;
    }

    /** Reads ahead until so many bytes are in the buffer; false if the stream ends first. */
    boolean fill(int count) throws IOException {
        if (filled - next >= count) {
            return true;
        }
        Progress.checkInterrupt();
        System.arraycopy(buffer, next, buffer, 0, filled - next);
        filled -= next;
        next = 0;
        while (filled < count) {
            if (filled == buffer.length) {
                buffer = Arrays.copyOf(buffer, Math.min(count, 2 * filled));
            }
            // In small reads, since a file channel copies each through native memory of the same size.
            int read = stream.read(buffer, filled, Math.min(buffer.length - filled, 1 << 20));
            if (read < 0) {
                return false;
            }
            filled += read;
        }
        return true;
    }

    private static IOException incomplete() {
        return new EOFException("a record is incomplete");
    }
}
