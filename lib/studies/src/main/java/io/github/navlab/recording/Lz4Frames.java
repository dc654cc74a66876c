package io.github.navlab.recording;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.commons.codec.digest.XXHash32;

/**
 * LZ4's frames and blocks. Commons Compress decodes them byte by byte through streams, at about 30 MB/s, which is slower
 * than a depth camera records.
 */
final class Lz4Frames extends InputStream {
    private static final int MAGIC = 0x184D2204;
    private static final int WINDOW = 64 << 10;
    private static final int HAS_CONTENT_CHECKSUM = 0x04;
    private static final int HAS_CONTENT_SIZE = 0x08;
    private static final int HAS_BLOCK_CHECKSUMS = 0x10;
    private static final int INDEPENDENT_BLOCKS = 0x20;
    /** A length in a token that goes on in the bytes after it, for as long as they are 255. */
    private static final int LONG_RUN = 15;

    private static final int SHORTEST_MATCH = 4;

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
        block = block.length >= WINDOW + largestBlock ? block : Arrays.copyOf(block, WINDOW + largestBlock);
        System.arraycopy(block, filled - next, block, 0, next);
        ByteBuffer bytes = packed.take(length + (has(HAS_BLOCK_CHECKSUMS) ? Integer.BYTES : 0));
        int start = bytes.arrayOffset() + bytes.position();
        if (has(HAS_BLOCK_CHECKSUMS)) {
            XXHash32 hash = new XXHash32();
            hash.update(bytes.array(), start, length);
            if (bytes.getInt(bytes.position() + length) != (int) hash.getValue()) {
                throw new IOException("an LZ4 block does not match its checksum");
            }
        }
        if (word < 0) {
            bytes.get(block, next, length);
            filled = next + length;
        } else {
            filled = unpack(bytes.array(), start, start + length);
        }
        if (has(HAS_CONTENT_CHECKSUM)) {
            content.update(block, next, filled - next);
        }
    }

    /**
     * Unpacks a block behind the bytes that were kept, and gives its end. A block is a series of sequences: a token with
     * two lengths, so many bytes as they stand, then the distance back to a match to repeat. The last has no match.
     */
    private int unpack(byte[] in, int at, int end) throws IOException {
        int out = next;
        int outEnd = next + largestBlock;
        while (at < end) {
            int token = in[at++] & 0xff;
            int literals = token >> 4;
            for (boolean more = literals == LONG_RUN; more && at < end; more = in[at++] == -1) {
                literals += in[at] & 0xff;
            }
            require(literals <= end - at && literals <= outEnd - out);
            System.arraycopy(in, at, block, out, literals);
            at += literals;
            out += literals;
            if (at == end) {
                break;
            }
            require(end - at >= 2);
            int from = out - ((in[at] & 0xff) | (in[at + 1] & 0xff) << 8);
            at += 2;
            int match = token & LONG_RUN;
            for (boolean more = match == LONG_RUN; more && at < end; more = in[at++] == -1) {
                match += in[at] & 0xff;
            }
            int matchEnd = out + match + SHORTEST_MATCH;
            require(from >= 0 && from < out && matchEnd <= outEnd);
            // A match may overlap its own output, and then repeats: each copy doubles what there is to copy.
            while (out < matchEnd) {
                int count = Math.min(out - from, matchEnd - out);
                System.arraycopy(block, from, block, out, count);
                out += count;
            }
        }
        return out;
    }

    private static void require(boolean sound) throws IOException {
        if (!sound) {
            throw new IOException("an LZ4 block cannot be unpacked");
        }
    }

    private boolean has(int flag) {
        return (flags & flag) != 0;
    }
}
