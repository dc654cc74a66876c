package io.github.navlab.recording;

import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/** An MCAP file. Each record is an opcode and a 64-bit length, then its fields. */
final class McapFile extends ChunkedFile {
    private static final long MAGIC = 0x0A0D305041434D89L;
    private static final int FOOTER = 2;
    private static final int SCHEMA = 3;
    private static final int CHANNEL = 4;
    private static final int MESSAGE = 5;
    private static final int CHUNK = 6;
    private static final int CHUNK_INDEX = 8;
    private static final int STATISTICS = 11;
    private static final int DATA_END = 15;
    private static final int RECORD_HEAD = 9;
    private static final int MESSAGE_HEAD = 22;
    /** The footer record and the closing magic. */
    private static final int TAIL = 37;

    private record Schema(String type, String definition) {}

    private final Map<Short, Schema> schemas = new HashMap<>();

    McapFile(FilePass pass, FileChannel file) throws IOException {
        super(pass, file);
    }

    @Override
    long start() {
        return Long.BYTES;
    }

    @Override
    @Nullable
    SortedSet<Long> readIndex() throws IOException {
        ByteBuffer tail = source(size - TAIL, TAIL).take(TAIL);
        if (tail.get(0) != FOOTER || tail.getLong(TAIL - 8) != MAGIC) {
            throw new EOFException();
        }
        long start = tail.getLong(RECORD_HEAD);
        if (start == 0) {
            return null;
        }
        int checksum = tail.getInt(TAIL - 12);
        CRC32 crc = new CRC32();
        new CheckedInputStream(new FileRegion(file, start, size - 12 - start), crc)
                .transferTo(OutputStream.nullOutputStream());
        if (checksum != 0 && checksum != (int) crc.getValue()) {
            throw new IOException("the index does not match its checksum");
        }
        // Twice, because the groups of the summary may come in any order.
        for (ByteSource summary = source(start, size - TAIL - start); summary.hasMore(); ) {
            readRecord(summary, -1);
        }
        return wantedChunks(source(start, size - TAIL - start));
    }

    private @Nullable SortedSet<Long> wantedChunks(ByteSource summary) throws IOException {
        SortedSet<Long> wanted = new TreeSet<>();
        long listedChunks = 0;
        long allChunks = -1;
        while (summary.hasMore()) {
            ByteBuffer head = summary.take(RECORD_HEAD);
            int opcode = head.get();
            ByteBuffer fields = summary.take(head.getLong());
            if (opcode == STATISTICS) {
                allChunks = readStatistics(fields);
            } else if (opcode == CHUNK_INDEX) {
                listedChunks++;
                skip(fields, 16);
                long offset = fields.getLong();
                ByteBuffer present = ByteSource.prefixed(skip(fields, 8));
                // A chunk that lists no channels may hold any.
                boolean needed = !present.hasRemaining() && anyWanted();
                for (; present.hasRemaining(); skip(present, 8)) {
                    Channel channel = channels.get((int) present.getShort());
                    needed |= channel != null && channel.wanted;
                }
                if (needed) {
                    wanted.add(offset);
                }
            }
        }
        return listedChunks == allChunks && (listedChunks > 0 || !anyWanted()) ? wanted : null;
    }

    /** Notes the channels' counts, and gives the number of chunks; -1 if the summary leaves messages out. */
    private long readStatistics(ByteBuffer fields) {
        long unlisted = fields.getLong();
        long chunks = Integer.toUnsignedLong(skip(fields, 14).getInt());
        channels.values().forEach(channel -> channel.indexed = 0);
        for (ByteBuffer counts = ByteSource.prefixed(skip(fields, 16)); counts.hasRemaining(); ) {
            Channel channel = channels.get((int) counts.getShort());
            long count = counts.getLong();
            if (channel != null && count >= 0) {
                channel.indexed = count;
                unlisted -= count;
            }
        }
        return unlisted == 0 ? chunks : -1;
    }

    @Override
    boolean readRecord(ByteSource source, long origin) throws IOException {
        ByteBuffer head = source.take(RECORD_HEAD);
        int opcode = head.get();
        long length = head.getLong();
        switch (opcode) {
            case 0 -> throw new IOException("a record is of no known kind");
            case SCHEMA -> schema(source.take(length));
            case CHANNEL -> connect(source.take(length));
            case MESSAGE -> {
                ByteBuffer fields = source.take(MESSAGE_HEAD);
                readMessage(fields.getShort(), skip(fields, 4).getLong(), source, length - MESSAGE_HEAD);
            }
            case CHUNK -> {
                if (origin < 0) {
                    throw new IOException("a chunk is out of place");
                }
                chunk(source, origin, length);
            }
            default -> source.skip(length);
        }
        return opcode != DATA_END && opcode != FOOTER;
    }

    private void chunk(ByteSource source, long origin, long recordLength) throws IOException {
        long start = source.position();
        ByteBuffer fields = skip(source.take(28), 16);
        long unpacked = fields.getLong();
        int checksum = fields.getInt();
        String codec = ByteSource.text(source.take(source.uint32()));
        long length = source.take(8).getLong();
        long rest = recordLength - (source.position() - start);
        if (length > rest) {
            throw new IOException("a chunk is longer than its record");
        }
        readChunk(origin + source.position(), length, codec, unpacked, checksum);
        source.skip(rest);
    }

    private void schema(ByteBuffer fields) throws IOException {
        short id = fields.getShort();
        if (id != 0 && !schemas.containsKey(id)) {
            String type = text(fields);
            boolean usable = Channel.needsDefinition(type) && text(fields).endsWith("msg");
            String definition = usable ? text(fields) : "";
            pass.keep((long) type.length() + definition.length());
            schemas.put(id, new Schema(type, definition));
        }
    }

    private void connect(ByteBuffer fields) throws IOException {
        int id = fields.getShort();
        short schemaId = fields.getShort();
        Schema schema = schemaId == 0 ? new Schema("untyped", "") : schemas.get(schemaId);
        // A summary need not repeat the schemas. Leaving the channel out makes the statistics disagree.
        if (schema != null && !channels.containsKey(id)) {
            channels.put(id, pass.declare(text(fields), schema.type(), text(fields), schema.definition()));
        }
    }

    private boolean anyWanted() {
        return pass.channels.stream().anyMatch(channel -> channel.wanted);
    }

    private static String text(ByteBuffer fields) {
        return ByteSource.text(ByteSource.prefixed(fields));
    }

    /** Steps over fields that are not needed. */
    private static ByteBuffer skip(ByteBuffer fields, int bytes) {
        if (bytes > fields.remaining()) {
            throw new BufferUnderflowException();
        }
        return fields.position(fields.position() + bytes);
    }
}
