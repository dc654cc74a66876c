package io.github.navlab.recording.writing;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** The ways to store a recording in one file. */
public enum Container {
    BAG("bag", ""),
    BAG_BZ2("bag", "bz2"),
    BAG_LZ4("bag", "lz4"),
    MCAP("mcap", ""),
    MCAP_ZSTD("mcap", "zstd"),
    MCAP_LZ4("mcap", "lz4"),
    SQLITE("db3", "");

    public final String extension;
    final String codec;

    Container(String extension, String codec) {
        this.extension = extension;
        this.codec = codec;
    }

    /** Starts the file {@code name} with this container's extension, ending a chunk when it passes a size. */
    public Recorder open(Path folder, String name, int chunkBytes) throws IOException {
        Path file = folder.resolve(name + "." + extension);
        Files.deleteIfExists(file);
        return switch (extension) {
            case "bag" -> new BagRecorder(this, file, chunkBytes);
            case "mcap" -> new McapRecorder(this, file, chunkBytes);
            default -> new SqliteRecorder(file);
        };
    }

    byte[] pack(byte[] records) throws IOException {
        return switch (codec) {
            case "zstd" -> Zstd.compress(records);
            case "lz4" -> lz4(records);
            case "bz2" -> {
                Bytes packed = new Bytes();
                try (OutputStream out = new BZip2CompressorOutputStream(packed, 1)) {
                    out.write(records);
                }
                yield packed.toByteArray();
            }
            default -> records;
        };
    }

    /** A greedy LZ4 frame of 64 KiB blocks that refer to earlier blocks, as those of rosbag2's MCAP writer do. */
    private static byte[] lz4(byte[] data) {
        Bytes frame = new Bytes().integer(4, 0x184D2204).integer(3, 0xC04040);
        ByteBuffer words = ByteBuffer.wrap(data);
        int[] seen = new int[1 << 12];
        for (int start = 0; start < data.length; start += 1 << 16) {
            int end = Math.min(data.length, start + (1 << 16));
            Bytes block = new Bytes();
            int literals = start;
            for (int at = start; at < end - 12; ) {
                int slot = (words.getInt(at) * 0x9E3779B1) >>> 20;
                int from = seen[slot];
                seen[slot] = at;
                int length = 0;
                while (from < at
                        && at - from < 1 << 16
                        && at + length < end - 5
                        && data[from + length] == data[at + length]) {
                    length++;
                }
                if (length < 4) {
                    at++;
                    continue;
                }
                extend(sequence(block, data, literals, at, length - 4).integer(2, at - from), length - 4);
                at += length;
                literals = at;
            }
            sequence(block, data, literals, end, 0);
            if (block.size() < end - start) {
                frame.prefixed(block.toByteArray());
            } else {
                frame.integer(4, 0x80000000L | (end - start)).write(data, start, end - start);
            }
        }
        return frame.integer(4, 0).toByteArray();
    }

    private static Bytes sequence(Bytes block, byte[] data, int from, int to, int match) {
        block.write(Math.min(15, to - from) << 4 | Math.min(15, match));
        extend(block, to - from);
        block.write(data, from, to - from);
        return block;
    }

    private static void extend(Bytes block, int length) {
        for (int rest = length - 15; rest >= 0; rest -= 255) {
            block.write(Math.min(255, rest));
        }
    }
}
