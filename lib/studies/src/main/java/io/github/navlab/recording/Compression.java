package io.github.navlab.recording;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdException;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;

/** The codecs that recorders use, and gzip for a whole file. */
final class Compression {
    private Compression() {}

    static InputStream unpacking(String codec, InputStream packed) throws IOException {
        return switch (codec) {
            case "zstd" -> new ZstdInputStreamNoFinalizer(packed, RecyclingBufferPool.INSTANCE);
            case "lz4" -> new Lz4Frames(packed);
            case "bz2" -> new BZip2CompressorInputStream(new BufferedInputStream(packed));
            default -> throw new IOException("the compression " + Text.quote(codec) + " is not bz2, lz4 or zstd");
        };
    }

    /** One message that rosbag2 compressed by itself. */
    static ByteBuffer unpackMessage(ByteBuffer message, int largest) throws IOException {
        byte[] packed = ByteSource.copy(message);
        long size = Zstd.getFrameContentSize(packed);
        if (size > 0 && size < 1 << 20) {
            try {
                return ByteBuffer.wrap(Zstd.decompress(packed, (int) size));
            } catch (ZstdException e) {
                throw new IOException("a compressed message cannot be unpacked", e);
            }
        }
        try (InputStream stream = unpacking("zstd", new ByteArrayInputStream(packed))) {
            byte[] bytes = stream.readNBytes(largest);
            if (stream.read() >= 0) {
                throw new IOException("a message unpacks past the limit of " + (largest >> 20) + " MiB");
            }
            return ByteBuffer.wrap(bytes);
        }
    }

    /** Unpacks a file that is compressed whole, by "zstd" or "gzip", as far as it is sound; says whether all of it was. */
    static boolean unpackFile(String codec, Path packed, Path target) throws IOException {
        var progress = new Progress("Unpacking " + packed.getFileName(), (double) Files.size(packed));
        byte[] block = new byte[128 << 10];
        try (FileChannel file = FileChannel.open(packed);
                InputStream in = codec.equals("gzip")
                        ? new GZIPInputStream(Channels.newInputStream(file), block.length)
                        : unpacking(codec, Channels.newInputStream(file));
                OutputStream out = Files.newOutputStream(target)) {
            for (long total = 0; total <= Limits.UNPACKED_FILE_BYTES; ) {
                int count;
                try {
                    count = in.read(block);
                } catch (IOException cut) {
                    Progress.checkInterrupt();
                    return false;
                }
                if (count < 0) {
                    return true;
                }
                out.write(block, 0, count);
                total += count;
                progress.reached((double) file.position());
            }
        }
        throw new InputException(
                packed,
                "unpacks to more than the limit of " + (Limits.UNPACKED_FILE_BYTES >> 30) + " GiB. Unpack it with "
                        + codec + ", and name the result.");
    }
}
