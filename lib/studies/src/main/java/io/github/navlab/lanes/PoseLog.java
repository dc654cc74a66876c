package io.github.navlab.lanes;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.io.InputException;
import io.github.navlab.io.InputFiles;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.logs.LogReader;
import io.github.navlab.lanes.logs.LoggedPoses;
import io.github.navlab.lanes.logs.LoggedPoses.Track;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reported poses of one robot or many, on one level or many, in the order of their source. Only an adapter's log can
 * have none: it may say when a robot was lost, and not where.
 */
public final class PoseLog extends Result {
    /** Whose frame the positions are in. */
    public enum Frame {
        /** As the robot reports them, so a fleet's transform applies. Tables and trajectories are taken to be so. */
        ROBOT,
        /** Already Open-RMF's, as in its own logs and fleet states. */
        RMF
    }

    final LoggedPoses poses;

    /** Those of the poses, with the levels that were given later. */
    final List<Track> tracks;

    private final Frame frame;

    PoseLog(LoggedPoses poses, Frame frame) {
        this(poses, poses.tracks(), frame);
    }

    private PoseLog(LoggedPoses poses, List<Track> tracks, Frame frame) {
        this.poses = poses;
        this.tracks = tracks;
        this.frame = frame;
    }

    /**
     * Reads a table, any trajectory, an adapter's log, {@code ros2 topic echo /fleet_states} text, {@code
     * fleet_state_update} JSON, or a recording with one fleet state topic or one pose topic, whichever the file holds.
     */
    public static PoseLog read(Path file) {
        return read(file, "");
    }

    public static PoseLog read(String file) {
        return read(InputFiles.path(file));
    }

    /** Reads fleet states, a pose topic or a TF chain from a ROS recording. An empty topic is the same as none. */
    public static PoseLog read(Path recording, String topic) {
        LoggedPoses poses = LogReader.read(recording, topic);
        return new PoseLog(poses, poses.isInRmfFrame() ? Frame.RMF : Frame.ROBOT);
    }

    public static PoseLog read(String recording, String topic) {
        return read(InputFiles.path(recording), topic);
    }

    /** A trajectory seen from above. It names no level: see {@link #withLevel}. */
    public static PoseLog of(Trajectory trajectory) {
        return new PoseLog(LoggedPoses.of(trajectory), Frame.ROBOT);
    }

    /** The source's name, without its folder. */
    public String name() {
        return poses.name;
    }

    public int size() {
        return poses.size();
    }

    /** As reported, with yaw 0 where the source has none. Indices run from 0. */
    public PlanarPose pose(int index) {
        return poses.pose(index);
    }

    /** In seconds, if the source has times. */
    public OptionalDouble time(int index) {
        return Words.known(poses.time(index));
    }

    /** The robot's name, as {@code fleet/name} where the fleet is known; empty if the source has none. */
    public String robot(int index) {
        return tracks.get(poses.track(index)).robot();
    }

    /** The level as reported; empty if the source has none. */
    public String level(int index) {
        return Objects.requireNonNullElse(tracks.get(poses.track(index)).level(), "");
    }

    /** The robots' names, in order of appearance. */
    public List<String> robots() {
        return Stream.concat(
                        tracks.stream().map(Track::robot), poses.losses.stream().map(LoggedPoses.Loss::robot))
                .distinct()
                .toList();
    }

    /** The levels that the source names, in order of appearance; none for a trajectory. */
    public List<String> levels() {
        return tracks.stream()
                .flatMap(track -> Stream.ofNullable(track.level()))
                .distinct()
                .toList();
    }

    public Frame frame() {
        return frame;
    }

    /** What was skipped or may mislead. */
    @Override
    public List<String> warnings() {
        return List.copyOf(poses.warnings);
    }

    /** Names the level of poses whose source names none. Others keep theirs. */
    public PoseLog withLevel(String level) {
        List<Track> named = tracks.stream()
                .map(track -> track.level() == null ? new Track(track.robot(), level, track.olderAdapter()) : track)
                .toList();
        return new PoseLog(poses, named, frame);
    }

    /** The same numbers, taken to be in this frame. */
    public PoseLog withFrame(Frame newFrame) {
        return new PoseLog(poses, tracks, newFrame);
    }

    /** The poses of one robot, by {@code name} or {@code fleet/name}, or of one whole fleet. */
    public PoseLog forRobot(String robot) {
        Predicate<String> wanted =
                name -> name.equals(robot) || name.endsWith("/" + robot) || name.startsWith(robot + "/");
        if (robots().stream().noneMatch(wanted)) {
            throw new InputException(name() + " has no poses of " + Text.quote(robot) + ". "
                    + Text.choices(
                            robot,
                            robots().stream().filter(one -> !one.isEmpty()).toList(),
                            "named robots"));
        }
        return robots().stream().allMatch(wanted)
                ? this
                : copy(track -> wanted.test(track.robot()), wanted, UnaryOperator.identity());
    }

    /** The poses reported on one level. */
    public PoseLog onLevel(String level) {
        Predicate<Track> wanted = track -> level.equals(track.level());
        if (tracks.stream().noneMatch(wanted)) {
            throw new InputException(
                    name() + " has no poses on " + Text.quote(level) + ". " + Text.choices(level, levels(), "levels"));
        }
        return tracks.stream().allMatch(wanted) ? this : copy(wanted, robot -> true, UnaryOperator.identity());
    }

    /** Every pose moved, as into another frame. */
    public PoseLog transformed(Similarity transform) {
        return copy(track -> true, robot -> true, transform::apply);
    }

    private PoseLog copy(Predicate<Track> wanted, Predicate<String> robotWithoutPoses, UnaryOperator<PlanarPose> move) {
        List<@Nullable Track> kept = new ArrayList<>();
        tracks.forEach(track -> kept.add(wanted.test(track) ? track : null));
        return new PoseLog(poses.copy(kept, loss -> robotWithoutPoses.test(loss.robot()), move), frame);
    }

    @Override
    public List<Path> inputs() {
        return List.copyOf(poses.inputs);
    }

    @Override
    public Summary summary() {
        return new Summary(name() + " has " + Text.count(size(), "pose") + " of " + Text.count(robots().size(), "robot")
                        + ".")
                .row("robots", Words.list(robots()))
                .row("levels", Words.list(levels()))
                .row("frame", frame == Frame.RMF ? "Open-RMF's" : "the robot's");
    }
}
