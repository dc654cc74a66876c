package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Rows;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.NamedColumns.Column;
import io.github.navlab.trajectory.Trajectory.Clock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;

/** Reads the text formats. The header and the first row settle which column is which; every row must then fit. */
final class TrajectoryReader {
    /** Stamps above this are nanoseconds since 1973 or later; as seconds they would be billions of years. */
    private static final double NANOSECOND_STAMPS = 1e17;

    /** Stamps above this lie past the year 5000 as seconds. */
    private static final double MILLISECOND_STAMPS = 1e11;

    private static final String COLUMN_NAMES =
            "Use time (or time_ms, time_us, time_ns); x,y,z or lat,lon,alt; qx,qy,qz,qw or roll,pitch,yaw or rx,ry,rz (a rotation vector); and _ to skip a column.";
    private static final int MATRIX = 12;
    private static final int EUROC_WIDTH = 17;
    private static final int LISTED_LINES = 5;

    private final Rows rows;
    private final String name;
    private final TrajectoryBuilder poses;

    private final List<String> lostLines = new ArrayList<>();
    private int lost;
    private double largestYaw;

    private Column time = Column.ABSENT;
    private Column nanoseconds = Column.ABSENT;
    private Column body = Column.ABSENT;
    private final TreeSet<String> bodies = new TreeSet<>();
    private PoseColumns.FixStatus fixStatus = PoseColumns.FixStatus.ABSENT;
    /** A position and an orientation, or else the twelve entries of a matrix. */
    private PoseColumns pose = new PoseColumns(new Column[0], PoseColumns.Orientation.NONE, null);

    private boolean yawStatesUnit;
    private int rowsRead;

    private double[] values = {};

    private int fewest;
    private int most = Integer.MAX_VALUE;
    private String shape = "the header names them";

    private TrajectoryReader(Rows rows) {
        this.rows = rows;
        name = String.valueOf(rows.file().getFileName());
        poses = new TrajectoryBuilder(new Provenance(name, List.of(rows.file())), Clock.SECONDS);
        if (rows.line() == 0 && !rows.next()) {
            throw rows.noPoses("Check that it is the right file.");
        }
    }

    static Trajectory read(Path file, TrajectoryFormat format) {
        try (Rows rows = Rows.open(file)) {
            return read(rows, format);
        }
    }

    /** The rows stand on their first row, or before it. */
    static Trajectory read(Rows rows, TrajectoryFormat format) {
        TrajectoryReader reader = new TrajectoryReader(rows);
        if (!reader.byHeader()) {
            reader.byPlace(format == TrajectoryFormat.CSV ? reader.implied() : format);
        }
        return reader.readAll(format);
    }

    static Trajectory read(Path file, String names) {
        try (Rows rows = Rows.open(file)) {
            TrajectoryReader reader = new TrajectoryReader(rows);
            reader.byGivenNames(names);
            return reader.readAll(TrajectoryFormat.CSV);
        }
    }

    static boolean needsNames(Path file) {
        try (Rows rows = Rows.open(file)) {
            TrajectoryReader reader = new TrajectoryReader(rows);
            return !reader.byHeader() && reader.implied() == TrajectoryFormat.CSV;
        }
    }

    private Trajectory readAll(TrajectoryFormat format) {
        settleClock(format);
        values = new double[pose.columns.length];
        poses.reserve(rows.expectedRows());
        do {
            readRow();
        } while (rows.next());
        if (pose.fixes != null) {
            pose.fixes.finish(poses, "row");
        }
        if (poses.size() == 0) {
            throw new InputException(rows.file(), "every row holds NaN, so there are no poses. Check the run.");
        }
        if (lost > 0) {
            poses.warn(name + ": dropped " + Text.count(lost, "row") + " with NaN (line" + (lost > 1 ? "s " : " ")
                    + String.join(", ", lostLines) + (lost > LISTED_LINES ? " and more)." : ")."));
        }
        if (largestYaw > 2 * Math.PI + 0.01 && largestYaw <= 360 && !yawStatesUnit) {
            poses.warn(name + ": the yaw reaches " + Text.number(largestYaw)
                    + " and was read as radians. If it is in degrees, name the column yaw_deg.");
        }
        if (bodies.size() > 1) {
            poses.warn(name + ": the poses of " + Text.quote(bodies.first()) + " and " + Text.quote(bodies.last())
                    + " were joined in one path. Keep the rows of one.");
        }
        for (String warning : rows.warnings()) {
            poses.warn(warning);
        }
        return poses.build();
    }

    private boolean byHeader() {
        NamedColumns named = new NamedColumns(rows.file().toString(), rows.header(), rows.units());
        PoseColumns found = PoseColumns.of(named);
        if (found == null) {
            return false;
        }
        // A header that names only the position must not hide the orientation of a TUM or KITTI row.
        if (found.orientation == PoseColumns.Orientation.NONE
                && found.fixes == null
                && (holdsMatrix() || holdsQuaternion())) {
            return false;
        }
        use(named, found);
        most = rows.header().size();
        return true;
    }

    private void byGivenNames(String list) {
        List<String> names = List.of(list.strip().split(list.contains(",") ? "\\s*,\\s*" : "\\s+", -1));
        // In a header, rx might be any rotation; here it is documented.
        List<String> plain = names.stream()
                .map(given -> Rows.plainName(given).replaceFirst("^r([xyz])", "rotvec$1"))
                .toList();
        NamedColumns named = new NamedColumns(
                Text.quote(list), plain, names.stream().map(Rows::unitOf).toList());
        PoseColumns found = PoseColumns.of(named);
        if (found == null) {
            throw new InputException("The columns " + Text.quote(list) + " name no position. " + COLUMN_NAMES);
        }
        use(named, found);
        List<Column> used = new ArrayList<>(List.of(time, nanoseconds, body, fixStatus.column()));
        used.addAll(List.of(found.columns));
        for (int i = 0; i < names.size(); i++) {
            int index = i;
            if (!plain.get(i).isEmpty() && used.stream().noneMatch(column -> column.index() == index)) {
                throw new InputException("The column name " + Text.quote(names.get(i))
                        + " is unknown, or lacks its partners. " + COLUMN_NAMES);
            }
        }
        shape = "as named";
        if (rows.separator() == ' ') {
            // Between blanks, a missing cell would shift the others unseen.
            fewest = Math.max(fewest, rows.size());
            most = fewest;
        }
    }

    private void use(NamedColumns named, PoseColumns found) {
        pose = found;
        time = named.time;
        nanoseconds = named.nanoseconds;
        body = named.body();
        fewest = Math.max(time.index(), nanoseconds.index()) + 1;
        for (Column column : found.columns) {
            fewest = Math.max(fewest, column.index() + 1);
        }
        if (found.fixes != null) {
            fixStatus = PoseColumns.FixStatus.of(named);
        }
        if (found.orientation == PoseColumns.Orientation.ROLL_PITCH_YAW) {
            yawStatesUnit = found.columns[5].perUnit() != 1 || named.statesRadians(found.columns[5]);
        }
    }

    private TrajectoryFormat implied() {
        boolean nanosecondCsv = rows.separator() == ',' && peek(0) > NANOSECOND_STAMPS;
        if (rows.size() == 8 && nanosecondCsv) {
            poses.warn(name + ": read as EuRoC, with qw before qx. If qw comes last, name the columns in a header.");
        }
        if (rows.size() == EUROC_WIDTH || (rows.size() >= 8 && nanosecondCsv)) {
            return TrajectoryFormat.EUROC;
        }
        return switch (rows.size()) {
            case 8 -> TrajectoryFormat.TUM;
            case MATRIX, MATRIX + 1 -> TrajectoryFormat.KITTI;
            default -> TrajectoryFormat.CSV;
        };
    }

    private void byPlace(TrajectoryFormat format) {
        if (format == TrajectoryFormat.TUM) {
            place("TUM is t x y z qx qy qz qw", 1, 2, 3, 4, 5, 6, 7);
            if (rows.header().size() == 8 && rows.header().get(4).matches("\\p{L}{0,4}w|q(uat)?0")) {
                poses.warn(name + ": the quaternion was read with w last, as in TUM, but column 5 is named "
                        + Text.quote(rows.header().get(4))
                        + ". If w comes first, name the columns qw, qx, qy and qz.");
            } else if (rows.header().size() == 8 && !fitsTum()) {
                poses.warn(
                        name
                                + ": the header's names are not known, so the columns were read as TUM's t x y z qx qy qz qw, in seconds and metres. If they are others, name them as in time,x,y,yaw.");
            }
        } else if (format == TrajectoryFormat.EUROC) {
            place("EuRoC is t,x,y,z,qw,qx,qy,qz", 1, 2, 3, 5, 6, 7, 4);
            most = Integer.MAX_VALUE;
            // Nanoseconds are whole, so a stamp with a fraction is in seconds.
            time = new Column(0, rows.size() > 8 && peek(0) % 1 > 0 ? 1 : 1e9);
        } else if (format == TrajectoryFormat.KITTI) {
            int[] entries = new int[MATRIX];
            for (int i = 0; i < MATRIX; i++) {
                entries[i] = rows.size() == MATRIX + 1 ? i + 1 : i;
            }
            place("KITTI is three rows of a 4×4 matrix", entries);
            poses.clock = Clock.FRAMES;
        } else {
            if (rows.size() != 2 || !rows.header().isEmpty()) {
                throw rows.error(Text.count(rows.size(), "column") + " found, where TUM needs 8 and KITTI 12, and"
                        + (rows.header().isEmpty()
                                ? " no header names them."
                                : " no header names an x and a y. " + Text.choices("", rows.header(), "names"))
                        + " Add a header such as time,x,y,yaw, or name the first columns with Trajectory.readColumns(...). "
                        + COLUMN_NAMES);
            }
            place("the first row is x and y", 0, 1, -1);
        }
    }

    /** Whether a header of eight names has a quaternion where TUM has, and no other units. */
    private boolean fitsTum() {
        boolean quaternion = rows.header().get(5).matches("[qr].{0,3}|.*(quat|rot|ori).*|y")
                || (rows.header().get(1).equals("x") && holdsQuaternion());
        return quaternion && List.of("", "m", "s").containsAll(rows.units().subList(0, 4));
    }

    /** Column 0 is the time, unless it is the first of these. */
    private void place(String description, int... indices) {
        shape = description;
        Column[] columns = new Column[indices.length];
        for (int i = 0; i < indices.length; i++) {
            columns[i] = new Column(indices[i], 1);
            fewest = Math.max(fewest, indices[i] + 1);
        }
        pose = new PoseColumns(
                columns, indices.length == 3 ? PoseColumns.Orientation.NONE : PoseColumns.Orientation.QUATERNION, null);
        most = fewest;
        time = indices[0] == 0 ? Column.ABSENT : new Column(0, 1);
    }

    private void settleClock(TrajectoryFormat format) {
        if (!time.present()) {
            poses.clock = Clock.ROWS;
        } else if (time.perUnit() == 1) {
            boolean euroc = format == TrajectoryFormat.EUROC || rows.header().contains("prsrx");
            boolean huge = peek(time.index()) > NANOSECOND_STAMPS;
            if (huge || (euroc && rows.text(time.index()).matches("\\d+"))) {
                time = new Column(time.index(), 1e9);
                poses.clock = Clock.SECONDS;
            }
            if (huge && !euroc) {
                poses.warn(name + ": the stamps are too large for seconds, so they were read as nanoseconds.");
            } else if (time.perUnit() == 1 && peek(time.index()) > MILLISECOND_STAMPS) {
                poses.warn(
                        name
                                + ": the stamps were read as seconds, but are too large for that. If they are finer, name the column time_ms or time_us.");
            }
        }
    }

    private void readRow() {
        Column[] columns = pose.columns;
        int row = rowsRead++;
        if (pose.fixes != null
                && !pose.fixes.accepts(
                        !(fixStatus.column().present()
                                && peek(fixStatus.column().index()) < fixStatus.leastWithFix()),
                        gnssValue(0),
                        gnssValue(1))) {
            keepRowNumbers();
            return;
        }
        double stamp;
        try {
            // A fix may lack its altitude, even in the last column.
            if ((rows.size() < fewest && pose.fixes == null) || rows.size() > most) {
                throw rows.error(Text.format(
                        "%s found where %d are needed (%s). Fix the row, or check the format.",
                        Text.count(rows.size(), "column"), rows.size() < fewest ? fewest : most, shape));
            }
            stamp = time.present() ? rows.seconds(time.index()) / time.perUnit() : row;
            stamp += nanoseconds.present() ? rows.number(nanoseconds.index()) / nanoseconds.perUnit() : 0;
            for (int i = 0; i < columns.length; i++) {
                values[i] = pose.fixes != null && i < 3
                        ? gnssValue(i)
                        : columns[i].present() ? rows.number(columns[i].index()) / columns[i].perUnit() : 0;
            }
        } catch (InputException e) {
            dropIfLost(e);
            return;
        }
        if (body.present() && bodies.size() < 2 && !rows.text(body.index()).isEmpty()) {
            bodies.add(rows.text(body.index()));
        }
        poses.line = rows.line();
        try {
            add(stamp);
        } catch (InputException e) {
            throw rows.error(String.valueOf(e.getMessage()));
        }
    }

    /** A latitude, longitude or altitude; NaN where the receiver gave none. */
    private double gnssValue(int part) {
        Column column = pose.columns[part];
        if (!column.present()) {
            return 0;
        }
        String text = rows.text(column.index());
        return text.isEmpty() || text.equalsIgnoreCase("nan")
                ? Double.NaN
                : rows.number(column.index()) / column.perUnit();
    }

    private void add(double stamp) {
        if (values.length < MATRIX) {
            largestYaw = pose.orientation == PoseColumns.Orientation.ROLL_PITCH_YAW
                    ? Math.max(largestYaw, Math.abs(values[5]))
                    : 0;
            pose.add(poses, stamp, values);
        } else if (isRotation(values)) {
            poses.clock = stamp == Math.rint(stamp) ? poses.clock : Clock.SECONDS;
            poses.addMatrix(stamp, values);
        } else {
            throw new InputException("the matrix is not a rotation. KITTI rows are r11 r12 r13 x r21 r22 r23 y r31 r32"
                    + " r33 z, without scale or mirroring.");
        }
    }

    /** Trackers write NaN while they are lost. Such a row is dropped; rows that pair by place keep their numbers. */
    private void dropIfLost(InputException problem) {
        if (Arrays.stream(pose.columns)
                .noneMatch(
                        column -> column.present() && rows.text(column.index()).matches("(?i)[-+]?nan"))) {
            throw problem;
        }
        if (lost++ < LISTED_LINES) {
            lostLines.add(Integer.toString(rows.line()));
        }
        keepRowNumbers();
    }

    private void keepRowNumbers() {
        poses.clock = poses.clock == Clock.ROWS ? Clock.FRAMES : poses.clock;
    }

    private boolean holdsMatrix() {
        double[] entries = new double[MATRIX];
        for (int i = 0; i < MATRIX; i++) {
            entries[i] = peek(rows.size() == MATRIX + 1 ? i + 1 : i);
        }
        return rows.size() <= MATRIX + 1 && isRotation(entries);
    }

    private boolean holdsQuaternion() {
        double square = 0;
        for (int i = 4; i < 8; i++) {
            square += peek(i) * peek(i);
        }
        return rows.size() == 8 && Math.abs(square - 1) < 1e-3;
    }

    private double peek(int column) {
        try {
            return rows.number(column);
        } catch (InputException notANumber) {
            return Double.NaN;
        }
    }

    /** Rows of unit length that span a unit volume are orthogonal; the slack allows for two decimals. */
    private static boolean isRotation(double[] m) {
        double determinant = m[0] * (m[5] * m[10] - m[6] * m[9])
                - m[1] * (m[4] * m[10] - m[6] * m[8])
                + m[2] * (m[4] * m[9] - m[5] * m[8]);
        double worst = Math.abs(determinant - 1);
        for (int row = 0; row < MATRIX; row += 4) {
            worst = Math.max(worst, Math.abs(m[row] * m[row] + m[row + 1] * m[row + 1] + m[row + 2] * m[row + 2] - 1));
        }
        return worst < 0.03;
    }
}
