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
 * <p>With an index only the chunks that hold a wanted topic are opened, and damage is an error. Without one the
 * recorder crashed, so the file is read from the front as far as it makes sense.
 */
abstract class ChunkedFile {
    final Scan scan;
    final FileChannel file;
    final long size;
    final Map<Integer, Channel> channels = new HashMap<>();
    private long place;

    ChunkedFile(Scan scan, FileChannel file) throws IOException {
        this.scan = scan;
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
                scan.channels.clear();
                readAll();
            } else {
                readChunks(chunks);
            }
            if (!closed) {
                scan.warn("the recording has no index, as when it is cut short, so it was scanned to its end."
                        + " Its last messages may be missing.");
            }
        } catch (IOException | BufferUnderflowException e) {
            Progress.checkInterrupt();
            String reason = Objects.requireNonNullElse(e.getMessage(), "a record is too short");
            if (closed) {
                throw scan.damaged(Text.format(" after byte %,d", place), reason);
            }
            scan.warn(Text.format(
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
            ByteSource source = new ByteSource(checksum == 0 ? records : new CheckedInputStream(records, crc));
            source.limitTo(unpackedLength);
            while (source.hasMore()) {
                readRecord(source, -1);
            }
            if (source.position() != unpackedLength) {
                throw new EOFException("a chunk is incomplete");
            }
        }
        if (checksum != 0 && checksum != (int) crc.getValue()) {
            throw scan.damaged(Text.format(" after byte %,d", place), "a chunk does not match its checksum");
        }
    }

    final void readMessage(int id, long recordedNanos, ByteSource source, long length) throws IOException {
        Channel channel = channel(id);
        if (channel.wanted) {
            scan.deliver(channel, recordedNanos, source.take(length));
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
        Progress progress = scan.progress(size);
        ByteSource source = source(start(), size);
        boolean more = true;
        while (more && source.hasMore()) {
            place = start() + source.position();
            progress.reached((double) place);
            more = readRecord(source, start());
        }
    }

    private void readChunks(SortedSet<Long> offsets) throws IOException {
        Progress progress = scan.progress(size);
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
        for (Channel channel : scan.channels) {
            if (channel.wanted && channel.seen != channel.indexed) {
                scan.warn(Text.format(
                        "the index lists %s of %s, but %,d were found. The file may be damaged.",
                        Text.count(channel.indexed, "message"), Text.quote(channel.topic), channel.seen));
            }
        }
    }
}
