package io.github.navlab.recording.writing;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;

/** A ROS 1 bag. */
final class BagRecorder extends ChunkRecorder {
    private static final byte[] MAGIC = "#ROSBAG V2.0\n".getBytes(StandardCharsets.US_ASCII);

    private final Bytes connections = new Bytes();
    private int connectionCount;
    private long indexOffset;

    BagRecorder(Container container, Path file, int chunkBytes) throws IOException {
        super(container, file, Message.Encoding.ROS1, chunkBytes);
        emit(MAGIC);
        emit(bagHeader());
    }

    @Override
    void declare(int id, String topic, String type, String definition) {
        byte[] about = fields("topic", topic, "type", type, "md5sum", "*", "message_definition", definition);
        byte[] record = record(7, about, "conn", id, "topic", topic);
        chunk.raw(record);
        connections.raw(record);
        connectionCount++;
    }

    @Override
    byte[] messageRecord(int id, long recordedNanos, byte[] message) {
        return record(2, message, "conn", id, "time", time(recordedNanos));
    }

    @Override
    void writeChunk(long first, long last) throws IOException {
        long offset = position;
        String codec = container.codec.isEmpty() ? "none" : container.codec;
        emit(record(5, container.pack(chunk.toByteArray()), "compression", codec, "size", chunk.size()));
        Bytes counts = new Bytes();
        for (Map.Entry<Integer, List<Entry>> topic : entries.entrySet()) {
            Bytes places = new Bytes();
            topic.getValue()
                    .forEach(entry -> places.integer(8, time(entry.nanos())).integer(4, entry.offset()));
            emit(record(
                    4,
                    places.toByteArray(),
                    "ver",
                    1,
                    "conn",
                    topic.getKey(),
                    "count",
                    topic.getValue().size()));
            counts.integer(4, topic.getKey()).integer(4, topic.getValue().size());
        }
        Object[] header = {
            "ver", 1, "chunk_pos", offset, "start_time", time(first), "end_time", time(last), "count", entries.size()
        };
        chunkIndexes.raw(record(6, counts.toByteArray(), header));
    }

    @Override
    void writeIndex() throws IOException {
        indexOffset = position;
        emit(connections.toByteArray());
        emit(chunkIndexes.toByteArray());
    }

    @Override
    public void close() throws IOException {
        super.close();
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.write(ByteBuffer.wrap(bagHeader()), MAGIC.length);
        }
    }

    private byte[] bagHeader() {
        return record(3, new byte[8], "index_pos", indexOffset, "conn_count", connectionCount, "chunk_count", chunks);
    }

    private static long time(long nanos) {
        return (nanos % 1_000_000_000) << 32 | nanos / 1_000_000_000;
    }

    private static byte[] record(int op, byte[] data, Object... header) {
        byte[] all =
                new Bytes().raw(fields("op", (byte) op)).raw(fields(header)).toByteArray();
        return new Bytes().prefixed(all).prefixed(data).toByteArray();
    }

    /** Names and values in turn. A number takes the size of its Java type. */
    private static byte[] fields(Object... pairs) {
        Bytes fields = new Bytes();
        for (int i = 0; i < pairs.length; i += 2) {
            Bytes field = new Bytes().raw((pairs[i] + "=").getBytes(StandardCharsets.UTF_8));
            if (pairs[i + 1] instanceof Number number) {
                field.integer(number instanceof Long ? 8 : number instanceof Integer ? 4 : 1, number.longValue());
            } else {
                field.raw(pairs[i + 1].toString().getBytes(StandardCharsets.UTF_8));
            }
            fields.prefixed(field.toByteArray());
        }
        return fields.toByteArray();
    }
}
