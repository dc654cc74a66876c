package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.costmap.Scene;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Progress;
import io.github.navlab.io.Text;
import io.github.navlab.navigation.TreeTicker.Status;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What happened on one run of a {@link RobotDrive}. Times are simulated seconds from its start. Immutable. */
public final class DriveRun extends Result {
    private static final int MOST_FRAMES = 16;
    private static final int LISTED = 18;

    /**
     * A moment kept for the animation. The route and the marks of the local costmap are in the believed frame.
     *
     * @hidden
     */
    public record Frame(double time, PlanarPose truth, List<Point> route, List<Point> marks) {}

    private final RobotDrive drive;
    private final Point goal;
    private final DriveOutcome outcome;
    private final List<DriveAction> timeline;
    private final Trajectory path;
    private final CostGrid costs;
    private final List<Frame> frames = new ArrayList<>();
    private final List<String> warnings;

    DriveRun(RobotDrive drive, PlanarPose start, Point goal) {
        this.drive = drive;
        this.goal = goal;
        SimulatedRobot robot = new SimulatedRobot(drive, start);
        DriveLeaves leaves = new DriveLeaves(robot, goal);
        TreeTicker ticker = new TreeTicker(drive.tree, leaves::leaf);
        Progress progress = new Progress("Driving", drive.timeLimit);
        List<PlanarPose> poses = new ArrayList<>();
        Status status = Status.RUNNING;
        double framePeriod = 1;
        while (status == Status.RUNNING && !robot.collided && robot.time() < drive.timeLimit - 1e-6) {
            robot.advance();
            progress.reached(robot.time());
            poses.add(robot.truth);
            if (robot.isDue(1 / framePeriod)) {
                frames.add(new Frame(
                        robot.time(),
                        robot.truth,
                        leaves.follower.route(),
                        robot.local.costs().lethalCells()));
            }
            if (frames.size() > MOST_FRAMES) {
                IntStream.rangeClosed(1, MOST_FRAMES / 2).forEach(frames::remove);
                framePeriod *= 2;
            }
            status = ticker.tick(robot.time());
        }
        leaves.haltAll();
        outcome = robot.collided
                ? DriveOutcome.COLLIDED
                : switch (status) {
                    case SUCCESS -> DriveOutcome.SUCCEEDED;
                    case FAILURE -> DriveOutcome.ABORTED;
                    default -> DriveOutcome.TIMED_OUT;
                };
        timeline = leaves.timeline.stream()
                .sorted(Comparator.comparingDouble(DriveAction::start))
                .toList();
        double[] times = IntStream.range(0, poses.size())
                .mapToDouble(step -> step * SimulatedRobot.STEP)
                .toArray();
        path = Trajectory.ofPlanar("true path", times, poses);
        costs = robot.global.costs();
        warnings = Stream.of(robot.global.warnings(), robot.local.warnings(), ticker.warnings())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    public DriveOutcome outcome() {
        return outcome;
    }

    /** Whether the tree succeeded. The robot may still be off the goal: see {@link #missedBy}. */
    public boolean succeeded() {
        return outcome == DriveOutcome.SUCCEEDED;
    }

    public double duration() {
        return path.duration();
    }

    /** The metres from where the robot really ended to the goal. */
    public double missedBy() {
        return end().distanceTo(goal);
    }

    public Point goal() {
        return goal;
    }

    /** Every action, by its start. */
    public List<DriveAction> timeline() {
        return timeline;
    }

    /** The clearings, spins, waits and back-ups. As in Nav2's count, clearing both costmaps makes two. */
    public List<DriveAction> recoveries() {
        return timeline.stream().filter(DriveAction::isRecovery).toList();
    }

    /** Where the robot really was, 20 times a second. */
    public Trajectory path() {
        return path;
    }

    /** The global costmap at the end. */
    public CostGrid costs() {
        return costs;
    }

    /** What was really there: the map's walls and the objects. */
    public Scene scene() {
        return drive.scene;
    }

    /** From where the robot was to where it believed itself, in metres. */
    public Point poseError() {
        return drive.error;
    }

    /** Names each layer that did nothing, since it is not simulated or lacks its mask, and what depends on the release. */
    @Override
    public List<String> warnings() {
        return warnings;
    }

    /**
     * Evenly spaced moments.
     *
     * @hidden
     */
    public List<Frame> frames() {
        return List.copyOf(frames);
    }

    /** How the drive ended, as a clause. */
    String ending() {
        return switch (outcome) {
            case SUCCEEDED -> "the robot arrives";
            case ABORTED -> "navigation aborts";
            case COLLIDED -> "the robot collides";
            case TIMED_OUT -> "the robot is still trying";
        };
    }

    Point end() {
        return path.position(path.size() - 1).xy();
    }

    @Override
    public List<Path> inputs() {
        return drive.inputs();
    }

    @Override
    public Summary summary() {
        String what = Character.toUpperCase(ending().charAt(0)) + ending().substring(1);
        int count = recoveries().size();
        Summary summary = new Summary(Text.format(
                "%s after %s s and %s, %s m from the goal.",
                what,
                Text.measured(duration()),
                count == 0 ? "no recovery" : count == 1 ? "1 recovery" : count + " recoveries",
                Text.measured(missedBy())));
        List<DriveAction> notable = timeline.stream()
                .filter(action -> action.failed() || !action.name().equals("plan"))
                .toList();
        summary.row("from (s)", "to (s)", "action", "result");
        notable.stream()
                .limit(LISTED)
                .forEach(action -> summary.row(
                        Text.format("%.2f", action.start()),
                        Text.format("%.2f", action.end()),
                        action.name(),
                        action.result()));
        if (notable.size() > LISTED) {
            summary.line("And " + (notable.size() - LISTED) + " more actions, which timeline() lists.");
        }
        return summary;
    }
}
