package io.github.navlab.notebook;

import io.github.navlab.io.InputException;
import java.util.Optional;

/** Words a failed statement for the person who typed it. */
final class Errors {
    private Errors() {}

    /**
     * The message that stands in for an exception's stack trace: if navlab raised it, if memory ran out, or if it names
     * one of JShell's own classes. Empty if the trace says more.
     */
    static Optional<String> forUsers(String exceptionClass, String message, StackTraceElement[] frames) {
        if (heapAdvice(message).isPresent()) {
            return heapAdvice(message);
        }
        if (exceptionClass.equals(InputException.class.getName())) {
            return Optional.of(message);
        }
        String plain = message.replaceAll("REPL\\.\\$JShell\\$\\w+[.$]", "");
        boolean fromNavlab = frames.length > 0 && frames[0].getClassName().startsWith("io.github.navlab.");
        return fromNavlab || !plain.equals(message) ? Optional.of(exceptionClass + ": " + plain) : Optional.empty();
    }

    /** What to do, if this is the message of a full heap. */
    static Optional<String> heapAdvice(String message) {
        return message.contains("Java heap space")
                ? Optional.of(
                        "Java ran out of memory: all " + (Runtime.getRuntime().maxMemory() >> 20)
                                + " MiB are used. Raise the limit with NAVLAB_HEAP, as in NAVLAB_HEAP=8g navlab lab.")
                : Optional.empty();
    }
}
