package io.github.navlab.recording.writing;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.CRC32;

/** An MCAP file with a full summary. Compressed chunks carry a checksum, and plain ones do not. */
final class McapRecorder extends ChunkRecorder {
    private static final byte[] MAGIC = "\u0089MCAP0\r\n".getBytes(StandardCharsets.ISO_8859_1);

    private final Bytes schemas = new Bytes();
    private final Bytes channels = new Bytes();
    private final SortedMap<Integer, Long> counts = new TreeMap<>();
    private long start = Long.MAX_VALUE;
    private long end;

    McapRecorder(Container container, Path file, int chunkBytes) throws IOException {
        super(container, file, Message.Encoding.CDR, chunkBytes);
        emit(MAGIC);
        emit(record(1, new Bytes().prefixed("ros2").prefixed("navlab")));
    }

    @Override
    void declare(int id, String topic, String type, String definition) {
        boolean ros1 = encoding == Message.Encoding.ROS1;
        byte[] schema = record(
                3,
                new Bytes()
                        .integer(2, id)
                        .prefixed(type)
                        .prefixed(ros1 ? "ros1msg" : "ros2msg")
                        .prefixed(definition));
        byte[] channel = record(
                4,
                new Bytes()
                        .integer(2, id)
                        .integer(2, id)
                        .prefixed(topic)
                        .prefixed(ros1 ? "ros1" : "cdr")
                        .integer(4, 0));
        chunk.raw(schema).raw(channel);
        schemas.raw(schema);
        channels.raw(channel);
    }

    @Override
    byte[] messageRecord(int id, long recordedNanos, byte[] message) {
        counts.merge(id, 1L, Long::sum);
        return record(
                5,
                new Bytes()
                        .integer(2, id)
                        .integer(4, 0)
                        .integer(8, recordedNanos)
                        .integer(8, recordedNanos)
                        .raw(message));
    }

    @Override
    void writeChunk(long first, long last) throws IOException {
        start = Math.min(start, first);
        end = Math.max(end, last);
        byte[] records = chunk.toByteArray();
        byte[] packed = container.pack(records);
        CRC32 crc = new CRC32();
        crc.update(records, 0, container.codec.isEmpty() ? 0 : records.length);
        long offset = position;
        Bytes fields = new Bytes()
                .integer(8, first)
                .integer(8, last)
                .integer(8, records.length)
                .integer(4, crc.getValue());
        emit(record(
                6, fields.prefixed(container.codec).integer(8, packed.length).raw(packed)));
        long after = position;
        Bytes offsets = new Bytes();
        for (Map.Entry<Integer, List<Entry>> topic : entries.entrySet()) {
            Bytes places = new Bytes();
            topic.getValue().forEach(entry -> places.integer(8, entry.nanos()).integer(8, entry.offset()));
            offsets.integer(2, topic.getKey()).integer(8, position);
            emit(record(7, new Bytes().integer(2, topic.getKey()).prefixed(places.toByteArray())));
        }
        Bytes index = new Bytes()
                .integer(8, first)
                .integer(8, last)
                .integer(8, offset)
                .integer(8, after - offset);
        index.prefixed(offsets.toByteArray()).integer(8, position - after).prefixed(container.codec);
        chunkIndexes.raw(record(8, index.integer(8, packed.length).integer(8, records.length)));
    }

    @Override
    void writeIndex() throws IOException {
        emit(record(15, new Bytes().integer(4, 0)));
        long summary = position;
        emit(schemas.toByteArray());
        emit(channels.toByteArray());
        emit(chunkIndexes.toByteArray());
        Bytes byChannel = new Bytes();
        counts.forEach((id, count) -> byChannel.integer(2, id).integer(8, count));
        Bytes statistics = new Bytes()
                .integer(8, counts.values().stream().mapToLong(count -> count).sum());
        statistics
                .integer(2, counts.size())
                .integer(4, counts.size())
                .integer(8, 0)
                .integer(4, chunks);
        emit(record(11, statistics.integer(8, start).integer(8, end).prefixed(byChannel.toByteArray())));
        emit(record(2, new Bytes().integer(8, summary).integer(8, 0).integer(4, 0)));
        emit(MAGIC);
    }

    private static byte[] record(int opcode, Bytes fields) {
        return new Bytes()
                .integer(1, opcode)
                .integer(8, fields.size())
                .raw(fields.toByteArray())
                .toByteArray();
    }
}
