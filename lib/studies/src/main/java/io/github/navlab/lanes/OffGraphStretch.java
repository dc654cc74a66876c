package io.github.navlab.lanes;

import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import io.github.navlab.lanes.logs.LoggedPoses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One robot's run of poses off the graph: an incident, a stretch that only a retry saved, or an outlier. It ends at the
 * robot's next placed pose, at the line that calls the robot found, or else at the robot's last line. Its place,
 * distance and cause are those of its pose farthest from the graph. What the log does not tell is empty.
 */
public final class OffGraphStretch {
    /** Metres. A later pose must be this much farther to stand for the stretch, so that rounding does not choose. */
    private static final double FARTHER = 1e-5;

    private static final Comparator<OffGraphStretch> LONGEST_FIRST = Comparator.comparingDouble(
                    (OffGraphStretch one) -> -one.seconds().orElse(0))
            .thenComparingInt(one -> -one.poses);

    private final JudgedLog log;
    private final String robot;
    private final double start;
    private double end;
    private boolean over;
    private boolean refused;
    private int poses;
    private int first = -1;
    private int last = -1;
    private int farthest = -1;

    private OffGraphStretch(JudgedLog log, String robot, double start) {
        this.log = log;
        this.robot = robot;
        this.start = start;
        end = start;
    }

    /** The incidents, longest first. An adapter's log names its own. */
    static List<OffGraphStretch> incidents(JudgedLog log) {
        if (!log.placed.holdsOnlyFailures()) {
            return where(log, pose -> log.is(pose, JudgedLog.LOST));
        }
        LoggedPoses logged = log.placed.log.poses;
        List<OffGraphStretch> all = new ArrayList<>();
        for (LoggedPoses.Loss loss : logged.losses) {
            OffGraphStretch incident = new OffGraphStretch(log, loss.robot(), loss.start());
            incident.end = loss.end();
            incident.over = loss.found();
            incident.refused = loss.refused();
            all.add(incident);
        }
        IntStream.range(0, logged.size())
                .forEach(pose -> all.get(logged.loss(pose)).add(pose));
        return all.stream().sorted(LONGEST_FIRST).toList();
    }

    /** Each robot's runs of such poses, on whichever levels, longest first. */
    static List<OffGraphStretch> where(JudgedLog log, IntPredicate member) {
        PlacedLog placed = log.placed;
        @Nullable OffGraphStretch[] open = new OffGraphStretch[placed.contexts.size()];
        List<OffGraphStretch> all = new ArrayList<>();
        int opened = 0;
        for (int step = 0; step < placed.log.size(); step++) {
            int pose = placed.inTimeOrder(step);
            boolean inside = member.test(pose);
            if (!inside && opened == 0) {
                continue;
            }
            int robot = placed.robotOf(pose);
            OffGraphStretch stretch = open[robot];
            opened += (inside ? 1 : 0) - (stretch == null ? 0 : 1);
            if (stretch == null && inside) {
                stretch = new OffGraphStretch(log, placed.log.robot(pose), placed.log.poses.time(pose));
                all.add(stretch);
            }
            if (stretch != null) {
                stretch.end = placed.log.poses.time(pose);
                stretch.over = !inside;
                open[robot] = inside ? stretch.add(pose) : null;
            }
        }
        all.sort(LONGEST_FIRST);
        return List.copyOf(all);
    }

    private OffGraphStretch add(int pose) {
        first = poses++ == 0 ? pose : first;
        last = pose;
        if (farthest < 0 || log.distances[pose] > log.distances[farthest] + FARTHER) {
            farthest = pose;
        }
        return this;
    }

    /** As {@code fleet/name} where the fleet is known; empty if the log names none. */
    public String robot() {
        return robot;
    }

    /** In the log's own seconds. */
    public OptionalDouble start() {
        return Words.known(start);
    }

    /** In the log's own seconds. */
    public OptionalDouble end() {
        return Words.known(end);
    }

    /** How long it lasted. */
    public OptionalDouble seconds() {
        return Words.known(end - start);
    }

    /** Whether the log shows the robot on the graph again afterwards. */
    public boolean isOver() {
        return over;
    }

    /** Whether it began when the adapter refused to add the robot to its fleet. */
    public boolean isRefusal() {
        return refused;
    }

    /** How many poses it has. */
    public int poses() {
        return poses;
    }

    /** The index of its first pose in {@link LogDiagnosis#log}. */
    public OptionalInt firstPose() {
        return first < 0 ? OptionalInt.empty() : OptionalInt.of(first);
    }

    public OptionalInt lastPose() {
        return last < 0 ? OptionalInt.empty() : OptionalInt.of(last);
    }

    /** The index of its pose farthest from the graph, as {@link LogDiagnosis#explain} takes it. */
    public OptionalInt farthestPose() {
        return farthest < 0 ? OptionalInt.empty() : OptionalInt.of(farthest);
    }

    public Optional<String> level() {
        return context().map(PlacedLog.Context::levelName);
    }

    /** In Open-RMF's frame. */
    public Optional<Point> place() {
        return context().map(any -> log.placed.position(farthest));
    }

    /** Metres from the place to the graph; empty on a level that the graph lacks. */
    public OptionalDouble distance() {
        return Words.known(knownLevel()
                .map(level -> level.distanceTo(log.placed.position(farthest)))
                .orElse(Double.NaN));
    }

    /** The name of the nearest named waypoint; empty if there is none. */
    public String landmark() {
        return knownLevel()
                .map(level -> level.landmark(log.placed.position(farthest)))
                .orElse("");
    }

    /** Empty without a position, and where an adapter logged a failure at a place that is on a lane of this graph. */
    public Optional<PoseCause> cause() {
        return context()
                .map(any -> log.isInAnotherFrame(farthest) ? PoseCause.FRAME_MISMATCH : log.cause(farthest))
                .filter(cause ->
                        !log.is(farthest, JudgedLog.DISPUTED) || (cause.isFault() && cause != PoseCause.AMBIGUOUS));
    }

    /** Whether the cause is a wrong frame that was found from a single pose. */
    public boolean restsOnOnePose() {
        return farthest >= 0 && log.mistakes.containsKey(log.placed.log.poses.track(farthest));
    }

    /** Whether a wall lies between the place and its nearest lane. */
    public boolean isAcrossWall() {
        return farthest >= 0 && log.is(farthest, JudgedLog.ACROSS_WALL) && !log.isInAnotherFrame(farthest);
    }

    /** Whether the robot was off its lane, where no lane distance should reach. */
    boolean isTooFar() {
        return cause().filter(PoseCause::isOffLanes).isPresent()
                && (distance().orElseThrow() >= ChangeFinder.TOO_FAR || isAcrossWall());
    }

    private Optional<PlacedLog.Context> context() {
        return farthest < 0 ? Optional.empty() : Optional.of(log.placed.context(farthest));
    }

    private Optional<NavLevel> knownLevel() {
        return context().map(PlacedLog.Context::level);
    }

    @Override
    public String toString() {
        return (robot.isEmpty() ? "A robot" : Text.oneLine(robot)) + LogWording.whenAndWhere(this);
    }
}
