package io.github.navlab.io;

import java.nio.file.Path;

/**
 * Input that navlab cannot use. The message is meant for the user as it stands: the file and line where known, what is
 * wrong, and what to do.
 */
public final class InputException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    /** A problem that belongs to no one file; {@code message} says what is wrong and what to do. */
    public InputException(String message) {
        super(message);
    }

    /** A problem with a whole file. */
    public InputException(Path file, String message) {
        super(file + ": " + message);
    }

    /** A problem on a line, counted from 1. */
    public InputException(Path file, long line, String message) {
        super(Text.located(file, line, message));
    }
}
