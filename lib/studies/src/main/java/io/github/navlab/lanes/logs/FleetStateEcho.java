package io.github.navlab.lanes.logs;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Lines;
import io.github.navlab.io.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads what {@code ros2 topic echo /fleet_states} prints. That is YAML in all but name: it has warnings mixed in and ends
 * wherever it was stopped, so it is read line by line. The locations under {@code path} are plans, not positions.
 */
final class FleetStateEcho {
    private static final int OUTSIDE = -1;

    private record State(String robot, String level, double time, double x, double y, double yaw) {}

    private final Lines lines;
    private final LoggedPoses log;
    private final Map<String, String> location = new HashMap<>();
    private String fleet = "";
    private String robot = "";
    private int locationIndent = OUTSIDE;
    private long locationLine;

    /** The robots of the message in hand, and the line of its latest key, or 0 between messages. */
    private final List<State> message = new ArrayList<>();

    private long lastKeyLine;
    private String lastKey = "";
    private boolean startsInsideMessage;
    private boolean hasShortenedList;

    private FleetStateEcho(Lines lines, LoggedPoses log) {
        this.lines = lines;
        this.log = log;
    }

    static LoggedPoses read(Lines lines, LoggedPoses log) {
        new FleetStateEcho(lines, log).readAll();
        return log;
    }

    /** Without the service's name that docker compose puts before each line. */
    static String unprefixed(String line) {
        return line.indexOf('|') < 0 ? line : line.replaceFirst("^[\\w.-]++ ++\\| ?", "");
    }

    private void readAll() {
        while (lines.next()) {
            String line = unprefixed(lines.text());
            int indent = 0;
            while (indent < line.length() && " -\t".indexOf(line.charAt(indent)) >= 0) {
                indent++;
            }
            int colon = line.indexOf(':');
            if (line.strip().equals("---")) {
                endMessage();
            } else if (line.stripTrailing().equals("- '...'")) {
                hasShortenedList = true;
            } else if (colon > indent && Character.isLowerCase(line.charAt(indent))) {
                accept(
                        indent,
                        line.substring(indent, colon),
                        line.substring(colon + 1).strip());
            }
        }
        if (lastKeyLine > 0) {
            endCutMessage();
        }
        if (hasShortenedList) {
            log.warnings.add(
                    log.name + " lists only the first robots of a message. Echo the topic with --full-length.");
        }
    }

    /** The last level name may have lost its end, and then it is the start of a name seen before. */
    private void endCutMessage() {
        String level = unquoted(location.getOrDefault("level_name", ""));
        List<String> known = Stream.concat(
                        log.tracks().stream().map(track -> String.valueOf(track.level())),
                        message.stream().map(State::level))
                .toList();
        boolean cutName = lastKey.equals("level_name")
                && !known.contains(level)
                && known.stream().anyMatch(name -> name.startsWith(level));
        boolean cutLocation = locationIndent != OUTSIDE && (!isComplete() || cutName);
        if (cutLocation) {
            locationIndent = OUTSIDE;
        }
        log.warnings.add(Text.located(
                Path.of(log.name),
                lastKeyLine,
                "the file is cut off inside a message, so "
                        + (cutLocation
                                ? "the location from line " + locationLine + " is skipped."
                                : "robots may be missing from that message.")));
        endMessage();
    }

    private void endMessage() {
        endLocation();
        if (startsInsideMessage && fleet.isEmpty() && lastKeyLine > 0) {
            log.warnings.add(log.name + " starts inside a message, which is skipped.");
            message.clear();
        }
        message.forEach(state -> log.add(state.robot, state.level, state.time, state.x, state.y, state.yaw));
        message.clear();
        startsInsideMessage = false;
        lastKeyLine = 0;
        fleet = "";
        robot = "";
    }

    private void accept(int indent, String key, String value) {
        startsInsideMessage |= lastKey.isEmpty() && indent > 0 && !key.equals("name");
        lastKey = key;
        lastKeyLine = lines.number();
        if (locationIndent != OUTSIDE && indent > locationIndent) {
            location.put(key, value);
            return;
        }
        endLocation();
        switch (key) {
            case "name" -> robot = unquoted(value);
            case "robots" -> fleet = robot;
            case "location" -> {
                locationIndent = indent;
                locationLine = lines.number();
                location.clear();
            }
            default -> {}
        }
    }

    private void endLocation() {
        if (locationIndent != OUTSIDE) {
            if (!isComplete()) {
                throw new InputException(
                        lines.file(),
                        locationLine,
                        "this location lacks x, y, yaw or level_name. Complete or remove the message.");
            }
            double time = location.containsKey("sec") ? number("sec") + number("nanosec") / 1e9 : Double.NaN;
            message.add(new State(
                    LoggedPoses.robot(fleet, robot),
                    unquoted(location.getOrDefault("level_name", "")),
                    time,
                    number("x"),
                    number("y"),
                    number("yaw")));
            locationIndent = OUTSIDE;
        }
    }

    private boolean isComplete() {
        return Stream.of("x", "y", "yaw", "level_name")
                .noneMatch(key -> location.getOrDefault(key, "").isEmpty());
    }

    private double number(String key) {
        return LogReader.number(lines.file(), locationLine, location.getOrDefault(key, "0"));
    }

    private static String unquoted(String text) {
        boolean quoted = text.length() > 1 && "'\"".indexOf(text.charAt(0)) >= 0 && text.endsWith(text.substring(0, 1));
        return quoted ? text.substring(1, text.length() - 1).replace("''", "'") : text;
    }
}
