package io.github.navlab.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Standard output, which remembers why a write failed. A {@link PrintWriter} would hide that. */
final class Stdout extends FileOutputStream {
    private static final int TYPE_BITS = 0xF000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xC000;

    private @Nullable IOException failure;

    Stdout() {
        super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int start, int length) {
        try {
            if (failure == null) {
                super.write(bytes, start, length);
            }
        } catch (IOException e) {
            failure = e;
        }
    }

    /** Whether all was written. If not, says why, unless the reader of a pipe just stopped, as {@code head} does. */
    boolean isComplete(PrintWriter err) {
        if (failure != null && !isPipe()) {
            err.println("navlab: the output is incomplete, because it could not be written (" + failure.getMessage()
                    + "). Send it to another place.");
        }
        return failure == null;
    }

    private static boolean isPipe() {
        try {
            int type = (int) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & TYPE_BITS;
            return type == PIPE || type == SOCKET;
        } catch (IOException | UnsupportedOperationException e) {
            return false;
        }
    }
}
