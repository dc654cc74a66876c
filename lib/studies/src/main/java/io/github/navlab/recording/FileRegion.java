package io.github.navlab.recording;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A stretch of an open file as a stream, which skips without reading. It ends early if the file does. */
final class FileRegion extends InputStream {
    private final FileChannel file;
    private final long end;
    private long position;

    FileRegion(FileChannel file, long start, long length) throws IOException {
        long size = file.size();
        if (start < 0 || start > size || length < 0) {
            throw new IOException("an offset points outside the file");
        }
        this.file = file;
        position = start;
        end = start + Math.min(length, size - start);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (position == end) {
            return length == 0 ? 0 : -1;
        }
        int count = file.read(ByteBuffer.wrap(into, offset, (int) Math.min(length, end - position)), position);
        position += Math.max(count, 0);
        return count;
    }

    @Override
    public long skip(long count) {
        long skipped = Math.min(count, end - position);
        position += skipped;
        return skipped;
    }
}
