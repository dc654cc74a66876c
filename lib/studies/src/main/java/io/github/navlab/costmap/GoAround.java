package io.github.navlab.costmap;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One need of the trade-off: a low box must stay marked while the robot drives round it. The robot heads straight at
 * the box, turns as late as it can, and follows a half circle to the far side, facing along the circle.
 */
final class GoAround {
    private static final double BOX_SIDE = 0.1;
    private static final double CLEARANCE = 0.05;

    /** Just when the last frame falls matters by up to a camera period, so this many timings are tried. */
    private static final int TIMINGS = 3;

    private final CostmapSettings settings;
    private final String layer;
    private final DecayAssumptions assumed;
    private final SceneObject box;
    private final double radius;
    private final List<Footage> takes;

    GoAround(CostmapSettings all, String layer, DecayAssumptions assumed) {
        // The cells under the robot are hidden, not forgotten, and coarse ones could hide the box.
        settings = StudiedLayer.alone(all, layer).with(layer + ".update_footprint_enabled", false);
        this.layer = layer;
        this.assumed = assumed;
        box = SceneObject.box(new Point(0, 0), BOX_SIDE, BOX_SIDE, assumed.obstacleHeight());
        double robot = Footprint.of(all).corners().stream()
                .mapToDouble(Point::length)
                .max()
                .orElseThrow();
        radius = robot + BOX_SIDE / Math.sqrt(2) + CLEARANCE;
        takes = IntStream.range(0, TIMINGS)
                .mapToObj(n -> new Footage(scenario(n), assumed.camera()))
                .toList();
    }

    private Scenario scenario(int timing) {
        DepthCamera camera = assumed.camera();
        double speed = assumed.speed();
        double start = Math.max(radius, camera.mount().x() + camera.maxRange())
                + BOX_SIDE
                + speed / camera.rate() * timing / TIMINGS;
        double arrival = (start - radius) / speed;
        PlanarMotion motion = time -> {
            double angle = Math.min(Math.PI, Math.max(0, time - arrival - assumed.pause()) * speed / radius);
            return time < arrival
                    ? new PlanarPose(speed * time - start, 0, 0)
                    : new PlanarPose(-radius * Math.cos(angle), radius * Math.sin(angle), Math.PI / 2 - angle);
        };
        return Scenario.of(Scene.of(box))
                .withRobot(motion)
                .withSensor(camera)
                .withDuration(arrival + assumed.pause() + Math.PI * radius / speed);
    }

    /** The timing that fares worst with this decay. */
    Scenario scenario(double decay) {
        return takes.stream().filter(take -> !keeps(take, decay)).findFirst().orElse(takes.get(0)).scenario;
    }

    double seconds() {
        return takes.get(TIMINGS - 1).scenario.duration();
    }

    /** The longest time from the camera's last sight of the box to the end of the manoeuvre. */
    double blindSeconds() {
        return takes.stream()
                .mapToDouble(take -> take.scenario.duration() - take.lastSight)
                .max()
                .orElseThrow();
    }

    /** Whether the box stays marked from the camera's last sight of it to the end. */
    boolean keeps(double decay) {
        return takes.stream().allMatch(take -> keeps(take, decay));
    }

    /** Whether the box is ever marked. */
    boolean marks(double decay) {
        Costmap costmap = costmap(decay);
        return !takes.get(0).play(costmap, takes.get(0).scenario.duration(), time -> !holdsBox(costmap));
    }

    private boolean keeps(Footage take, double decay) {
        Costmap costmap = costmap(decay);
        double period = 1 / Playback.frequency(settings);
        // The last sight is read at the next update and drawn at the one after.
        double drawn = take.lastSight + 2 * period - Costmap.CLOCK_TICK;
        double end = Math.max(take.scenario.duration(), drawn + period);
        return take.play(costmap, end, time -> time < drawn || holdsBox(costmap));
    }

    private Costmap costmap(double decay) {
        // A small fixed window on the box makes the answer one of time alone, and is quick.
        double side = 2 * Math.ceil(slack());
        return Costmap.of(settings.with(layer + ".voxel_decay", decay)
                .with("rolling_window", false)
                .with("width", side)
                .with("height", side)
                .with("origin_x", -side / 2)
                .with("origin_y", -side / 2));
    }

    private double slack() {
        return BOX_SIDE + settings.number("resolution") + settings.number(layer + ".voxel_size");
    }

    private boolean holdsBox(Costmap costmap) {
        return costmap.hasLethalCell(new Point(-slack(), -slack()), new Point(slack(), slack()));
    }

    @Override
    public String toString() {
        return Text.format(
                "Go-around: straight at a box %s m wide, then a half circle of radius %.2f m round it, which clears it"
                        + " by %s m.",
                Text.number(BOX_SIDE), radius, Text.number(CLEARANCE));
    }
}
