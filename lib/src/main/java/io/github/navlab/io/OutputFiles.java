package io.github.navlab.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Writes files whole or not at all, and never over an input. */
public final class OutputFiles {
    /** A job may replace what it wrote itself, even after reading it back: notebook cells are run again and again. */
    static final Set<Path> WRITTEN = ConcurrentHashMap.newKeySet();

    /** The bytes of a file, produced on demand. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFiles() {}

    public static Path writeText(Path target, String text) {
        return write(target, out -> out.write(text.getBytes(UTF_8)));
    }

    /** Writes the file, making its folder if needed, and returns its path with {@code ~} expanded. */
    public static Path write(Path target, Content content) {
        Path file = writable(target);
        Path absolute = file.toAbsolutePath().normalize();
        Path draft = absolute.resolveSibling(".navlab-" + System.nanoTime() + ".part");
        try {
            Files.createDirectories(draft.getParent());
            try (OutputStream out =
                    new BufferedOutputStream(Files.newOutputStream(draft, StandardOpenOption.CREATE_NEW))) {
                content.writeTo(out);
            }
            Files.move(draft, absolute, StandardCopyOption.ATOMIC_MOVE);
            WRITTEN.add(absolute);
            return file;
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new InputException(file, "cannot be written (" + reason + "). Choose another place.");
        } finally {
            draft.toFile().delete();
        }
    }

    /** Whether this job has already written the file. */
    public static boolean isWritten(Path file) {
        return WRITTEN.contains(file.toAbsolutePath().normalize());
    }

    /** Checks a target without writing, so that a job with several outputs can refuse before the first. */
    public static Path writable(Path target) {
        Path file = InputFiles.path(target.toString());
        if (!Files.exists(file)) {
            return file;
        }
        if (!Files.isRegularFile(file)) {
            throw new InputException(file, "this is a folder or a device. Name a file to write.");
        }
        for (Path input : InputFiles.opened()) {
            try {
                if (!WRITTEN.contains(input) && Files.exists(input) && Files.isSameFile(input, file)) {
                    throw new InputException(
                            file, "this is an input, and navlab never writes over one. Choose another name.");
                }
            } catch (IOException e) {
                throw InputFiles.unreadable(input, e);
            }
        }
        return file;
    }
}
