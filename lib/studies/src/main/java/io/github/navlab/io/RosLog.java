package io.github.navlab.io;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the readers of ROS's text logs share: a line's stamp, and an eye for lines that a terminal has broken. */
public final class RosLog {
    /** The node's own stamp first, since a launcher or a journal may put another before it. */
    private static final List<Pattern> STAMPS = List.of(
            Pattern.compile("(?:DEBUG|INFO|WARN|WARNING|ERROR|FATAL)]? ?\\[?(\\d{1,12}\\.\\d{1,12})[\\], ]"),
            Pattern.compile("\\[(\\d{1,12}\\.\\d{1,12})]"),
            Pattern.compile("^\\W?(\\d{9,12}\\.\\d{1,12})\\b"));

    private static final int NARROWEST_TERMINAL = 60;

    private int widest = NARROWEST_TERMINAL;
    private int broken;
    private String last = "";

    /** In seconds; NaN if the line has none. */
    public static double stamp(String line) {
        for (Pattern stamp : STAMPS) {
            Matcher found = stamp.matcher(line);
            if (found.find()) {
                return Text.decimal(found.group(1));
            }
        }
        return Double.NaN;
    }

    /** Takes every line in turn. A broken one is of the greatest width, and ends in a pager's mark or runs on below. */
    public void note(String line) {
        if (line.length() > widest) {
            widest = line.length();
            broken = 0;
        } else if (last.length() == widest && last.contains("] [")) {
            broken += last.endsWith(">") || !(line.isBlank() || line.contains("] [")) ? 1 : 0;
        }
        last = line;
    }

    public List<String> warnings(String file) {
        return broken < 2
                ? List.of()
                : List.of(file + ": its lines seem wrapped or cut at " + widest
                        + " characters, and a broken message is missed. Use the log file, not a copy of the screen.");
    }
}
