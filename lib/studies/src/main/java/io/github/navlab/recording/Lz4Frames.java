package io.github.navlab.recording;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.commons.codec.digest.XXHash32;
import org.apache.commons.compress.compressors.lz4.BlockLZ4CompressorInputStream;

/**
 * LZ4's frame format round the library's block decoder. MCAP writers link each block to those before it, and for such
 * blocks the library's own frame reader moves its whole window after every match, which is many times slower.
 */
final class Lz4Frames extends InputStream {
    private static final int MAGIC = 0x184D2204;
    private static final int WINDOW = 64 << 10;
    private static final int HAS_CONTENT_CHECKSUM = 0x04;
    private static final int HAS_CONTENT_SIZE = 0x08;
    private static final int HAS_BLOCK_CHECKSUMS = 0x10;
    private static final int INDEPENDENT_BLOCKS = 0x20;

    private final ByteSource packed;
    private final XXHash32 content = new XXHash32();
    /** The frame's flags; 0 between frames. */
    private int flags;

    private int largestBlock;
    private byte[] block = {};
    private int next;
    private int filled;

    Lz4Frames(InputStream packed) {
        this.packed = new ByteSource(packed);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        while (next == filled) {
            if (flags != 0) {
                readBlock();
            } else if (packed.hasMore()) {
                readHeader();
            } else {
                return -1;
            }
        }
        int count = Math.min(length, filled - next);
        System.arraycopy(block, next, into, offset, count);
        next += count;
        return count;
    }

    private void readHeader() throws IOException {
        ByteBuffer header = packed.take(6);
        int magic = header.getInt();
        flags = header.get();
        largestBlock = 1 << (8 + 2 * (header.get() >> 4 & 7));
        // Version 1, without a dictionary.
        if (magic != MAGIC || (flags & 0xc3) != 0x40 || largestBlock < WINDOW) {
            throw new IOException("a chunk is not LZ4");
        }
        packed.skip(has(HAS_CONTENT_SIZE) ? 9 : 1);
        content.reset();
        next = 0;
        filled = 0;
    }

    private void readBlock() throws IOException {
        int word = (int) packed.uint32();
        int length = word & Integer.MAX_VALUE;
        if (word == 0) {
            if (has(HAS_CONTENT_CHECKSUM) && packed.uint32() != content.getValue()) {
                throw new IOException("a chunk does not match its checksum");
            }
            flags = 0;
            return;
        }
        if (length > largestBlock) {
            throw new IOException("an LZ4 block is longer than its frame allows");
        }
        // What later blocks may refer to stays at the front.
        next = has(INDEPENDENT_BLOCKS) ? 0 : Math.min(filled, WINDOW - 1);
        byte[] earlier = Arrays.copyOfRange(block, filled - next, filled);
        block = block.length > WINDOW + largestBlock ? block : new byte[WINDOW + largestBlock + 1];
        System.arraycopy(earlier, 0, block, 0, next);
        byte[] bytes = ByteSource.copy(packed.take(length));
        InputStream stored = new ByteArrayInputStream(bytes);
        try (InputStream data = word < 0 ? stored : decoder(stored, earlier)) {
            filled = next + data.readNBytes(block, next, largestBlock + 1);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new IOException("an LZ4 block cannot be unpacked", e);
        }
        if (filled - next > largestBlock) {
            throw new IOException("an LZ4 block is longer than its frame allows");
        }
        if (has(HAS_BLOCK_CHECKSUMS)) {
            XXHash32 hash = new XXHash32();
            hash.update(bytes, 0, length);
            if (packed.uint32() != hash.getValue()) {
                throw new IOException("an LZ4 block does not match its checksum");
            }
        }
        if (has(HAS_CONTENT_CHECKSUM)) {
            content.update(block, next, filled - next);
        }
    }

    private static InputStream decoder(InputStream stored, byte[] earlier) {
        BlockLZ4CompressorInputStream decoder = new BlockLZ4CompressorInputStream(stored);
        decoder.prefill(earlier);
        return decoder;
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
