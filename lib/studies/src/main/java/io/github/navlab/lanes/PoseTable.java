package io.github.navlab.lanes;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Rows;
import io.github.navlab.trajectory.NamedColumns;
import io.github.navlab.trajectory.NamedColumns.Column;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Path;

/** Reads a table that names a level or robot in each row; any other is a trajectory. */
final class PoseTable {
    private PoseTable() {}

    static PoseLog read(Path file, PoseLogBuilder log) {
        try (Rows rows = Rows.open(file)) {
            if (!rows.next()) {
                throw rows.noPoses(
                        "Give a table with the columns map, x, y and yaw, a trajectory, or an Open-RMF log.");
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
                // A robot's column is often called "name", but only where the rows say both when and on which level.
                int who = robot >= 0 || !time.present() ? robot : rows.column("name");
                int width = bare ? rows.size() : rows.header().size();
                do {
                    if (rows.size() > width) {
                        throw rows.error("this row has " + rows.size() + " cells, not " + width
                                + ". Quote names and numbers that hold the separator.");
                    }
                    log.add(
                            PoseLogBuilder.robot(fleet < 0 ? "" : rows.text(fleet), who < 0 ? "" : rows.text(who)),
                            level < 0 ? null : rows.text(level),
                            time.present()
                                    ? rows.seconds(time.index()) / time.perUnit() + value(rows, names.nanoseconds)
                                    : Double.NaN,
                            value(rows, x),
                            value(rows, y),
                            yaw.index() < rows.size() ? value(rows, yaw) : 0);
                } while (rows.next());
                log.warnings.addAll(rows.warnings());
                return log.build(PoseLog.Frame.ROBOT);
            }
        }
        return PoseLog.of(Trajectory.read(file));
    }

    private static double value(Rows rows, Column column) {
        return column.present() ? rows.number(column.index()) / column.perUnit() : 0;
    }
}
