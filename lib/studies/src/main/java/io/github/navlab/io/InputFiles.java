package io.github.navlab.io;

import java.io.EOFException;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipException;

/** The gate that every input passes. It remembers them, so that no output replaces one, and a report notices a change. */
public final class InputFiles {
    /** Each file with the time of its last change, when it was last opened. */
    private static final Map<Path, Long> OPENED = Collections.synchronizedMap(new LinkedHashMap<>());

    private InputFiles() {}

    /** A path as users type it, with a leading {@code ~} for the home folder. */
    public static Path path(String name) {
        try {
            return name.equals("~") || name.startsWith("~/")
                    ? Path.of(System.getProperty("user.home"), name.substring(1))
                    : Path.of(name);
        } catch (InvalidPathException e) {
            throw new InputException(Text.quote(name) + " is not a file name here: " + e.getReason() + ".");
        }
    }

    /** The file, with {@code ~} expanded, once it is known to exist. Every reader calls this first. */
    public static Path existing(Path given) {
        Path file = path(given.toString());
        if (!Files.exists(file)) {
            throw new InputException(file.toAbsolutePath().normalize(), "no such file. Check the name and the folder.");
        }
        if (Files.isDirectory(file)) {
            throw new InputException(file, "this is a folder. Name a file in it.");
        }
        OPENED.put(file.toAbsolutePath().normalize(), file.toFile().lastModified());
        return file;
    }

    /** The whole text of a document, such as YAML or XML, with {@code \n} line ends. */
    public static String text(Path file) {
        StringBuilder text = new StringBuilder();
        try (Lines lines = Lines.open(file)) {
            while (lines.next()) {
                if (text.append(lines.text()).append('\n').length() > Limits.DOCUMENT_BYTES) {
                    throw new InputException(
                            lines.file(),
                            "larger than the limit of " + (Limits.DOCUMENT_BYTES >> 20)
                                    + " MiB. Check that it is the right file.");
                }
            }
        }
        return text.toString();
    }

    /** The message for a read that failed. */
    public static InputException unreadable(Path file, IOException cause) {
        if (cause instanceof CharacterCodingException) {
            return new InputException(
                    file,
                    Files.isRegularFile(file)
                            ? "this is not UTF-8 text. Check that it is the right file, and save it as UTF-8."
                            : "this is not UTF-8 text, and navlab reads only text from a pipe. Unpack compressed text first. For a recording, name its file.");
        }
        if (cause instanceof ZipException
                || (cause instanceof EOFException && file.toString().endsWith(".gz"))) {
            return new InputException(file, "this is not a whole gzip file. Copy it again, or correct its name.");
        }
        String reason = cause instanceof AccessDeniedException ? "permission denied" : cause.getMessage();
        return new InputException(file, "cannot be read (" + reason + "). Check the file and its permissions.");
    }

    /** The files read so far, as absolute paths, in order. */
    public static List<Path> opened() {
        return List.copyOf(OPENED.keySet());
    }

    /** Whether this absolute path was written after it was last opened. */
    public static boolean hasChanged(Path file) {
        Long then = OPENED.get(file);
        return then != null && then != file.toFile().lastModified();
    }

    /** Starts a new job, which has read and written nothing. */
    public static void forget() {
        OPENED.clear();
        OutputFiles.WRITTEN.clear();
    }
}
