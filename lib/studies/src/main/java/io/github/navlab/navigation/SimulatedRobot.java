package io.github.navlab.navigation;

import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.maps.OccupancyMap;
import java.util.HashMap;
import java.util.Map;

/**
 * The body, sensors and costmaps of one run. The sensors see the world from the true pose; everything else knows only
 * the believed one. A constant offset moves both costmaps alike, so the local one needs no odometry frame of its own.
 */
final class SimulatedRobot {
    static final double STEP = 0.05;
    static final double TURN_RATE = 1;

    final RobotDrive drive;
    final Costmap global;
    final Costmap local;
    PlanarPose truth;
    boolean collided;

    /** False from a clearing until the next update, for which Nav2's servers wait. */
    boolean globalIsCurrent, localIsCurrent;

    /** Costs place obstacles and the robot to a cell, so only a deeper overlap is a collision. */
    private final double body;

    private int step = -1;

    SimulatedRobot(RobotDrive drive, PlanarPose start) {
        this.drive = drive;
        global = costmap(drive.global);
        local = costmap(drive.local);
        truth = start;
        body = Math.max(0.01, drive.local.inscribedRadius() - 1.5 * drive.local.number("resolution"));
    }

    double time() {
        return step * STEP;
    }

    PlanarPose believed() {
        return new PlanarPose(truth.x() + drive.error.x(), truth.y() + drive.error.y(), truth.yaw());
    }

    /** Moves the clock on by a step, and runs the sensors and costmaps that are then due. */
    void advance() {
        step++;
        for (RangeSensor sensor : drive.sensors) {
            if (isDue(sensor.rate())) {
                SensorCloud cloud = sensor.sense(drive.scene, time(), truth).misplaced(truth, believed());
                global.observe(cloud);
                local.observe(cloud);
            }
        }
        if (isDue(drive.global.number("update_frequency"))) {
            global.update(time(), believed());
            globalIsCurrent = true;
        }
        if (isDue(drive.local.number("update_frequency"))) {
            local.update(time(), believed());
            localIsCurrent = true;
        }
    }

    /** Whether something that happens {@code hertz} times a second, from time 0, falls in this step. */
    boolean isDue(double hertz) {
        return step == 0 || Math.floor(time() * hertz + 1e-6) > Math.floor((time() - STEP) * hertz + 1e-6);
    }

    /** Whether the local costmap bars the robot's centre from a point of the believed frame. */
    boolean isBarred(Point point) {
        return GridPlanner.isBarred(local.cost(point));
    }

    void turn(double radians) {
        truth = truth.times(new PlanarPose(0, 0, radians));
    }

    /** Drives ahead, or back if negative. What walks into the robot is not its collision. */
    void move(double metres) {
        Point from = truth.position();
        truth = truth.times(new PlanarPose(metres, 0, 0));
        for (int k = -2; k <= 2; k++) {
            Point rim = new Point(Math.cos(0.6 * k), Math.sin(0.6 * k)).times(Math.copySign(body, metres));
            collided |= drive.map.occupancyAt(truth.apply(rim)) == OccupancyMap.OCCUPIED;
        }
        collided |= drive.scene.objects().stream()
                .anyMatch(object -> object.isPresent(time())
                        && object.distanceTo(truth.position(), time())
                                < Math.min(body, object.distanceTo(from, time())));
    }

    private Costmap costmap(CostmapSettings settings) {
        Map<String, OccupancyMap> masks = new HashMap<>(drive.masks);
        masks.keySet()
                .removeIf(name ->
                        !settings.filters().contains(name) && !settings.layers().contains(name));
        return Costmap.of(settings, drive.map, masks);
    }
}
