package io.github.navlab.lanes;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Lines;
import io.github.navlab.io.Text;
import io.github.navlab.recording.FleetStates;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.RecordingFiles;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Tells what kind of pose log a file is, and hands it to its reader. */
final class LogReader {
    private static final int LINES_TO_TELL = 2000;
    private static final Pattern JSON_START = Pattern.compile("\\s*(\\{\\s*(\".*)?|\\[\\s*(\\{.*)?)");
    private static final Pattern ECHO_KEY = Pattern.compile("\\s*(robots|location):\\s*(\\[])?\\s*");
    private static final Pattern CONFIG_KEY = Pattern.compile("(rmf_fleet|fleet_manager|levels):");
    private static final Pattern ROS_LOG = Pattern.compile("\\[ ?(DEBUG|INFO|WARN|WARNING|ERROR|FATAL)]");

    private LogReader() {}

    static PoseLog read(Path given, String topic) {
        if (!topic.isEmpty() || RecordingFiles.isRecording(given)) {
            return recording(given, topic);
        }
        var joined = RecordingFiles.split(given);
        if (joined.isPresent()) {
            return recording(joined.get().recording(), joined.get().topic());
        }
        Path file = InputFiles.existing(given);
        if (!Files.isRegularFile(file)) {
            throw new InputException(
                    file, "a log is read twice, which a pipe does not allow. Save it to a file first.");
        }
        PoseLogBuilder log = new PoseLogBuilder(String.valueOf(file.getFileName()));
        log.inputs.add(file);
        // A node's messages also turn up in echoed fleet states, so alone they settle nothing.
        boolean logged = false;
        try (Lines lines = Lines.openLog(file)) {
            boolean first = true;
            while (lines.next() && lines.number() <= LINES_TO_TELL) {
                String line = lines.text();
                logged |= ROS_LOG.matcher(line).find();
                if (!logged && CONFIG_KEY.matcher(line).lookingAt()) {
                    throw new InputException(
                            file,
                            "this is a fleet config or a graph, not a log of poses. Check the order of the files.");
                } else if (AdapterLog.reportsPosition(line)) {
                    return AdapterLog.read(file, log);
                } else if (first && JSON_START.matcher(line).matches()) {
                    return fleetStates(file, FleetStateJson.read(file, log));
                } else if (ECHO_KEY.matcher(FleetStateEcho.unprefixed(line)).matches()
                        && (!logged || line.contains("location"))) {
                    return fleetStates(file, FleetStateEcho.read(file, log));
                }
                first &= line.isBlank();
            }
        }
        return logged ? AdapterLog.read(file, log) : PoseTable.read(file, log);
    }

    private static PoseLog recording(Path file, String topic) {
        Recording recording = Recording.open(file);
        List<String> states = recording.topics().stream()
                .filter(FleetStates::holdsStates)
                .map(Recording.Topic::name)
                .toList();
        boolean onlyStates = states.size() == 1 && topic.isEmpty();
        if (!onlyStates && !states.contains(topic)) {
            return PoseLog.of(topic.isEmpty() ? Trajectory.read(file) : Trajectory.read(file, topic))
                    .withFrame(
                            states.stream().anyMatch(state -> topic.startsWith(state + ":"))
                                    ? PoseLog.Frame.RMF
                                    : PoseLog.Frame.ROBOT);
        }
        PoseLogBuilder log = new PoseLogBuilder(recording.name());
        log.inputs.add(file);
        FleetStates.read(
                recording,
                onlyStates ? states.get(0) : topic,
                (fleet, robot, time, level, x, y, yaw) ->
                        log.add(PoseLogBuilder.robot(fleet, robot), level, time, x, y, yaw));
        log.warnings.addAll(recording.warnings());
        return fleetStates(file, log);
    }

    private static PoseLog fleetStates(Path file, PoseLogBuilder log) {
        if (log.size() == 0) {
            throw new InputException(
                    file,
                    "no fleet state in it has a robot with a location. Check that the adapter had added its robots.");
        }
        log.warnings.add(
                "Fleet states give a waypoint's own position for a robot that is merged onto it, so they can hide an offset.");
        return log.build(PoseLog.Frame.RMF);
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
