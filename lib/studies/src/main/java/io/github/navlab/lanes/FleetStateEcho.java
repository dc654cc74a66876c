package io.github.navlab.lanes;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Lines;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Reads what {@code ros2 topic echo /fleet_states} prints. That is YAML in all but name: it has warnings mixed in and ends
 * wherever it was stopped, so it is read line by line. The locations under {@code path} are plans, not positions.
 */
final class FleetStateEcho {
    private static final int OUTSIDE = -1;

    private final Lines lines;
    private final PoseLogBuilder log;
    private final Map<String, String> location = new HashMap<>();
    private String fleet = "";
    private String robot = "";
    private int locationIndent = OUTSIDE;
    private long locationLine;

    private FleetStateEcho(Lines lines, PoseLogBuilder log) {
        this.lines = lines;
        this.log = log;
    }

    static PoseLogBuilder read(Path file, PoseLogBuilder log) {
        try (Lines lines = Lines.openLog(file)) {
            new FleetStateEcho(lines, log).readAll();
        }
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
                endLocation();
                fleet = "";
                robot = "";
            } else if (colon > indent && Character.isLowerCase(line.charAt(indent))) {
                accept(
                        indent,
                        line.substring(indent, colon),
                        line.substring(colon + 1).strip());
            }
        }
        if (locationIndent != OUTSIDE && !isComplete()) {
            log.warnings.add(lines.file().getFileName() + " ends inside the location of line " + locationLine
                    + ", which is left out.");
        } else {
            endLocation();
        }
    }

    private void accept(int indent, String key, String value) {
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
            log.add(
                    PoseLogBuilder.robot(fleet, robot),
                    unquoted(location.getOrDefault("level_name", "")),
                    time,
                    number("x"),
                    number("y"),
                    number("yaw"));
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
