package io.github.navlab.recording;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.BufferUnderflowException;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SortedSet;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What ROS 1 bags and MCAP share: records, gathered in chunks that may be compressed, and an index at the end.
 *
 * <p>With an index only the chunks that hold a wanted topic are opened. Without one the
 * recorder crashed, so the file is read from the front as far as it makes sense.
 */
abstract class ChunkedFile {
    /** A chunk up to this size is checked whole before any of its messages is used. Recorders aim at under 1 MiB. */
    private static final int SMALL_CHUNK_BYTES = 2 << 20;

    /** Damage that a cut cannot explain. */
    private static final class WrongChecksum extends IOException {
        private static final long serialVersionUID = 1;

        WrongChecksum() {
            super("a chunk does not match its checksum");
        }
    }

    final FilePass pass;
    final FileChannel file;
    final long size;
    final Map<Integer, Channel> channels = new HashMap<>();
    private final ByteSource chunk = new ByteSource(InputStream.nullInputStream());
    private boolean restUnwanted;
    private long place;

    ChunkedFile(FilePass pass, FileChannel file) throws IOException {
        this.pass = pass;
        this.file = file;
        size = file.size();
    }

    /**
     * Declares the channels with their counts, and gives the offsets of the chunks that hold wanted ones. Gives null
     * for a file that was closed without a full index, and throws if it was never closed.
     */
    abstract @Nullable SortedSet<Long> readIndex() throws IOException;

    /** The offset of the first record. */
    abstract long start();

    /** Reads one record, and says whether more may follow. {@code origin} is the source's offset; -1 in a chunk. */
    abstract boolean readRecord(ByteSource source, long origin) throws IOException;

    final void read() {
        SortedSet<Long> chunks = null;
        boolean closed = true;
        try {
            chunks = readIndex();
        } catch (IOException | BufferUnderflowException e) {
            closed = false;
        }
        try {
            if (chunks == null) {
                channels.clear();
                pass.channels.clear();
                readAll();
            } else {
                readChunks(chunks);
            }
            if (!closed) {
                pass.warn("the recording has no index, as when it is cut short, so it was scanned to its end."
                        + " Its last messages may be missing.");
            }
        } catch (IOException | BufferUnderflowException e) {
            Progress.checkInterrupt();
            String reason = Objects.requireNonNullElse(e.getMessage(), "a record is too short");
            if (closed || e instanceof WrongChecksum) {
                pass.damaged(Text.format(" after byte %,d", place), reason);
                return;
            }
            pass.warn(Text.format(
                    "the recording has no index and is cut off in the record at byte %,d of %,d (%s). It was scanned, and the"
                            + " messages before the cut are used.",
                    place, size, reason));
        }
    }

    final ByteSource source(long offset, long length) throws IOException {
        return new ByteSource(new FileRegion(file, offset, length));
    }

    /**
     * Streams a chunk's records, so that memory does not depend on its size. An empty codec means none, and a checksum
     * of zero means none.
     */
    final void readChunk(long offset, long length, String codec, long unpackedLength, int checksum) throws IOException {
        if (!codec.isEmpty() && (unpackedLength < 0 || unpackedLength > Limits.CHUNK_BYTES)) {
            throw new IOException("a chunk claims more than the limit of " + (Limits.CHUNK_BYTES >> 20) + " MiB");
        }
        InputStream region = new FileRegion(file, offset, length);
        CRC32 crc = new CRC32();
        try (InputStream records = codec.isEmpty() ? region : Compression.unpacking(codec, region)) {
            chunk.restart(checksum == 0 ? records : new CheckedInputStream(records, crc), unpackedLength);
            boolean small = unpackedLength >= 0 && unpackedLength <= SMALL_CHUNK_BYTES && length <= size - offset;
            // Asking for one byte more takes the decompressor to its own checksum.
            if (small && !chunk.fill((int) unpackedLength + 1)) {
                check(crc, checksum);
            }
            restUnwanted = false;
            while (chunk.hasMore()) {
                readRecord(chunk, -1);
                if (restUnwanted) {
                    return;
                }
            }
            if (chunk.remaining() != 0) {
                throw new EOFException("a chunk is incomplete");
            }
        }
        check(crc, checksum);
    }

    private static void check(CRC32 crc, int checksum) throws WrongChecksum {
        if (checksum != 0 && checksum != (int) crc.getValue()) {
            throw new WrongChecksum();
        }
    }

    final void readMessage(int id, long recordedNanos, ByteSource source, long length) throws IOException {
        Channel channel = channel(id);
        if (channel.wanted) {
            pass.deliver(channel, recordedNanos, source.take(length, channel.largestMessage()));
        } else if (length > SMALL_CHUNK_BYTES && length == source.remaining()) {
            // A cloud or an image fills its chunk and so ends it. A pass for TF need not unpack it.
            restUnwanted = true;
        } else {
            source.skip(length);
        }
        channel.seen++;
    }

    final Channel channel(int id) throws IOException {
        Channel channel = channels.get(id);
        if (channel == null) {
            throw new IOException("a message belongs to no topic");
        }
        return channel;
    }

    private void readAll() throws IOException {
        Progress progress = pass.progress(size);
        ByteSource source = source(start(), size);
        boolean more = true;
        while (more && source.hasMore()) {
            place = start() + source.position();
            progress.reached((double) place);
            more = readRecord(source, start());
        }
    }

    private void readChunks(SortedSet<Long> offsets) throws IOException {
        Progress progress = pass.progress(size);
        long end = 0;
        for (long offset : offsets) {
            if (offset < end) {
                throw new IOException("the index lists chunks that overlap");
            }
            place = offset;
            progress.reached((double) place);
            ByteSource source = source(offset, size);
            readRecord(source, offset);
            end = offset + source.position();
        }
        for (Channel channel : pass.channels) {
            if (channel.wanted && channel.seen != channel.indexed) {
                pass.warn(Text.format(
                        "the index lists %s of %s, but %,d were found. The file may be damaged.",
                        Text.count(channel.indexed, "message"), Text.quote(channel.topic), channel.seen));
            }
        }
    }
}
