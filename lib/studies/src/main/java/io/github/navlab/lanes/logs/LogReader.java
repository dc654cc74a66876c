package io.github.navlab.lanes.logs;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Rows;
import io.github.navlab.io.Text;
import io.github.navlab.io.TextFile;
import io.github.navlab.recording.FleetStates;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.RecordingFiles;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Tells what kind of pose log a file is, and hands it to its reader. Text is opened once, so it may come from a pipe.
 *
 * @hidden
 */
public final class LogReader {
    private static final int LINES_TO_TELL = 2000;
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\{\\s*(\".*)?|\\[\\s*([{\"].*)?)");
    private static final Pattern ECHO_KEY = Pattern.compile("\\s*(robots|location):\\s*(\\[])?\\s*");
    private static final Pattern CONFIG_KEY = Pattern.compile("(rmf_fleet|fleet_manager|levels):");
    private static final Pattern ROS_LOG = Pattern.compile("\\[ ?(DEBUG|INFO|WARN|WARNING|ERROR|FATAL)]");

    private enum Kind {
        TABLE,
        ADAPTER_LOG,
        ECHO,
        JSON
    }

    private LogReader() {}

    /** An empty topic is the same as none. */
    public static LoggedPoses read(Path given, String topic) {
        if (!topic.isEmpty() || RecordingFiles.isRecording(given)) {
            return recording(given, topic);
        }
        var joined = RecordingFiles.split(given);
        if (joined.isPresent()) {
            return recording(joined.get().recording(), joined.get().topic());
        }
        try (TextFile text = TextFile.open(given)) {
            LoggedPoses log = new LoggedPoses(String.valueOf(text.file().getFileName()));
            log.inputs.add(text.file());
            Kind kind = kind(text);
            log.inRmfFrame = kind != Kind.TABLE;
            switch (kind) {
                case TABLE -> log = PoseTable.read(Rows.of(text.lines()), log);
                case ADAPTER_LOG -> AdapterLog.read(text.logLines(), log);
                case ECHO -> requireStates(text.file(), FleetStateEcho.read(text.logLines(), log));
                case JSON -> requireStates(text.file(), FleetStateJson.read(text.logLines(), log));
            }
            return log;
        }
    }

    private static Kind kind(TextFile text) {
        List<String> head = text.head().lines().limit(LINES_TO_TELL).toList();
        boolean startsAsJson = head.stream()
                .map(FleetStateJson::withoutConsoleText)
                .filter(line -> !line.isBlank())
                .limit(1)
                .anyMatch(JSON_START.asMatchPredicate());
        // A node's messages also turn up in fleet states, so alone they settle nothing.
        boolean logged = false;
        boolean hasStates = false;
        for (String line : head) {
            boolean state = startsAsJson && line.contains("\"robots\"");
            boolean comment = line.startsWith("#");
            hasStates |= state;
            logged |= !comment && ROS_LOG.matcher(line).find();
            if (!logged && CONFIG_KEY.matcher(line).lookingAt()) {
                throw new InputException(
                        text.file(),
                        "this is a fleet config or a graph, not a log of poses. Check the order of the files.");
            } else if (!logged && !startsAsJson && PoseTable.isHeader(line)) {
                // Its notes may quote an adapter.
                return Kind.TABLE;
            } else if (!state && !comment && AdapterLog.holdsMessage(line) && (logged || !hasStates)) {
                return Kind.ADAPTER_LOG;
            } else if (ECHO_KEY.matcher(FleetStateEcho.unprefixed(line)).matches()
                    && (!logged || line.contains("location"))) {
                return Kind.ECHO;
            }
        }
        return logged && !hasStates ? Kind.ADAPTER_LOG : startsAsJson ? Kind.JSON : Kind.TABLE;
    }

    private static LoggedPoses recording(Path file, String topic) {
        Recording recording = Recording.open(file);
        List<String> states = recording.topics().stream()
                .filter(FleetStates::holdsStates)
                .map(Recording.Topic::name)
                .toList();
        boolean onlyStates = states.size() == 1 && topic.isEmpty();
        if (!onlyStates && !states.contains(topic)) {
            LoggedPoses log = LoggedPoses.of(topic.isEmpty() ? Trajectory.read(file) : Trajectory.read(file, topic));
            log.inRmfFrame = states.stream().anyMatch(state -> topic.startsWith(state + ":"));
            return log;
        }
        LoggedPoses log = new LoggedPoses(recording.name());
        log.inRmfFrame = true;
        FleetStates.read(
                recording,
                onlyStates ? states.get(0) : topic,
                (fleet, robot, time, level, x, y, yaw) ->
                        log.add(LoggedPoses.robot(fleet, robot), level, time, x, y, yaw));
        log.inputs.addAll(recording.files());
        log.warnings.addAll(recording.warnings());
        requireStates(file, log);
        return log;
    }

    private static void requireStates(Path file, LoggedPoses log) {
        if (log.size() == 0) {
            throw new InputException(
                    file,
                    "no fleet state in it has a robot with a location. Check that the adapter had added its robots.");
        }
        log.warnings.add(
                "Fleet states show a robot that is merged onto a waypoint at the waypoint's own position, so they can hide an offset.");
    }

    /** A number in a line of text. */
    static double number(Path file, long line, String text) {
        double value = Text.decimal(text);
        if (!Double.isFinite(value)) {
            throw new InputException(
                    file, line, Text.quote(text) + " is not a finite number. Correct or remove this pose.");
        }
        return value;
    }
}
