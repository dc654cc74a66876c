package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A scene, a robot that moves through it and the robot's sensors, to be run against any costmap. Times are in seconds
 * from zero. Immutable.
 *
 * <pre>{@code
 * var box = SceneObject.box(new Point(0.6, 0), 0.1, 0.1, 0.18).during(0, 6);
 * Scenario.of(Scene.of(box)).withSensor(DepthCamera.defaults()).run(settings)
 * }</pre>
 */
public final class Scenario extends Result {
    private record Carried(RangeSensor sensor, double until) {}

    private final Scene scene;
    private final PlanarMotion robot;
    private final List<Carried> sensors;
    private final double duration;

    private Scenario(Scene scene, PlanarMotion robot, List<Carried> sensors, double duration) {
        this.scene = scene;
        this.robot = robot;
        this.sensors = sensors;
        this.duration = duration;
    }

    /** Twenty seconds with the robot still at the origin, facing +x, and no sensor yet. */
    public static Scenario of(Scene scene) {
        return new Scenario(scene, PlanarMotion.still(PlanarPose.ORIGIN), List.of(), 20);
    }

    public Scenario withRobot(PlanarMotion motion) {
        return new Scenario(scene, motion, sensors, duration);
    }

    /** Adds a sensor. A camera or a 3-D lidar feeds every PointCloud2 source, and a 2-D lidar every LaserScan source. */
    public Scenario withSensor(RangeSensor sensor) {
        return withSensor(sensor, Double.MAX_VALUE);
    }

    /** Adds a sensor that falls silent after {@code until} seconds. */
    public Scenario withSensor(RangeSensor sensor, double until) {
        Carried added = new Carried(sensor, Limits.nonNegative(until, "The time at which a sensor falls silent"));
        return new Scenario(
                scene, robot, Stream.concat(sensors.stream(), Stream.of(added)).toList(), duration);
    }

    public Scenario withDuration(double seconds) {
        return new Scenario(scene, robot, sensors, Limits.nonNegative(seconds, "The duration"));
    }

    public Scene scene() {
        return scene;
    }

    public PlanarMotion robot() {
        return robot;
    }

    public double duration() {
        return duration;
    }

    /** Simulates it. A static layer takes the scene's walls as its map. */
    public ScenarioRun run(CostmapSettings settings) {
        return new ScenarioRun(this, settings);
    }

    @Override
    public List<Path> inputs() {
        return List.of();
    }

    @Override
    public Summary summary() {
        return new Summary("A scenario of " + Text.number(duration) + " s.")
                .line(scene.toString())
                .lines(sensors.stream()
                        .map(carried -> carried.sensor.toString())
                        .toList());
    }

    Costmap costmap(CostmapSettings settings) {
        return scene.walls().map(map -> Costmap.of(settings, map)).orElseGet(() -> Costmap.of(settings));
    }

    /** What one update left behind: its time, and the newest message of each sensor that still sends. */
    record Moment(double time, List<SensorCloud> clouds) {}

    /** Plays to the end, or until {@code afterUpdate} answers false. */
    void play(Costmap costmap, Predicate<Moment> afterUpdate) {
        Map<Carried, SensorCloud> newest = new LinkedHashMap<>();
        List<Playback.Feed> feeds = new ArrayList<>();
        for (Carried carried : sensors) {
            feeds.add(new Playback.Feed(carried.sensor.rate(), carried.until, n -> {
                double time = n / carried.sensor.rate();
                SensorCloud cloud = carried.sensor.sense(scene, time, robot.poseAt(time));
                newest.put(carried, cloud);
                Playback.send(costmap, carried.sensor, cloud, cloud.time());
            }));
        }
        new Playback(feeds, robot, duration).play(costmap, time -> {
            newest.keySet().removeIf(carried -> time > carried.until + Costmap.CLOCK_TICK);
            return afterUpdate.test(new Moment(time, List.copyOf(newest.values())));
        });
    }
}
