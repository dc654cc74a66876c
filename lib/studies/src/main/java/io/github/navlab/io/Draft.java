package io.github.navlab.io;

import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Objects;

/**
 * An output that waits in a file of its own until it is whole. It then replaces the file that its name leads to, through
 * any symbolic links, or is copied into a pipe or a device.
 */
final class Draft {
    private static final Path STDOUT = Path.of("/dev/stdout");

    /** As many as Linux follows. */
    private static final int MOST_LINKS = 40;

    /** Where the output will be, as an absolute path that is no link to a file. */
    final Path target;

    private final boolean isStdout;
    private final boolean isStream;
    private final Path part;

    Draft(Path file) throws IOException {
        isStdout = Files.exists(file) && Files.exists(STDOUT) && Files.isSameFile(file, STDOUT);
        isStream = isStdout || (Files.exists(file) && !Files.isRegularFile(file));
        target = isStream ? file.toAbsolutePath() : behindLinks(file.toAbsolutePath());
        String name = ".navlab-" + ProcessHandle.current().pid() + "-" + System.nanoTime() + ".part";
        part = isStream ? Path.of(System.getProperty("java.io.tmpdir"), name) : target.resolveSibling(name);
    }

    void write(OutputFiles.Content content) throws IOException {
        part.toFile().deleteOnExit(); // For Ctrl-C.
        Files.createFile(part);
        if (!isStream && Files.exists(target)) {
            takePermissions();
        }
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(part))) {
            content.writeTo(out);
        }
    }

    void publish() throws IOException {
        if (isStdout) {
            // Opened again by name, a redirected stdout would have a second position, and be written over.
            Files.copy(part, new FileOutputStream(FileDescriptor.out));
        } else if (isStream) {
            try (OutputStream out = Files.newOutputStream(target, StandardOpenOption.WRITE)) {
                Files.copy(part, out);
            }
        } else {
            Files.move(part, target, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    void discard() {
        part.toFile().delete();
    }

    /** Renaming needs no right to the file itself, so its protection is checked here, for root too. */
    private void takePermissions() throws IOException {
        var old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
        if (!Files.isWritable(target)
                || (old != null && !old.readAttributes().permissions().contains(OWNER_WRITE))) {
            throw new AccessDeniedException(target.toString(), null, "it is write-protected");
        }
        if (old != null) {
            Files.setPosixFilePermissions(part, old.readAttributes().permissions());
        }
    }

    /** The file need not exist yet. Its folder is made if it is missing. */
    private static Path behindLinks(Path file) throws IOException {
        Path place = file;
        for (int links = 0; Files.isSymbolicLink(place); links++) {
            if (links == MOST_LINKS) {
                throw new FileSystemException(file.toString(), null, "its symbolic links form a loop");
            }
            place = place.resolveSibling(Files.readSymbolicLink(place));
        }
        Path folder = Objects.requireNonNull(place.getParent());
        return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                .toRealPath()
                .resolve(place.getFileName());
    }
}
