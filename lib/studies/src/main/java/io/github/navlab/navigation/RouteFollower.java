package io.github.navlab.navigation;

import io.github.navlab.costmap.CostGrid;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import java.util.List;

/**
 * Stands in for Nav2's controllers. It plans on the local costmap to the farthest open point of the route in view, and
 * steers along that; with no such way it stands still.
 */
final class RouteFollower {
    private static final double HORIZON = 2;
    private static final int AIM_CELLS = 8;
    private static final double TURN_ON_THE_SPOT = 0.6;

    private final SimulatedRobot robot;
    private final GridPlanner planner = GridPlanner.defaults();
    private List<Point> route = List.of();
    private int passed;
    private List<Point> way = List.of();

    RouteFollower(SimulatedRobot robot) {
        this.robot = robot;
    }

    List<Point> route() {
        return route;
    }

    /** The route from its point nearest to the robot on. */
    List<Point> remaining() {
        return route.subList(nearest(route, passed, robot.believed().position()), route.size());
    }

    void follow(List<Point> newRoute) {
        route = newRoute;
        passed = 0;
    }

    /** Forgets the local way, as when the robot has been moved by something else. */
    void restart() {
        way = List.of();
    }

    /** One step of motion. */
    void steer() {
        if (!robot.localIsCurrent) {
            return;
        }
        Point here = robot.believed().position();
        if (robot.isDue(robot.drive.local.number("update_frequency"))) {
            way = localWay(robot.local.costs(), here);
        }
        int at = nearest(way, 0, here);
        if (at + 1 >= way.size()) {
            return;
        }
        int aim = Math.min(way.size() - 1, at + AIM_CELLS);
        while (aim > at + 1 && !isClear(here, way.get(aim))) {
            aim--;
        }
        Point towards = way.get(aim).minus(here);
        double off = PlanarPose.wrap(Math.atan2(towards.y(), towards.x()) - robot.truth.yaw());
        robot.turn(Math.copySign(Math.min(Math.abs(off), SimulatedRobot.TURN_RATE * SimulatedRobot.STEP), off));
        double speed = robot.local.allowedSpeed(robot.global.allowedSpeed(robot.drive.speed));
        double metres = Math.min(speed * SimulatedRobot.STEP, towards.length());
        boolean open = robot.isBarred(here) || isClear(here, robot.believed().apply(new Point(metres, 0)));
        if (Math.abs(off) < TURN_ON_THE_SPOT && open) {
            robot.move(metres);
        }
    }

    private List<Point> localWay(CostGrid costs, Point here) {
        passed = nearest(route, passed, here);
        int target = -1;
        double along = 0;
        for (int i = passed; i < route.size() && along <= HORIZON && costs.contains(route.get(i)); i++) {
            target = robot.isBarred(route.get(i)) ? target : i;
            along += i > passed ? route.get(i).distanceTo(route.get(i - 1)) : 0;
        }
        return target < 0 || !costs.contains(here)
                ? List.of()
                : planner.plan(costs, here, route.get(target)).points();
    }

    /** The nearest point from an index on, looking no further than the path stays about as near. */
    private static int nearest(List<Point> path, int from, Point here) {
        int best = from;
        for (int i = from; i < path.size(); i++) {
            double excess = path.get(i).distanceTo(here) - path.get(best).distanceTo(here);
            if (excess > HORIZON / 4) {
                break;
            }
            best = excess < 0 ? i : best;
        }
        return best;
    }

    private boolean isClear(Point from, Point to) {
        int steps = 1 + (int) (from.distanceTo(to) / 0.02);
        for (int i = 1; i <= steps; i++) {
            if (robot.isBarred(from.plus(to.minus(from).times((double) i / steps)))) {
                return false;
            }
        }
        return true;
    }
}
