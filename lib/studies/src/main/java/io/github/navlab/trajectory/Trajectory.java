package io.github.navlab.trajectory;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Rows;
import io.github.navlab.io.Text;
import io.github.navlab.recording.RecordingFiles;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;

/**
 * One or more poses in time order, in metres and seconds. Each pose maps body to world. Stamps may repeat.
 *
 * <p>A file may lack times, and then {@link #time} counts frames; or orientations, and then every rotation is the
 * identity. Input that cannot be used throws {@link InputException}; what was fixed is listed in {@link #warnings}.
 */
public final class Trajectory extends Result {
    /** What the stamps count: seconds, frame numbers that the file states, or just its rows. */
    enum Clock {
        SECONDS,
        FRAMES,
        ROWS
    }

    final Clock clock;
    final double[] times;
    final Orientations orientations;
    private final double[] positions;
    final Provenance provenance;

    Trajectory(Provenance provenance, Clock clock, double[] times, double[] positions, Orientations orientations) {
        this.provenance = provenance;
        this.clock = clock;
        this.times = times;
        this.positions = positions;
        this.orientations = orientations;
    }

    /**
     * Reads a TUM, KITTI, EuRoC or CSV file, whichever it holds; a recording that has one pose topic; or a recording and
     * a topic joined by a colon, as in {@code run.mcap:/odom}. GNSS fixes become metres; see {@link #origin}.
     */
    public static Trajectory read(Path file) {
        return RecordingFiles.isRecording(file)
                ? RecordedPoses.read(file)
                : RecordedPoses.readJoined(file).orElseGet(() -> read(file, TrajectoryFormat.CSV));
    }

    public static Trajectory read(String file) {
        return read(InputFiles.path(file));
    }

    /** Reads a topic of a ROS 1 or ROS 2 recording, or a TF chain such as {@code /tf:map.base_link}. */
    public static Trajectory read(Path recording, String topic) {
        return RecordedPoses.read(recording, topic);
    }

    public static Trajectory read(String recording, String topic) {
        return read(InputFiles.path(recording), topic);
    }

    /** Reads a text file, and refuses rows of another format. */
    public static Trajectory read(Path file, TrajectoryFormat format) {
        return TrajectoryReader.read(requireText(file), format);
    }

    /**
     * Reads a table that is open, and stands on its first row or before it.
     *
     * @hidden
     */
    public static Trajectory read(Rows rows) {
        return TrajectoryReader.read(rows, TrajectoryFormat.CSV);
    }

    /**
     * Reads a table whose first columns are {@code names}, such as "time,rx,ry,rz,x,y,z", whatever its header says. The
     * names are those of a CSV header; rx, ry and rz are a rotation vector, and "_" skips a column.
     */
    public static Trajectory readColumns(Path file, String names) {
        return TrajectoryReader.read(requireText(file), names);
    }

    public static Trajectory readColumns(String file, String names) {
        return readColumns(InputFiles.path(file), names);
    }

    /**
     * Whether a table can only be read with {@link #readColumns}.
     *
     * @hidden
     */
    public static boolean needsColumnNames(Path file) {
        return Files.isRegularFile(file) && !RecordingFiles.isRecording(file) && TrajectoryReader.needsNames(file);
    }

    /** Starts a trajectory to which poses are added one by one; {@code name} labels it in messages and charts. */
    public static TrajectoryBuilder builder(String name) {
        return new TrajectoryBuilder(name, Clock.SECONDS);
    }

    /** Poses with one time each, in seconds. */
    public static Trajectory of(String name, double[] times, List<Pose> poses) {
        if (times.length != poses.size()) {
            throw new InputException(Text.format(
                    "%s has %,d times for %,d poses. Give one time for each pose.", name, times.length, poses.size()));
        }
        TrajectoryBuilder builder = builder(name);
        int index = 0;
        for (Pose pose : poses) {
            builder.add(times[index++], pose);
        }
        return builder.build();
    }

    /** Poses on the floor with one time each, in seconds. */
    public static Trajectory ofPlanar(String name, double[] times, List<PlanarPose> poses) {
        return of(name, times, poses.stream().map(PlanarPose::toPose).toList());
    }

    /** Positions on the floor, without times or orientations. */
    public static Trajectory ofPoints(String name, List<Point> points) {
        TrajectoryBuilder builder = new TrajectoryBuilder(name, Clock.ROWS);
        points.forEach(point -> builder.add(builder.size(), new Vector3(point.x(), point.y(), 0)));
        return builder.build();
    }

    /**
     * Columns of equal length, named as in a CSV file: x and y (or latitude and longitude), and if present time, z, and yaw or qx, qy, qz and qw. A
     * name may carry a unit, as "x [mm]" and "yaw_deg" do. Other columns are ignored.
     */
    public static Trajectory ofColumns(String name, Map<String, double[]> columns) {
        return PoseColumns.trajectory(name, columns);
    }

    /** The file's name without its folder, a recording's topic, or the name given. */
    public String name() {
        return provenance.name();
    }

    public int size() {
        return times.length;
    }

    public boolean hasTimes() {
        return clock == Clock.SECONDS;
    }

    public boolean hasOrientations() {
        return orientations.known();
    }

    /** A pose's time in seconds, or its frame number if there are no times. Indices run from 0. */
    public double time(int index) {
        return times[index];
    }

    public Vector3 position(int index) {
        Objects.checkIndex(index, times.length);
        return new Vector3(positions[3 * index], positions[3 * index + 1], positions[3 * index + 2]);
    }

    public Rotation rotation(int index) {
        return orientations.get(Objects.checkIndex(index, times.length));
    }

    public Pose pose(int index) {
        return new Pose(rotation(index), position(index));
    }

    /** The pose at any time within the span, on the straight line and shortest arc between its two neighbours. */
    public Pose poseAt(double time) {
        if (!(time >= times[0] && time <= times[size() - 1])) {
            throw new InputException(
                    Text.format("%s has no pose at %.3f s. It spans %s.", name(), time, Stamps.span(this)));
        }
        int after = Stamps.firstFrom(times, 0, time);
        if (times[after] == time) {
            return pose(after);
        }
        double fraction = (time - times[after - 1]) / (times[after] - times[after - 1]);
        return new Pose(rotation(after - 1).towards(rotation(after), fraction), positionAt(time));
    }

    /** Every position, as an unmodifiable view. */
    public List<Vector3> positions() {
        return new AbstractList<>() {
            @Override
            public Vector3 get(int index) {
                return position(index);
            }

            @Override
            public int size() {
                return times.length;
            }
        };
    }

    /** From the first pose to the last, in seconds, or in frames if there are no times. */
    public double duration() {
        return times[size() - 1] - times[0];
    }

    /** The sum of the steps between poses, in metres. */
    public double length() {
        return distances()[size() - 1];
    }

    /** The path length from the first pose to each, in metres. */
    public double[] distances() {
        double[] distances = new double[size()];
        for (int i = 1; i < distances.length; i++) {
            distances[i] = distances[i - 1] + distance(i - 1, i);
        }
        return distances;
    }

    /** What was fixed or looked wrong while reading; each names the source. */
    @Override
    public List<String> warnings() {
        return provenance.warnings();
    }

    @Override
    public List<Path> inputs() {
        return provenance.inputs();
    }

    /** For GNSS fixes, the place from which x, y and z count metres east, north and up. It starts as the first fix. */
    public Optional<GeodeticPoint> origin() {
        return Optional.ofNullable(provenance.origin());
    }

    /** The same GNSS fixes, in metres east, north and up of another place. Orientations stay as they are. */
    public Trajectory withOrigin(GeodeticPoint newOrigin) {
        GeodeticPoint old = origin().orElseThrow(() -> new InputException(
                name() + " has no latitudes and longitudes, so withOrigin(...) does not apply to it."));
        if (old.equals(newOrigin)) {
            return this;
        }
        Pose move = newOrigin.frame().inverse().times(old.frame());
        return transformed(new Similarity(1, move.rotation(), move.position()))
                .with(orientations)
                .with(provenance.about(newOrigin));
    }

    /** Converts poses that were written in another convention. */
    public Trajectory as(PoseConvention convention) {
        return convention.convert(this);
    }

    public Trajectory withName(String newName) {
        return with(provenance.named(newName));
    }

    /** The same poses, {@code seconds} later. */
    public Trajectory shifted(double seconds) {
        requireTimes("A time offset");
        return new Trajectory(provenance, clock, Stamps.shifted(times, seconds), positions, orientations);
    }

    /** Every pose moved by {@code transform}, as into another world frame. */
    public Trajectory transformed(Similarity transform) {

        double[] moved = new double[3 * size()];
        Vector3 shift = transform.translation();
        double scale = transform.scale();
        for (int i = 0; i < size(); i++) {
            Vector3 turned = transform.rotation().apply(position(i));
            moved[3 * i] = scale * turned.x() + shift.x();
            moved[3 * i + 1] = scale * turned.y() + shift.y();
            moved[3 * i + 2] = scale * turned.z() + shift.z();
        }
        return new Trajectory(provenance, clock, times, moved, orientations.turned(transform.rotation()));
    }

    /** Every pose P becomes P·{@code offset}: the path of another body, whose pose in this one's frame is the offset. */
    public Trajectory transformedRight(Pose offset) {
        requireOrientations("A transform in the body frame");
        return mapped(pose -> pose.times(offset));
    }

    /** Every step from one pose to the next is followed by {@code offset}, so its effect adds up as drift does. */
    public Trajectory propagated(Pose offset) {
        requireOrientations("A transform in the body frame");
        Pose[] poses = new Pose[size()];
        for (int i = 0; i < poses.length; i++) {
            poses[i] = i == 0
                    ? pose(0)
                    : poses[i - 1].times(pose(i - 1).inverse().times(pose(i))).times(offset);
        }
        return withPoses(i -> poses[i]);
    }

    /** All poses of several trajectories in time order; on equal stamps, the earlier trajectory comes first. */
    public static Trajectory merged(String name, List<Trajectory> parts) {
        return TrajectoryBuilder.merge(name, parts);
    }

    /** The poses from {@code start} to {@code end} seconds inclusive, on the trajectory's own clock; not none. */
    public Trajectory between(double start, double end) {
        return select(PoseFilters.between(this, start, end));
    }

    /** At most {@code count} poses, evenly spaced by index, with the first and the last. */
    public Trajectory downsampled(int count) {
        return select(PoseFilters.evenly(size(), count));
    }

    /** The first pose, and each that lies {@code metres} of path or {@code radians} of turn from the last one kept. */
    public Trajectory motionFiltered(double metres, double radians) {
        return select(PoseFilters.moved(this, metres, radians));
    }

    public Trajectory projected(ProjectionPlane plane) {
        return mapped(plane::project);
    }

    /** Writes the file whole, with every digit. TUM and EuRoC need times; only CSV can leave out orientations. */
    public Path write(Path file, TrajectoryFormat format) {
        return TrajectoryWriter.write(this, file, format);
    }

    public Path write(String file, TrajectoryFormat format) {
        return write(InputFiles.path(file), format);
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(
                        name() + " has " + Text.count(size(), "pose") + " along " + Text.measured(length()) + " m"
                                + (hasTimes() ? " in " + Text.measured(duration()) + " s." : ", without times."))
                .row("first position (m)", Wording.position(position(0)))
                .row("last position (m)", Wording.position(position(size() - 1)))
                .row("orientations", hasOrientations() ? "yes" : "no");
        return origin().isEmpty() ? summary : summary.line(Wording.origin(this));
    }

    /** The interpolated position; outside the span, that of the nearer end. */
    Vector3 positionAt(double time) {
        int after = Stamps.firstFrom(times, 0, time);
        if (after == 0 || after == size()) {
            return position(Math.min(after, size() - 1));
        }
        double fraction = (time - times[after - 1]) / (times[after] - times[after - 1]);
        return position(after - 1).plus(displacement(after - 1, after).times(fraction));
    }

    Vector3 displacement(int from, int to) {
        return new Vector3(
                positions[3 * to] - positions[3 * from],
                positions[3 * to + 1] - positions[3 * from + 1],
                positions[3 * to + 2] - positions[3 * from + 2]);
    }

    /** The straight-line distance between two poses. */
    double distance(int from, int to) {
        return displacement(from, to).length();
    }

    /** The direct turn between two poses, from 0 to π. */
    double angle(int from, int to) {
        return rotation(from).inverse().times(rotation(to)).angle();
    }

    Trajectory select(int[] indices) {
        int same = 0;
        while (same < indices.length && indices[same] == same) {
            same++;
        }
        if (same == size() && same == indices.length) {
            return this;
        }
        return new Trajectory(
                provenance,
                clock,
                Orientations.pick(times, 1, indices),
                Orientations.pick(positions, 3, indices),
                orientations.select(indices));
    }

    /** Changes every pose. Matrices stay matrices, and a trajectory without orientations gets none. */
    Trajectory mapped(UnaryOperator<Pose> change) {
        return withPoses(i -> change.apply(pose(i)));
    }

    Trajectory with(Orientations others) {
        return new Trajectory(provenance, clock, times, positions, others);
    }

    Trajectory with(Provenance other) {
        return new Trajectory(other, clock, times, positions, orientations);
    }

    /** An empty trajectory of the same provenance and clock. */
    TrajectoryBuilder rebuilder() {
        TrajectoryBuilder builder = new TrajectoryBuilder(provenance, clock);
        builder.reserve(size());

        return builder;
    }

    void requireTimes(String purpose) {
        if (!hasTimes()) {
            throw new InputException(
                    purpose + " needs times, and " + name() + " has none. Use a file with a time column.");
        }
    }

    void requireOrientations(String purpose) {
        if (!hasOrientations()) {
            throw new InputException(purpose + " needs orientations, and " + name()
                    + " has only positions. "
                    + (origin().isPresent()
                            ? "GNSS gives no orientations, so use ATE or RPE of the positions."
                            : "Add the columns qx, qy, qz and qw, or yaw."));
        }
    }

    private Trajectory withPoses(IntFunction<Pose> poses) {
        double[] moved = new double[3 * size()];
        Orientations turned = orientations.blank(size());
        for (int i = 0; i < size(); i++) {
            Pose pose = poses.apply(i);
            moved[3 * i] = pose.position().x();
            moved[3 * i + 1] = pose.position().y();
            moved[3 * i + 2] = pose.position().z();
            turned.set(i, pose.rotation());
        }
        return new Trajectory(provenance, clock, times, moved, turned);
    }

    private static Path requireText(Path file) {
        if (RecordingFiles.isRecording(file)) {
            throw new InputException(
                    file,
                    "this is a ROS recording, not text. Name no text format or columns, and add a topic, as in "
                            + file.getFileName() + ":/odom.");
        }
        return file;
    }
}
