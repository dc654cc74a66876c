package io.github.navlab.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Writes files whole or not at all, and never over an input. */
public final class OutputFiles {
    /** A job may replace what it wrote itself, even after reading it back: notebook cells are run again and again. */
    static final Set<Path> WRITTEN = ConcurrentHashMap.newKeySet();

    /** Each target's draft, while a group of files is being written. */
    private static final ThreadLocal<Map<Path, Draft>> DRAFTS = new ThreadLocal<>();

    /** The bytes of a file, produced on demand. */
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private OutputFiles() {}

    /** Does some work, whose files appear only once all of it has succeeded. */
    public static <T> T together(Supplier<T> work) {
        if (DRAFTS.get() != null) {
            return work.get();
        }
        Map<Path, Draft> drafts = new LinkedHashMap<>();
        DRAFTS.set(drafts);
        try {
            T result = work.get();
            drafts.values().forEach(OutputFiles::publish);
            return result;
        } finally {
            DRAFTS.remove();
            drafts.values().forEach(Draft::discard);
        }
    }

    /** Where the files of the current {@link #together} will be, as absolute paths. */
    public static List<Path> pending() {
        return DRAFTS.get() == null ? List.of() : List.copyOf(DRAFTS.get().keySet());
    }

    public static Path writeText(Path target, String text) {
        return write(target, out -> out.write(text.getBytes(UTF_8)));
    }

    /** Writes the file, making its folder if needed, and returns its path with {@code ~} expanded. */
    public static Path write(Path target, Content content) {
        return together(() -> {
            Path file = InputFiles.path(target.toString());
            requireReplaceable(file);
            try {
                Draft draft = new Draft(file);
                if (DRAFTS.get().putIfAbsent(draft.target, draft) != null) {
                    throw new InputException(file, "two outputs have this name. Give each a name of its own.");
                }
                draft.write(content);
                return file;
            } catch (IOException e) {
                throw unwritable(file, e);
            }
        });
    }

    private static void publish(Draft draft) {
        try {
            draft.publish();
            WRITTEN.add(draft.target);
        } catch (IOException e) {
            throw unwritable(draft.target, e);
        }
    }

    private static void requireReplaceable(Path file) {
        if (Files.isDirectory(file)) {
            throw new InputException(file, "this is a folder. Name a file to write.");
        }
        if (!Files.isRegularFile(file)) {
            return;
        }
        for (Path input : InputFiles.opened()) {
            try {
                if (Files.exists(input) && Files.isSameFile(input, file) && !WRITTEN.contains(input.toRealPath())) {
                    throw new InputException(
                            file, "this is an input, and navlab never writes over one. Choose another name.");
                }
            } catch (IOException e) {
                throw InputFiles.unreadable(input, e);
            }
        }
    }

    private static InputException unwritable(Path file, IOException cause) {
        String reason = cause instanceof AccessDeniedException denied && denied.getReason() == null
                ? "permission denied"
                : cause instanceof FileAlreadyExistsException
                        ? "its folder is a file"
                        : cause instanceof FileSystemException system ? system.getReason() : cause.getMessage();
        return new InputException(
                file, "cannot be written" + (reason == null ? "" : " (" + reason + ")") + ". Choose another place.");
    }
}
