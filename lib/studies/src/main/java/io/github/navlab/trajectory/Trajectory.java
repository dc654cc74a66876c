package io.github.navlab.trajectory;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.recording.RecordingFiles;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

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

    /** Reads a TUM, KITTI, EuRoC or CSV file, whichever it holds; a recording that has one pose topic; or a recording and a topic joined by a colon, as in {@code run.mcap:/odom}. */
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
        if (RecordingFiles.isRecording(file)) {
            throw new InputException(
                    file,
                    "this is a ROS recording, not " + format
                            + " text. Read it with a topic, as in navlab traj bag2 FILE TOPIC.");
        }
        return TrajectoryReader.read(file, format);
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
     * Columns of equal length, named as in a CSV file: x and y, and if present time, z, and yaw or qx, qy, qz and qw. A
     * name may carry a unit, as "x [mm]" and "yaw_deg" do. Other columns are ignored.
     */
    public static Trajectory ofColumns(String name, Map<String, double[]> columns) {
        return NamedColumns.trajectory(name, columns);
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

    public Trajectory withName(String newName) {
        return new Trajectory(provenance.named(newName), clock, times, positions, orientations);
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
        TrajectoryBuilder flat = rebuilder();
        for (int i = 0; i < size(); i++) {
            flat.addLike(this, times[i], plane.project(pose(i)));
        }
        return flat.build();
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
        return new Summary(name() + " has " + Text.count(size(), "pose") + " along " + Text.measured(length()) + " m"
                        + (hasTimes() ? " in " + Text.measured(duration()) + " s." : ", without times."))
                .row("first position (m)", Wording.position(position(0)))
                .row("last position (m)", Wording.position(position(size() - 1)))
                .row("orientations", hasOrientations() ? "yes" : "no");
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

    /** An empty trajectory of the same provenance and clock. */
    TrajectoryBuilder rebuilder() {
        TrajectoryBuilder builder = new TrajectoryBuilder(name(), clock).from(inputs());
        builder.reserve(size());
        warnings().forEach(builder::warn);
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
                    + " has only positions. Add the columns qx, qy, qz and qw, or yaw.");
        }
    }
}
