package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import io.github.navlab.trajectory.Trajectory;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reported poses of one robot or many, on one level or many, in the order of their source. It is never empty. */
public final class PoseLog extends Result {
    /** Whose frame the positions are in. */
    public enum Frame {
        /** As the robot reports them, so a fleet's transform applies. Tables and trajectories are taken to be so. */
        ROBOT,
        /** Already Open-RMF's, as in its own logs and fleet states. */
        RMF
    }

    /** One robot on one level. A null level is one that the source does not name, unlike an empty name. */
    record Track(String robot, @Nullable String level) {}

    static final int FIELDS = 4;
    static final int BLOCK_BITS = 12;
    static final int IN_BLOCK = (1 << BLOCK_BITS) - 1;

    private final List<Path> inputs;
    private final String name;
    /** Time, x, y and yaw, in blocks, so that a growing log is never copied. */
    private final double[][] blocks;

    private final IntArrayList trackOf;
    private final Frame frame;
    private final List<String> warnings;
    final List<Track> tracks;

    PoseLog(
            String name,
            List<Path> inputs,
            double[][] blocks,
            IntArrayList trackOf,
            List<Track> tracks,
            Frame frame,
            List<String> warnings) {
        this.name = name;
        this.inputs = inputs;
        this.blocks = blocks;
        this.trackOf = trackOf;
        this.tracks = List.copyOf(tracks);
        this.frame = frame;
        this.warnings = List.copyOf(warnings);
    }

    /**
     * Reads a table, any trajectory, an adapter's log, {@code ros2 topic echo /fleet_states} text, {@code
     * fleet_state_update} JSON, or a recording with one fleet state topic or one pose topic, whichever the file holds.
     */
    public static PoseLog read(Path file) {
        return LogReader.read(file, "");
    }

    public static PoseLog read(String file) {
        return read(InputFiles.path(file));
    }

    /** Reads fleet states, a pose topic or a TF chain from a ROS recording. An empty topic is the same as none. */
    public static PoseLog read(Path recording, String topic) {
        return LogReader.read(recording, topic);
    }

    public static PoseLog read(String recording, String topic) {
        return read(InputFiles.path(recording), topic);
    }

    /** A trajectory seen from above. It names no level: see {@link #withLevel}. */
    public static PoseLog of(Trajectory trajectory) {
        PoseLogBuilder log = new PoseLogBuilder(trajectory.name());
        log.warnings.addAll(trajectory.warnings());
        for (int i = 0; i < trajectory.size(); i++) {
            Vector3 place = trajectory.position(i);
            log.add(
                    "",
                    null,
                    trajectory.hasTimes() ? trajectory.time(i) : Double.NaN,
                    place.x(),
                    place.y(),
                    trajectory.hasOrientations() ? trajectory.rotation(i).yaw() : 0);
        }
        return log.build(Frame.ROBOT);
    }

    /** The source's name, without its folder. */
    public String name() {
        return name;
    }

    public int size() {
        return trackOf.size();
    }

    /** As reported, with yaw 0 where the source has none. Indices run from 0. */
    public PlanarPose pose(int index) {
        return new PlanarPose(x(index), y(index), field(index, 3));
    }

    /** In seconds, if the source has times. */
    public OptionalDouble time(int index) {
        return Double.isNaN(field(index, 0)) ? OptionalDouble.empty() : OptionalDouble.of(field(index, 0));
    }

    /** The robot's name, as {@code fleet/name} where the fleet is known; empty if the source has none. */
    public String robot(int index) {
        return tracks.get(track(index)).robot;
    }

    /** The level as reported; empty if the source has none. */
    public String level(int index) {
        return Objects.requireNonNullElse(tracks.get(track(index)).level, "");
    }

    /** The robots' names, in order of appearance. */
    public List<String> robots() {
        return tracks.stream().map(Track::robot).distinct().toList();
    }

    /** The levels that the source names, in order of appearance; none for a trajectory. */
    public List<String> levels() {
        return tracks.stream()
                .flatMap(track -> Stream.ofNullable(track.level))
                .distinct()
                .toList();
    }

    public Frame frame() {
        return frame;
    }

    /** What was left out or may mislead. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    /** Names the level of poses whose source names none. Others keep theirs. */
    public PoseLog withLevel(String level) {
        List<Track> named = tracks.stream()
                .map(track -> track.level == null ? new Track(track.robot, level) : track)
                .toList();
        return new PoseLog(name, inputs, blocks, trackOf, named, frame, warnings);
    }

    /** The same numbers, taken to be in this frame. */
    public PoseLog withFrame(Frame newFrame) {
        return new PoseLog(name, inputs, blocks, trackOf, tracks, newFrame, warnings);
    }

    /** The poses of one robot, by {@code name} or {@code fleet/name}, or of one whole fleet. */
    public PoseLog forRobot(String robot) {
        return where(
                track -> track.robot.equals(robot)
                        || track.robot.endsWith("/" + robot)
                        || track.robot.startsWith(robot + "/"),
                "of " + Text.quote(robot) + ". "
                        + Text.choices(
                                robot,
                                robots().stream().filter(one -> !one.isEmpty()).toList(),
                                "named robots"));
    }

    /** The poses reported on one level. */
    public PoseLog onLevel(String level) {
        return where(
                track -> level.equals(track.level),
                "on " + Text.quote(level) + ". " + Text.choices(level, levels(), "levels"));
    }

    /** Every pose moved, as into another frame. */
    public PoseLog transformed(Similarity transform) {
        return copy(track -> true, transform::apply);
    }

    private PoseLog where(Predicate<Track> wanted, String otherwise) {
        if (tracks.stream().noneMatch(wanted)) {
            throw new InputException(name + " has no poses " + otherwise);
        }
        return tracks.stream().allMatch(wanted) ? this : copy(wanted, UnaryOperator.identity());
    }

    private PoseLog copy(Predicate<Track> wanted, UnaryOperator<PlanarPose> move) {
        PoseLogBuilder log = new PoseLogBuilder(name);
        log.inputs.addAll(inputs);
        log.warnings.addAll(warnings);
        Set<Track> kept = tracks.stream().filter(wanted).collect(Collectors.toSet());
        for (int i = 0; i < size(); i++) {
            Track track = tracks.get(track(i));
            if (kept.contains(track)) {
                PlanarPose pose = move.apply(pose(i));
                log.add(track.robot, track.level, field(i, 0), pose.x(), pose.y(), pose.yaw());
            }
        }
        return log.build(frame);
    }

    int track(int index) {
        return trackOf.getInt(index);
    }

    double x(int index) {
        return field(index, 1);
    }

    double y(int index) {
        return field(index, 2);
    }

    private double field(int index, int field) {
        return blocks[Objects.checkIndex(index, size()) >> BLOCK_BITS][FIELDS * (index & IN_BLOCK) + field];
    }

    @Override
    public List<Path> inputs() {
        return inputs;
    }

    @Override
    public Summary summary() {
        return new Summary(name + " has " + Text.count(size(), "pose") + " of " + Text.count(robots().size(), "robot")
                        + ".")
                .row("robots", Words.list(robots()))
                .row("levels", Words.list(levels()))
                .row("frame", frame == Frame.RMF ? "Open-RMF's" : "the robot's");
    }
}
