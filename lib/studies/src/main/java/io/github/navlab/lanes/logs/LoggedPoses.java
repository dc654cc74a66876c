package io.github.navlab.lanes.logs;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.trajectory.Trajectory;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The poses that a reader has gathered, in the order of their source. A time of NaN stands for none.
 *
 * @hidden
 */
public final class LoggedPoses {
    /**
     * One robot on one level.
     *
     * @param level null if the source names none, which is not the same as an empty name
     * @param olderAdapter whether the poses were logged by code from before EasyFullControl
     */
    public record Track(String robot, @Nullable String level, boolean olderAdapter) {}

    /**
     * A time in which, by an adapter's own words, a robot was on no part of the graph.
     *
     * @param end when the robot was found, or else its last line
     * @param refused whether the adapter would not add the robot to its fleet
     */
    public record Loss(String robot, double start, double end, boolean found, boolean refused) {}

    private static final int FIELDS = 4;
    private static final int BLOCK_BITS = 12;
    private static final int IN_BLOCK = (1 << BLOCK_BITS) - 1;

    public final String name;
    public final List<Path> inputs = new ArrayList<>();
    public final List<String> warnings = new ArrayList<>();

    /** Only an adapter's log has these, and then each pose belongs to one. */
    public final List<Loss> losses = new ArrayList<>();

    boolean inRmfFrame;
    final IntArrayList lossOf = new IntArrayList();

    /** Time, x, y and yaw, in blocks, so that a growing log is never copied. */
    private final List<double[]> blocks = new ArrayList<>();

    private final IntArrayList trackOf = new IntArrayList();
    private final List<Track> tracks = new ArrayList<>();
    private final Map<Track, Integer> numbers = new HashMap<>();

    public LoggedPoses(String name) {
        this.name = name;
    }

    /** A trajectory seen from above. It names no robot and no level. */
    public static LoggedPoses of(Trajectory trajectory) {
        LoggedPoses log = new LoggedPoses(trajectory.name());
        log.inputs.addAll(trajectory.inputs());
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
        return log;
    }

    static String robot(String fleet, String robot) {
        return fleet.isEmpty() ? robot : fleet + "/" + robot;
    }

    /** Whether a position is within the limit that poses and waypoints share. */
    public static boolean isWithinLimit(double x, double y) {
        return Math.abs(x) <= Limits.COORDINATE && Math.abs(y) <= Limits.COORDINATE;
    }

    /** The message for a position that is not. */
    public static String beyondLimit() {
        return Text.format(
                "this position is not a number within the limit of %,d from the origin. Correct or remove it.",
                Limits.COORDINATE);
    }

    public void add(String robot, @Nullable String level, double time, double x, double y, double yaw) {
        // Robots mostly report in turn, which spares millions of look-ups.
        int next = size() == 0 || track(size() - 1) + 1 == tracks.size() ? 0 : track(size() - 1) + 1;
        Track expected = size() == 0 ? null : tracks.get(next);
        boolean inTurn = expected != null && robot.equals(expected.robot) && Objects.equals(level, expected.level);
        add(inTurn ? next : number(new Track(robot, level, false)), time, x, y, yaw);
    }

    void add(Track track, double time, double x, double y, double yaw) {
        add(number(track), time, x, y, yaw);
    }

    private void add(int track, double time, double x, double y, double yaw) {
        if (!isWithinLimit(x, y) || !Double.isFinite(yaw)) {
            throw new InputException(name + ", pose " + (size() + 1) + ": " + beyondLimit());
        }
        int at = FIELDS * (size() & IN_BLOCK);
        if (at == 0) {
            Limits.require(size(), Limits.TABLE_ROWS, "poses", "Split the log.");
            blocks.add(new double[FIELDS << BLOCK_BITS]);
        }
        double[] block = blocks.get(blocks.size() - 1);
        block[at] = time;
        block[at + 1] = x;
        block[at + 2] = y;
        block[at + 3] = yaw;
        trackOf.add(track);
    }

    private int number(Track track) {
        return numbers.computeIfAbsent(track, added -> {
            Limits.require(
                    tracks.size() + 1,
                    Limits.LOG_TRACKS,
                    "pairs of robot and level",
                    "Check which columns of the log name them.");
            tracks.add(added);
            return tracks.size() - 1;
        });
    }

    /**
     * Some of the poses, moved.
     *
     * @param kept for each track what it becomes, or null to drop it
     * @param keepsLoss for the losses that have no pose; the others go with their poses
     */
    public LoggedPoses copy(List<@Nullable Track> kept, Predicate<Loss> keepsLoss, UnaryOperator<PlanarPose> move) {
        LoggedPoses copy = new LoggedPoses(name);
        copy.inputs.addAll(inputs);
        copy.warnings.addAll(warnings);
        BitSet withPoses = new BitSet();
        BitSet keptLosses = new BitSet();
        for (int i = 0; i < lossOf.size(); i++) {
            withPoses.set(loss(i));
            keptLosses.set(loss(i), keptLosses.get(loss(i)) || kept.get(track(i)) != null);
        }
        int[] renumbered = new int[losses.size()];
        for (int i = 0; i < losses.size(); i++) {
            renumbered[i] = copy.losses.size();
            if (withPoses.get(i) ? keptLosses.get(i) : keepsLoss.test(losses.get(i))) {
                copy.losses.add(losses.get(i));
            }
        }
        for (int i = 0; i < size(); i++) {
            Track track = kept.get(track(i));
            if (track != null) {
                PlanarPose pose = move.apply(pose(i));
                copy.add(track, time(i), pose.x(), pose.y(), pose.yaw());
                if (!losses.isEmpty()) {
                    copy.lossOf.add(renumbered[loss(i)]);
                }
            }
        }
        return copy;
    }

    public int size() {
        return trackOf.size();
    }

    /** Whether the source is one of Open-RMF's own. */
    public boolean isInRmfFrame() {
        return inRmfFrame;
    }

    public List<Track> tracks() {
        return List.copyOf(tracks);
    }

    /** A pose's place in {@link #tracks}. */
    public int track(int index) {
        return trackOf.getInt(index);
    }

    /** A pose's place in {@link #losses}, if there are any. */
    public int loss(int index) {
        return lossOf.getInt(index);
    }

    public double time(int index) {
        return field(index, 0);
    }

    public double x(int index) {
        return field(index, 1);
    }

    public double y(int index) {
        return field(index, 2);
    }

    public PlanarPose pose(int index) {
        return new PlanarPose(x(index), y(index), field(index, 3));
    }

    private double field(int index, int field) {
        return blocks.get(Objects.checkIndex(index, size()) >> BLOCK_BITS)[FIELDS * (index & IN_BLOCK) + field];
    }
}
