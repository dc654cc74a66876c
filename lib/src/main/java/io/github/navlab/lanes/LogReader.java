package io.github.navlab.lanes;

import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Lines;
import io.github.navlab.io.Rows;
import io.github.navlab.io.Text;
import io.github.navlab.recording.FleetStates;
import io.github.navlab.recording.Recording;
import io.github.navlab.recording.RecordingFiles;
import io.github.navlab.trajectory.NamedColumns;
import io.github.navlab.trajectory.NamedColumns.Column;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Tells what kind of pose log a file is, and reads the kinds that are tables or recordings. */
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
        PoseLog.Builder log = new PoseLog.Builder(String.valueOf(file.getFileName()));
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
                } else if (ECHO_KEY.matcher(line).matches() && (!logged || line.contains("location"))) {
                    return fleetStates(file, FleetStateEcho.read(file, log));
                }
                first &= line.isBlank();
            }
        }
        return logged ? AdapterLog.read(file, log) : table(file, log);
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
        PoseLog.Builder log = new PoseLog.Builder(recording.name());
        FleetStates.read(
                recording,
                onlyStates ? states.get(0) : topic,
                (fleet, robot, time, level, x, y, yaw) ->
                        log.add(PoseLog.Builder.robot(fleet, robot), level, time, x, y, yaw));
        log.warnings.addAll(recording.warnings());
        return fleetStates(file, log);
    }

    private static PoseLog fleetStates(Path file, PoseLog.Builder log) {
        if (log.size() == 0) {
            throw new InputException(
                    file,
                    "no fleet state in it has a robot with a location. Check that the adapter had added its robots.");
        }
        log.warnings.add(
                "Fleet states give a waypoint's own position for a robot that is merged onto it, so they can hide an offset.");
        return log.build(PoseLog.Frame.RMF);
    }

    /** A table that names a level or robot in each row; any other is a trajectory. */
    private static PoseLog table(Path file, PoseLog.Builder log) {
        try (Rows rows = Rows.open(file)) {
            if (!rows.next()) {
                throw new InputException(
                        file,
                        "no poses found. Give a table with the columns map, x, y and yaw, a trajectory, or an Open-RMF log.");
            }
            NamedColumns names = new NamedColumns(file.toString(), rows.header(), rows.units());
            boolean bare =
                    rows.header().isEmpty() && rows.size() <= 4 && rows.text(0).matches("(?!(?i)nan)\\p{L}.*");
            int level = bare
                    ? 0
                    : rows.column(
                            "map",
                            "map_name",
                            "level",
                            "level_name",
                            "floor",
                            "floor_name",
                            "map_id",
                            "level_id",
                            "floor_id");
            int robot = rows.column("robot", "robot_name", "robot_id");
            int fleet = rows.column("fleet", "fleet_name");
            if (level >= 0 || robot >= 0) {
                Column x = bare ? new Column(1, 1) : names.position("x");
                Column y = bare ? new Column(2, 1) : names.position("y");
                Column yaw = bare && rows.size() == 4 ? new Column(3, 1) : names.yaw();
                Column time = names.time;
                if (!x.present() || !y.present()) {
                    throw new InputException(
                            file,
                            "the header has no column " + (x.present() ? "y" : "x")
                                    + ". Name the columns map, x, y and yaw.");
                }
                // A robot's column is often called "name", but only where the rows say when or on which level.
                int who = robot >= 0 || !time.present() ? robot : rows.column("name");
                int width = bare ? rows.size() : rows.header().size();
                do {
                    if (rows.size() > width) {
                        throw rows.error("this row has " + rows.size() + " cells, not " + width
                                + ". Quote names and numbers that hold the separator.");
                    }
                    log.add(
                            PoseLog.Builder.robot(fleet < 0 ? "" : rows.text(fleet), who < 0 ? "" : rows.text(who)),
                            level < 0 ? null : rows.text(level),
                            time.present()
                                    ? rows.seconds(time.index()) / time.perUnit() + value(rows, names.nanoseconds)
                                    : Double.NaN,
                            value(rows, x),
                            value(rows, y),
                            yaw.index() < rows.size() ? value(rows, yaw) : 0);
                } while (rows.next());
                return log.build(PoseLog.Frame.ROBOT);
            }
        }
        return PoseLog.of(Trajectory.read(file));
    }

    private static double value(Rows rows, Column column) {
        return column.present() ? rows.number(column.index()) / column.perUnit() : 0;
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
