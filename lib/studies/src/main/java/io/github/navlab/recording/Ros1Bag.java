package io.github.navlab.recording;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A ROS 1 bag of format 2.0. Each record is a header of {@code name=value} fields, then data. */
final class Ros1Bag extends ChunkedFile {
    private static final String MAGIC = "#ROSBAG V2.0\n";
    private static final int MESSAGE = 2;
    private static final int BAG_HEADER = 3;
    private static final int MESSAGE_INDEX = 4;
    private static final int CHUNK = 5;
    private static final int CHUNK_INFO = 6;
    private static final int CONNECTION = 7;

    Ros1Bag(FilePass pass, FileChannel file) throws IOException {
        super(pass, file);
    }

    @Override
    long start() {
        return MAGIC.length();
    }

    @Override
    SortedSet<Long> readIndex() throws IOException {
        ByteSource front = source(0, size);
        String firstLine = ByteSource.text(front.take(start()));
        if (!firstLine.equals(MAGIC)) {
            String format = (firstLine + ByteSource.text(front.take(Math.min(4, size - start()))))
                    .replaceFirst("(?s)#ROS\\w+ V([\\d.]*).*", "$1");
            throw pass.refusal("this is a ROS 1 bag of format " + Text.quote(format) + ", and navlab reads format 2.0."
                    + (format.matches("1\\.[23]")
                            ? " Convert it with 'rosbag fix'."
                            : " Check that it was copied whole."));
        }
        ByteBuffer bag = header(front);
        if (find(bag, "encryptor") != null) {
            throw pass.refusal("this bag is encrypted. Run 'rosbag decrypt' on it first.");
        }
        long indexOffset = field(bag, "index_pos").getLong();
        int connections = field(bag, "conn_count").getInt();
        int chunks = field(bag, "chunk_count").getInt();
        if (indexOffset <= start() || connections < 0 || chunks < 0) {
            throw new EOFException();
        }
        ByteSource index = source(indexOffset, size);
        for (int i = 0; i < connections; i++) {
            readRecord(index, -1);
        }
        channels.values().forEach(channel -> channel.indexed = 0);
        SortedSet<Long> wanted = new TreeSet<>();
        for (int i = 0; i < chunks; i++) {
            long offset = field(header(index), "chunk_pos").getLong();
            for (ByteBuffer counts = index.take(index.uint32()); counts.hasRemaining(); ) {
                Channel channel = channel(counts.getInt());
                channel.indexed += Integer.toUnsignedLong(counts.getInt());
                if (channel.wanted) {
                    wanted.add(offset);
                }
            }
        }
        if (index.hasMore()) {
            throw new IOException("the index is longer than the header says");
        }
        return wanted;
    }

    @Override
    boolean readRecord(ByteSource source, long origin) throws IOException {
        ByteBuffer header = header(source);
        switch (field(header, "op").get()) {
            case MESSAGE -> {
                int id = field(header, "conn").getInt();
                long recorded = Wire.ros1(field(header, "time")).nanos();
                readMessage(id, recorded, source, source.uint32());
            }
            case CONNECTION -> {
                int id = field(header, "conn").getInt();
                String topic = ByteSource.text(field(header, "topic"));
                connect(id, topic, source.take(source.uint32()));
            }
            case CHUNK -> {
                if (origin < 0) {
                    throw new IOException("a chunk is out of place");
                }
                chunk(header, source, origin);
            }
            case BAG_HEADER, MESSAGE_INDEX, CHUNK_INFO -> source.skip(source.uint32());
            default -> throw new IOException("a record is of no known kind");
        }
        return true;
    }

    private void chunk(ByteBuffer header, ByteSource source, long origin) throws IOException {
        String codec = ByteSource.text(field(header, "compression"));
        long unpacked = Integer.toUnsignedLong(field(header, "size").getInt());
        long length = source.uint32();
        long offset = origin + source.position();
        boolean plain = codec.equals("none");
        if (length == 0 && !plain) {
            // The recorder fills in the lengths when it ends a chunk, so this one runs to the end of the file.
            readChunk(offset, size, codec, Limits.CHUNK_BYTES, 0);
        }
        // ROS ignores the size field of a plain chunk, and some tools write a wrong one.
        readChunk(offset, length, plain ? "" : codec, plain ? length : unpacked, 0);
        source.skip(length);
    }

    private void connect(int id, String topic, ByteBuffer fields) throws IOException {
        if (!channels.containsKey(id)) {
            String type = ByteSource.text(field(fields, "type"));
            String definition =
                    Channel.needsDefinition(type) ? ByteSource.text(field(fields, "message_definition")) : "";
            channels.put(id, pass.declare(topic, type, "ros1", definition));
        }
    }

    private static ByteBuffer header(ByteSource source) throws IOException {
        return source.take(source.uint32());
    }

    private static ByteBuffer field(ByteBuffer fields, String name) throws IOException {
        ByteBuffer value = find(fields, name);
        if (value == null) {
            throw new IOException("a record lacks its field '" + name + "'");
        }
        return value;
    }

    /** Works on the array itself, since every message has its header searched three times. */
    private static @Nullable ByteBuffer find(ByteBuffer fields, String name) {
        byte[] bytes = fields.array();
        int base = fields.arrayOffset();
        for (int at = fields.position(), end; fields.limit() - at > 4; at = end) {
            int length = fields.getInt(at);
            at += 4;
            if (length < 0 || length > fields.limit() - at) {
                return null;
            }
            end = at + length;
            int same = 0;
            while (same < name.length() && same < length && bytes[base + at + same] == name.charAt(same)) {
                same++;
            }
            if (same == name.length() && same < length && bytes[base + at + same] == '=') {
                return ByteBuffer.wrap(bytes, base + at + same + 1, length - same - 1)
                        .order(ByteOrder.LITTLE_ENDIAN);
            }
        }
        return null;
    }
}
