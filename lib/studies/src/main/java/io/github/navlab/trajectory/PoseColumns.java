package io.github.navlab.trajectory;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Rows;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.NamedColumns.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which columns of a table hold its poses, and how one row of their values becomes a pose. */
final class PoseColumns {
    /** What follows the three columns of the position. */
    enum Orientation {
        NONE,
        QUATERNION,
        ROLL_PITCH_YAW,
        ROTATION_VECTOR
    }

    final Column[] columns;
    final Orientation orientation;
    /** Present if the position is latitude, longitude and altitude. */
    final @Nullable GnssFixes fixes;

    PoseColumns(Column[] columns, Orientation orientation, @Nullable GnssFixes fixes) {
        this.columns = columns;
        this.orientation = orientation;
        this.fixes = fixes;
    }

    /** Null if the names give no position. */
    static @Nullable PoseColumns of(NamedColumns named) {
        boolean metres = named.position("x").present() && named.position("y").present();
        List<Column> found = new ArrayList<>(
                metres
                        ? List.of(named.position("x"), named.position("y"))
                        : List.of(
                                named.degrees("*latitude", "lat", "gpslat"),
                                named.degrees("*longitude", "lon", "long", "lng", "gpslon")));
        if (!found.get(0).present() || !found.get(1).present()) {
            return null;
        }
        found.add(named.height());
        Orientation orientation = addOrientation(named, metres, found);
        return new PoseColumns(found.toArray(new Column[0]), orientation, metres ? null : new GnssFixes());
    }

    static Trajectory trajectory(String name, Map<String, double[]> columns) {
        List<String> names = List.copyOf(columns.keySet());
        double[][] table = columns.values().toArray(new double[0][]);
        var named = new NamedColumns(
                name,
                names.stream().map(Rows::plainName).toList(),
                names.stream().map(Rows::unitOf).toList());
        PoseColumns pose = of(named);
        if (pose == null) {
            throw new InputException(name + " needs columns of numbers named x and y, or latitude and longitude. "
                    + Text.choices("x", names, "columns of numbers"));
        }
        if (Arrays.stream(table).anyMatch(column -> column.length != table[0].length)) {
            throw new InputException(
                    "The columns of " + name + " differ in length. Give each one value for each pose.");
        }
        var poses =
                new TrajectoryBuilder(name, named.time.present() ? Trajectory.Clock.SECONDS : Trajectory.Clock.ROWS);
        FixStatus status = FixStatus.of(named);
        for (int i = 0; i < table[0].length; i++) {
            int row = i;
            double stamp = named.time.present() ? named.time.of(table, row) + named.nanoseconds.of(table, row) : row;
            double[] values = Arrays.stream(pose.columns)
                    .mapToDouble(column -> column.of(table, row))
                    .toArray();
            if (pose.fixes == null
                    || pose.fixes.accepts(
                            !(status.column.of(table, row) < status.leastWithFix), values[0], values[1])) {
                pose.add(poses, stamp, values);
            }
        }
        return (pose.fixes == null ? poses : pose.fixes.finish(poses, "row")).build();
    }

    /** The column that says whether a row has a fix, and its least value with one. */
    record FixStatus(Column column, int leastWithFix) {
        static final FixStatus ABSENT = new FixStatus(Column.ABSENT, 0);

        /** {@code NavSatFix}'s status is negative without a fix, and a receiver's fix type is 0. */
        static FixStatus of(NamedColumns named) {
            Column type = named.plain("fixtype");
            return type.present() ? new FixStatus(type, 1) : new FixStatus(named.plain("*statusstatus", "status"), 0);
        }
    }

    /** Adds values that are laid out as {@link #columns}. */
    void add(TrajectoryBuilder poses, double stamp, double[] v) {
        if (fixes != null) {
            Vector3 local = fixes.local(v[0], v[1], v[2]);
            v[0] = local.x();
            v[1] = local.y();
            v[2] = local.z();
        }
        if (orientation == Orientation.QUATERNION) {
            poses.add(stamp, v[0], v[1], v[2], v[3], v[4], v[5], v[6]);
        } else if (orientation == Orientation.NONE) {
            poses.add(stamp, new Vector3(v[0], v[1], v[2]));
        } else if (!Double.isFinite(new Vector3(v[3], v[4], v[5]).length())) {
            // The builder refuses this in its usual words.
            poses.add(Double.NaN, Vector3.ZERO);
        } else {
            Rotation turn = orientation == Orientation.ROLL_PITCH_YAW
                    ? Turns.ofRollPitchYaw(v[3], v[4], v[5])
                    : Turns.ofVector(new Vector3(v[3], v[4], v[5]));
            poses.add(stamp, new Pose(turn, new Vector3(v[0], v[1], v[2])));
        }
    }

    private static Orientation addOrientation(NamedColumns named, boolean metres, List<Column> found) {
        List<Column> quaternion =
                List.of(named.quaternion("x"), named.quaternion("y"), named.quaternion("z"), named.quaternion("w"));
        if (quaternion.get(2).present() && quaternion.get(3).present()) {
            found.addAll(quaternion);
            return Orientation.QUATERNION;
        }
        // Beside latitude and longitude a heading is a compass bearing, clockwise from north, and no yaw.
        Column yaw = metres ? named.yaw() : named.angle("yaw", "*orientationyaw");
        if (yaw.present()) {
            found.addAll(
                    List.of(named.angle("roll", "*orientationroll"), named.angle("pitch", "*orientationpitch"), yaw));
            return Orientation.ROLL_PITCH_YAW;
        }
        if (quaternion.get(2).present() || quaternion.get(3).present()) {
            throw new InputException(named.source + ": only part of a quaternion is named. Name qx, qy, qz and qw.");
        }
        List<Column> vector = List.of(named.angle("rotvecx"), named.angle("rotvecy"), named.angle("rotvecz"));
        if (vector.get(0).present() && vector.get(1).present() && vector.get(2).present()) {
            found.addAll(vector);
            return Orientation.ROTATION_VECTOR;
        }
        return Orientation.NONE;
    }
}
