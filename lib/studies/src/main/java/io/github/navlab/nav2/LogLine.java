package io.github.navlab.nav2;

import io.github.navlab.io.RosLog;
import io.github.navlab.io.Text;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of a ROS log. Its message starts after the logger's name, or at its start if it has none. */
record LogLine(long number, String text, int start) {
    private static final Pattern LOGGER = Pattern.compile("\\[([A-Za-z][\\w.]{0,200})]: ");
    private static final Pattern COLOUR = Pattern.compile("\u001b\\[[\\d;]*+m");
    private static final int LONGEST_QUOTE = 200;

    static LogLine of(long number, String text) {
        int end = text.indexOf("]: ");
        return new LogLine(number, text, end < 0 ? 0 : end + "]: ".length());
    }

    boolean has(String words) {
        return text.indexOf(words, start) >= 0;
    }

    boolean hasAny(List<String> phrases) {
        for (String words : phrases) {
            if (has(words)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the logger's name holds this pattern. A line without a logger may be anyone's. */
    boolean mayBeFrom(Pattern name) {
        Matcher logger = LOGGER.matcher(text);
        return !logger.find() || name.matcher(logger.group(1)).find();
    }

    boolean isWarning() {
        return text.contains("WARN");
    }

    /** In seconds; NaN without a stamp. */
    double time() {
        return RosLog.stamp(text);
    }

    /** The message alone, fit to be printed. */
    String message() {
        Matcher logger = LOGGER.matcher(text);
        String message = Text.oneLine(COLOUR.matcher(text.substring(logger.find() ? logger.end() : 0))
                        .replaceAll(""))
                .strip();
        return message.length() > LONGEST_QUOTE ? message.substring(0, LONGEST_QUOTE) + "…" : message;
    }
}
