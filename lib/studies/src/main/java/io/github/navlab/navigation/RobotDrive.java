package io.github.navlab.navigation;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DepthCamera;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.BehaviorTree;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.result.Result;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A simulated robot that a behaviour tree drives over a map, with a global and a local costmap fed by its sensors.
 * Nothing scripts the outcome: a leaf fails when the planner or the follower does. Metres and seconds. Immutable.
 *
 * <pre>{@code
 * RobotDrive.of(map, parameters, tree).withPoseError(point(0, 0.1)).run(pose(2.5, 1.5, 0), point(12, 5)).succeeded()
 * }</pre>
 */
public final class RobotDrive {
    final OccupancyMap map;
    final CostmapSettings global;
    final CostmapSettings local;

    // Set only on a fresh copy, before it is handed out.
    BehaviorTree tree;
    Scene scene;
    Point error = new Point(0, 0);
    double speed = 0.5;
    double timeLimit = 600;
    Map<String, OccupancyMap> masks = Map.of();
    List<RangeSensor> sensors =
            List.of(PlanarLidar.defaults().withRate(5), DepthCamera.defaults().withPixels(32, 16));

    private RobotDrive(OccupancyMap map, CostmapSettings global, CostmapSettings local, BehaviorTree tree) {
        this.map = map;
        this.global = global;
        this.local = local;
        this.tree = tree;
        scene = Scene.of().withWalls(map);
    }

    /** A robot with the file's global and local costmaps, in a world that is exactly the map. */
    public static RobotDrive of(OccupancyMap map, Nav2Parameters parameters, BehaviorTree tree) {
        return of(map, parameters.costmap("global_costmap"), parameters.costmap("local_costmap"), tree);
    }

    public static RobotDrive of(OccupancyMap map, CostmapSettings global, CostmapSettings local, BehaviorTree tree) {
        Limits.positive(global.number("update_frequency"), "The global costmap's update_frequency");
        Limits.positive(local.number("update_frequency"), "The local costmap's update_frequency");
        return new RobotDrive(map, global, local, tree);
    }

    public RobotDrive withTree(BehaviorTree other) {
        return changed(copy -> copy.tree = other);
    }

    /** Adds boxes and people, which the map does not show. Their clock starts with each run. */
    public RobotDrive withObjects(SceneObject... objects) {
        return changed(copy -> copy.scene = scene.with(objects));
    }

    /** The robot believes itself this far from where it is, in the map's frame, all the way. None unless set. */
    public RobotDrive withPoseError(Point offset) {
        Limits.nonNegative(offset.length(), "The size of the pose error");
        return changed(copy -> copy.error = offset);
    }

    /** The top speed in m/s; 0.5 unless set. */
    public RobotDrive withSpeed(double metresPerSecond) {
        return changed(copy -> copy.speed = Limits.positive(metresPerSecond, "The speed"));
    }

    /** When to give up on a tree that keeps running; 600 s unless set. */
    public RobotDrive withTimeLimit(double seconds) {
        double steps = Limits.positive(seconds, "The time limit") / SimulatedRobot.STEP;
        Limits.require(steps, Limits.SIMULATED_STEPS, "simulated steps", "Take a shorter time limit.");
        return changed(copy -> copy.timeLimit = seconds);
    }

    /** Replaces the default lidar and the default depth camera, of 32 by 16 pixels, each at 5 Hz. */
    public RobotDrive withSensors(RangeSensor... others) {
        return changed(copy -> copy.sensors = List.of(others));
    }

    /** A mask for each keep-out or speed filter of either costmap, by the filter's name. */
    public RobotDrive withMasks(Map<String, OccupancyMap> byFilter) {
        List<String> names = Stream.of(global.filters(), local.filters(), global.layers(), local.layers())
                .flatMap(List::stream)
                .distinct()
                .toList();
        for (String name : byFilter.keySet()) {
            if (!names.contains(name)) {
                throw new InputException("Neither costmap has a filter " + Text.quote(name) + ". "
                        + Text.choices(name, names, "layers and filters"));
            }
        }
        return changed(copy -> copy.masks = Map.copyOf(byFilter));
    }

    /**
     * Drives from where the robot really is towards a goal on the map, ticking the tree 20 times a second.
     *
     * @throws InputException if either lies outside the map, or the tree has a node that is not modelled
     */
    public DriveRun run(PlanarPose start, Point goal) {
        requireRunnable(start, goal);
        return new DriveRun(this, start, goal);
    }

    @Override
    public String toString() {
        return "A robot that " + Text.oneLine(tree.name()) + " drives at " + Text.number(speed) + " m/s, among "
                + Text.count(scene.objects().size(), "object") + " and with a pose error of "
                + Text.number(error.length()) + " m.";
    }

    void requireRunnable(PlanarPose start, Point goal) {
        map.requireInside(start.position(), "start");
        map.requireInside(goal, "goal");
        tree.requireModelled(Set.of());
    }

    List<Path> inputs() {
        return Stream.of(
                        Result.inputsOf(map, global, local),
                        tree.inputs(),
                        Result.inputsOf(masks.values().toArray(Result[]::new)))
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    private RobotDrive changed(Consumer<RobotDrive> change) {
        RobotDrive copy = new RobotDrive(map, global, local, tree);
        copy.scene = scene;
        copy.error = error;
        copy.speed = speed;
        copy.timeLimit = timeLimit;
        copy.masks = masks;
        copy.sensors = sensors;
        change.accept(copy);
        return copy;
    }
}
