package io.github.navlab.lanes.logs;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Rows;
import io.github.navlab.trajectory.NamedColumns;
import io.github.navlab.trajectory.NamedColumns.Column;
import io.github.navlab.trajectory.Trajectory;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a table that names a level or robot in each row; any other is a trajectory. */
final class PoseTable {
    private static final String[] LEVEL_NAMES = Stream.of("map", "level", "floor", "storey", "story")
            .flatMap(word -> Stream.of(word, word + "_name"))
            .toArray(String[]::new);
    private static final String[] LEVEL_IDS = {"map_id", "level_id", "floor_id", "storey_id", "story_id"};
    private static final Pattern CELL_END = Pattern.compile("[,;|\\s]+");

    /** Seconds. No clock that counts from 1970 is this far, unless it counts smaller units. */
    private static final double LATEST_TIME = 1e11;

    private PoseTable() {}

    /** Whether a line has two names that differ only in x and y, and holds no number. */
    static boolean isHeader(String line) {
        Set<String> names = CELL_END.splitAsStream(line).map(Rows::plainName).collect(Collectors.toSet());
        return names.stream().noneMatch(name -> name.matches("\\d+"))
                && names.stream()
                        .filter(name -> name.contains("x"))
                        .anyMatch(name -> names.contains(name.replace('x', 'y')));
    }

    static LoggedPoses read(Rows rows, LoggedPoses log) {
        if (!rows.next()) {
            throw rows.noPoses("Give a table with the columns map, x, y and yaw, a trajectory, or an Open-RMF log.");
        }
        boolean bare =
                rows.header().isEmpty() && rows.size() <= 4 && rows.text(0).matches("(?!(?i)nan)\\p{L}.*");
        int level = bare ? 0 : rows.column(LEVEL_NAMES) >= 0 ? rows.column(LEVEL_NAMES) : rows.column(LEVEL_IDS);
        int robot = rows.column("robot", "robot_name", "robot_id");
        if (level < 0 && robot < 0) {
            return LoggedPoses.of(Trajectory.read(rows));
        }
        NamedColumns names = new NamedColumns(rows.file().toString(), rows.header(), rows.units());
        Column x = bare ? new Column(1, 1) : names.position("x");
        Column y = bare ? new Column(2, 1) : names.position("y");
        Column yaw = bare && rows.size() == 4 ? new Column(3, 1) : names.yaw();
        Column time = names.time;
        if (!x.present() || !y.present()) {
            throw new InputException(
                    rows.file(),
                    "the header has no column " + (x.present() ? "y" : "x") + ". Name the columns map, x, y and yaw.");
        }
        // A robot's column is often called "name", but only where the rows say both when and on which level.
        int who = robot >= 0 || !time.present() ? robot : rows.column("name");
        int fleet = rows.column("fleet", "fleet_name");
        int width = bare ? rows.size() : rows.header().size();
        do {
            if (rows.size() > width) {
                throw rows.error("this row has " + rows.size() + " cells, not " + width
                        + ". Quote names and numbers that hold the separator.");
            }
            log.add(
                    LoggedPoses.robot(fleet < 0 ? "" : rows.text(fleet), who < 0 ? "" : rows.text(who)),
                    level < 0 ? null : rows.text(level),
                    time.present()
                            ? rows.seconds(time.index()) / time.perUnit() + value(rows, names.nanoseconds)
                            : Double.NaN,
                    value(rows, x),
                    value(rows, y),
                    yaw.index() < rows.size() ? value(rows, yaw) : 0);
        } while (rows.next());
        log.warnings.addAll(rows.warnings());
        if (log.time(0) > LATEST_TIME) {
            log.warnings.add(
                    log.name
                            + ": the times are too large to be seconds, so durations are wrong. Name their unit in the header, as in 'time [ms]' or 'time [ns]'.");
        }
        return log;
    }

    private static double value(Rows rows, Column column) {
        return column.present() ? rows.number(column.index()) / column.perUnit() : 0;
    }
}
