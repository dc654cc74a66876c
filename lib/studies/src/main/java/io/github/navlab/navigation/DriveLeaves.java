package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.nav2.BehaviorNode;
import io.github.navlab.navigation.TreeTicker.Leaf;
import io.github.navlab.navigation.TreeTicker.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What each leaf of a tree does to the simulated robot, with the limits of Nav2's stock parameters. */
final class DriveLeaves {
    static final String DONE = "done";
    static final String HALTED = "halted";
    private static final String BUSY = "";
    private static final String NO_ROUTE = "no route";
    private static final String NO_PROGRESS = "no progress";
    private static final String BLOCKED = "collision ahead";

    private static final double PLANNER_TOLERANCE = 0.5;
    private static final double GOAL_TOLERANCE = 0.25;
    private static final double PROGRESS_METRES = 0.5;
    private static final double PROGRESS_SECONDS = 10;
    private static final double LOOK_BACK_SECONDS = 2;

    final List<DriveAction> timeline = new ArrayList<>();
    final RouteFollower follower;

    private final SimulatedRobot robot;
    private final Point goal;
    private final GridPlanner planner = GridPlanner.defaults().withTolerance(PLANNER_TOLERANCE);
    private final List<Action> actions = new ArrayList<>();

    /** The blackboard's error codes that now hold a failure which a recovery may fix. */
    private final Set<String> recoverable = new HashSet<>();

    /** The GlobalUpdatedGoal nodes that have been ticked: each succeeds once for a goal. */
    private final Set<BehaviorNode> sawGoal = new HashSet<>();

    private Point baseline;
    private double baselineTime;

    /** A step of an action that began {@code elapsed} seconds ago: BUSY, DONE or why it failed. */
    private interface Work {
        String step(double elapsed);
    }

    DriveLeaves(SimulatedRobot robot, Point goal) {
        this.robot = robot;
        this.goal = goal;
        follower = new RouteFollower(robot);
        baseline = robot.truth.position();
    }

    Leaf leaf(BehaviorNode node) {
        return switch (node.type()) {
            case "ComputePathToPose" -> new Action("plan", node, this::plan);
            case "FollowPath" -> new Action("follow", node, this::follow);
            case "ClearEntireCostmap" -> clear(node);
            case "Spin" -> spin(node);
            case "Wait" -> pause(node);
            case "BackUp" -> backUp(node);
            case "WouldAPlannerRecoveryHelp", "WouldAControllerRecoveryHelp" ->
                before -> recoverable.contains(node.ports().get("error_code")) ? Status.SUCCESS : Status.FAILURE;
            case "GlobalUpdatedGoal" -> before -> status(sawGoal.add(node));
            case "IsGoalNearby" -> before -> status(isNear(node.number("proximity_threshold", 1)));
            case "ValidatePath", "IsPathValid" -> before -> status(isRouteOpen());
            case "GoalUpdated", "AlwaysFailure" -> before -> Status.FAILURE;
            default -> before -> Status.SUCCESS;
        };
    }

    void haltAll() {
        actions.forEach(Action::halt);
    }

    private static Status status(boolean holds) {
        return holds ? Status.SUCCESS : Status.FAILURE;
    }

    private boolean isNear(double metres) {
        List<Point> left = follower.remaining();
        double length = 0;
        for (int i = 1; i < left.size(); i++) {
            length += left.get(i).distanceTo(left.get(i - 1));
        }
        return !left.isEmpty() && length < metres;
    }

    private boolean isRouteOpen() {
        CostGrid costs = robot.global.costs();
        List<Point> left = follower.remaining();
        return !left.isEmpty() && left.stream().noneMatch(point -> GridPlanner.isBarred(costs.cost(point)));
    }

    private String plan(double elapsed) {
        if (elapsed == 0 || !robot.globalIsCurrent) {
            return BUSY;
        }
        CostGrid costs = robot.global.costs();
        Point here = robot.believed().position();
        if (!costs.contains(here) || !costs.contains(goal)) {
            return "off the costmap";
        }
        PlannedRoute route = planner.plan(costs, here, goal);
        if (route.isFound()) {
            follower.follow(route.points());
        }
        boolean barred = GridPlanner.isBarred(costs.cost(here));
        return route.isFound() ? DONE : barred ? NO_ROUTE + ": too near an obstacle" : NO_ROUTE;
    }

    private String follow(double elapsed) {
        List<Point> route = follower.route();
        if (route.isEmpty()) {
            return "nothing to follow";
        }
        if (robot.believed().position().distanceTo(route.get(route.size() - 1)) <= GOAL_TOLERANCE) {
            return DONE;
        }
        if (elapsed == 0 || robot.truth.position().distanceTo(baseline) > PROGRESS_METRES) {
            baseline = robot.truth.position();
            baselineTime = robot.time();
        }
        if (robot.time() - baselineTime > PROGRESS_SECONDS + 1e-6) {
            return NO_PROGRESS;
        }
        if (elapsed == 0) {
            follower.restart();
        }
        follower.steer();
        return BUSY;
    }

    private Leaf clear(BehaviorNode node) {
        String service = node.ports().getOrDefault("service_name", "local_costmap global_costmap");
        if (!service.contains("local_costmap") && !service.contains("global_costmap")) {
            throw node.error("service_name is " + Text.quote(service)
                    + ", which names neither costmap. Write local_costmap/clear_entirely_local_costmap, or the same"
                    + " with global.");
        }
        return before -> {
            if (service.contains("local_costmap")) {
                robot.local.clear();
                robot.localIsCurrent = false;
                record("clear local", robot.time(), robot.truth.position(), DONE);
            }
            if (service.contains("global_costmap")) {
                robot.global.clear();
                robot.globalIsCurrent = false;
                record("clear global", robot.time(), robot.truth.position(), DONE);
            }
            return Status.SUCCESS;
        };
    }

    private Leaf spin(BehaviorNode node) {
        double angle = node.number("spin_dist", 1.57);
        return motion("spin", node, Math.abs(angle), SimulatedRobot.TURN_RATE, (turn, left) -> {
            if (robot.isBarred(robot.believed().position())) {
                return false;
            }
            robot.turn(Math.copySign(turn, angle));
            return true;
        });
    }

    private Leaf pause(BehaviorNode node) {
        double seconds = Math.abs(node.number("wait_duration", 1));
        return new Action("wait", node, elapsed -> elapsed >= seconds - 1e-6 ? DONE : BUSY);
    }

    private Leaf backUp(BehaviorNode node) {
        double speed = Math.abs(node.number("backup_speed", 0.025));
        return motion("backup", node, Math.abs(node.number("backup_dist", 0.15)), speed, (metres, left) -> {
            for (int k = 0; k <= 10; k++) {
                double behind = Math.min(left, speed * LOOK_BACK_SECONDS) * k / 10;
                if (robot.isBarred(robot.believed().apply(new Point(-behind, 0)))) {
                    return false;
                }
            }
            robot.move(-metres);
            return true;
        });
    }

    /** Moves by {@code amount} of what is {@code left}, or says that it is blocked. */
    private interface Move {
        boolean by(double amount, double left);
    }

    private Leaf motion(String name, BehaviorNode node, double total, double rate, Move move) {
        double allowance = node.number("time_allowance", 10);
        return new Action(name, node, elapsed -> {
            double left = total - rate * elapsed;
            if (left < 1e-9) {
                return DONE;
            }
            if (allowance > 0 && elapsed > allowance) {
                return "out of time";
            }
            return move.by(Math.min(left, rate * SimulatedRobot.STEP), left) ? BUSY : BLOCKED;
        });
    }

    private void record(String name, double start, Point place, String result) {
        Limits.require(timeline.size() + 1, Limits.SIMULATED_STEPS, "actions", "Lower number_of_retries.");
        timeline.add(new DriveAction(name, start, robot.time(), place, result));
    }

    private final class Action implements Leaf {
        private final String name;
        private final String errorCode;
        private final Work work;
        private boolean running;
        private double start;
        private Point place = goal;

        Action(String name, BehaviorNode node, Work work) {
            this.name = name;
            errorCode = node.ports().getOrDefault("error_code_id", "");
            this.work = work;
            actions.add(this);
        }

        @Override
        public Status tick(Status before) {
            if (!running) {
                running = true;
                start = robot.time();
                place = robot.truth.position();
            }
            String result = work.step(robot.time() - start);
            if (result.equals(BUSY)) {
                return Status.RUNNING;
            }
            end(result);
            recoverable.remove(errorCode);
            if (result.startsWith(NO_ROUTE) || result.equals(NO_PROGRESS)) {
                recoverable.add(errorCode);
            }
            return result.equals(DONE) ? Status.SUCCESS : Status.FAILURE;
        }

        @Override
        public void halt() {
            end(HALTED);
        }

        private void end(String result) {
            if (running) {
                record(name, start, place, result);
            }
            running = false;
        }
    }
}
