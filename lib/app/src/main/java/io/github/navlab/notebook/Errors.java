package io.github.navlab.notebook;

/** Words a failed statement for the person who typed it. */
final class Errors {
    private Errors() {}

    /** A printed stack trace, without its frames if navlab raised it, and with the remedy if memory ran out. */
    static String forUsers(String trace) {
        int frames = trace.indexOf("\n\tat ");
        String message = frames < 0 ? trace : trace.substring(0, frames);
        if (message.contains("Java heap space")) {
            return message + "\nAll " + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB are used. Raise the limit with NAVLAB_HEAP, as in NAVLAB_HEAP=8g navlab lab.";
        }
        return trace.startsWith("\n\tat io.github.navlab.", frames) ? message : trace;
    }
}
