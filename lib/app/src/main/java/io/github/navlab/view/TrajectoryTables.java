package io.github.navlab.view;

import io.github.navlab.trajectory.ComparedCell;
import io.github.navlab.trajectory.ComparedRun;
import io.github.navlab.trajectory.PoseErrors;
import io.github.navlab.trajectory.SegmentDrift;
import io.github.navlab.trajectory.SegmentDrift.AtLength;
import io.github.navlab.trajectory.Trajectory;
import io.github.navlab.trajectory.TrajectoryComparison;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import tech.tablesaw.api.DateTimeColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.InstantColumn;
import tech.tablesaw.api.NumericColumn;
import tech.tablesaw.api.Table;
import tech.tablesaw.columns.Column;

/** Between trajectories and Tablesaw. For the way from a result to a table, see {@link Views#table}. */
public final class TrajectoryTables {
    private TrajectoryTables() {}

    /**
     * The trajectory in a table whose columns are named as {@link Trajectory#ofColumns} wants them. A time may also be
     * a date and time, in UTC. A missing value is refused; drop such rows first.
     */
    public static Trajectory toTrajectory(Table table) {
        Map<String, double[]> columns = new LinkedHashMap<>();
        for (Column<?> column : table.columns()) {
            Column<?> values = column instanceof DateTimeColumn times ? times.asInstantColumn() : column;
            if (values instanceof NumericColumn<?> numbers) {
                columns.put(column.name(), numbers.asDoubleArray());
            } else if (values instanceof InstantColumn times) {
                IntToDoubleFunction seconds =
                        i -> times.isMissing(i) ? Double.NaN : times.get(i).toEpochMilli() / 1e3;
                columns.put(
                        column.name(),
                        IntStream.range(0, times.size()).mapToDouble(seconds).toArray());
            }
        }
        return Trajectory.ofColumns(table.name() == null || table.name().isBlank() ? "table" : table.name(), columns);
    }

    /** One row for each run of a comparison, missing ones included. */
    public static Table runs(TrajectoryComparison comparison) {
        List<ComparedRun> runs = comparison.cells().stream()
                .flatMap(cell -> cell.runs().stream())
                .toList();
        List<ComparedCell> cells = comparison.cells().stream()
                .flatMap(cell -> Collections.nCopies(cell.runs().size(), cell).stream())
                .toList();
        return Table.create(
                comparison.options().toString(),
                Tables.texts("sequence", cells, ComparedCell::sequence),
                Tables.texts("algorithm", cells, ComparedCell::algorithm),
                Tables.texts("run", runs, ComparedRun::name),
                Tables.numbers("rmse", runs, run -> run.rmse().orElse(Double.NaN)),
                Tables.numbers("coverage", runs, ComparedRun::coverage),
                Tables.texts("failure", runs, run -> run.failure().orElse("")));
    }

    static Table of(TrajectoryComparison comparison) {
        List<ComparedCell> cells = comparison.cells();
        return Table.create(
                comparison.options().toString(),
                Tables.texts("sequence", cells, ComparedCell::sequence),
                Tables.texts("algorithm", cells, ComparedCell::algorithm),
                Tables.numbers("median", cells, cell -> cell.median().orElse(Double.NaN)),
                Tables.numbers("min", cells, cell -> cell.min().orElse(Double.NaN)),
                Tables.numbers("max", cells, cell -> cell.max().orElse(Double.NaN)),
                Tables.numbers("coverage", cells, ComparedCell::coverage),
                Tables.counts("runs", cells, cell -> cell.runs().size()),
                Tables.counts("failures", cells, ComparedCell::failures),
                Tables.texts("best", cells, comparison::isBest));
    }

    static Table of(Trajectory path) {
        Table table = Table.create(
                path.name(),
                column(path.hasTimes() ? "time" : "frame", path.size(), path::time),
                column("x", path.size(), i -> path.position(i).x()),
                column("y", path.size(), i -> path.position(i).y()),
                column("z", path.size(), i -> path.position(i).z()));
        if (path.hasOrientations()) {
            table.addColumns(column("yaw", path.size(), i -> path.rotation(i).yaw()));
            for (int part = 0; part < 4; part++) {
                int index = part;
                table.addColumns(column(
                        "q" + "xyzw".charAt(part),
                        path.size(),
                        i -> path.rotation(i).quaternion()[index]));
            }
        }
        return table;
    }

    /** The reference's time, path length and position at each error, and how far the estimate is off there. */
    static Table of(PoseErrors errors) {
        Trajectory reference = errors.matched().reference();
        Trajectory estimate = errors.matched().estimate();
        double[] distances = reference.distances();
        Map<String, IntToDoubleFunction> columns = new LinkedHashMap<>();
        columns.put(reference.hasTimes() ? "time" : "frame", reference::time);
        columns.put("distance", i -> distances[i]);
        columns.put("x", i -> reference.position(i).x());
        columns.put("y", i -> reference.position(i).y());
        columns.put("z", i -> reference.position(i).z());
        columns.put("dx", i -> estimate.position(i).x() - reference.position(i).x());
        columns.put("dy", i -> estimate.position(i).y() - reference.position(i).y());
        columns.put("dz", i -> estimate.position(i).z() - reference.position(i).z());
        Table table = Table.create(TrajectoryCharts.kind(errors) + " of " + estimate.name());
        columns.forEach((name, ofPose) ->
                table.addColumns(column(name, errors.size(), i -> ofPose.applyAsDouble(errors.poseIndex(i)))));
        return table.addColumns(DoubleColumn.create("error", errors.errors()));
    }

    static Table of(SegmentDrift drift) {
        List<AtLength> rows = drift.byLength();
        return Table.create(
                "Segment drift",
                Tables.numbers("length", rows, AtLength::length),
                Tables.counts("segments", rows, AtLength::segments),
                Tables.numbers("translationPercent", rows, AtLength::translationPercent),
                Tables.numbers("rotationDegPer100m", rows, AtLength::rotationDegPer100m));
    }

    private static DoubleColumn column(String name, int size, IntToDoubleFunction value) {
        return DoubleColumn.create(
                name, IntStream.range(0, size).mapToDouble(value).toArray());
    }
}
