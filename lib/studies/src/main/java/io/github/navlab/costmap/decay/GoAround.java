package io.github.navlab.costmap.decay;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.DecayAssumptions;
import io.github.navlab.costmap.PlanarMotion;
import io.github.navlab.costmap.Playback;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.Scenario;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.io.Text;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One need of the trade-off: a low box must stay marked while the robot drives round it. The robot heads straight at
 * the box, turns as late as it can, and follows a half circle to the far side, facing along the circle. If
 * the sensor is off centre, both sides are tried.
 *
 * @hidden
 */
public final class GoAround {
    private static final double BOX_SIDE = 0.1;
    private static final double CLEARANCE = 0.05;

    /** Just when the last frame falls matters by up to a period of the sensor, so this many timings are tried. */
    private static final int TIMINGS = 3;

    private final CostmapSettings settings;
    private final String layer;
    private final DecayAssumptions assumed;
    private final SceneObject box;
    private final double radius;
    private final List<RenderedClouds> timings;

    public GoAround(CostmapSettings all, String layer, DecayAssumptions assumed) {
        // The cells under the robot are hidden, not forgotten, and coarse ones could hide the box.
        settings = StudiedLayer.alone(all, layer, 0).with(layer + ".update_footprint_enabled", false);
        this.layer = layer;
        this.assumed = assumed;
        box = SceneObject.box(new Point(0, 0), BOX_SIDE, BOX_SIDE, assumed.obstacleHeight());
        double robot = all.footprint().stream().mapToDouble(Point::length).max().orElseThrow();
        radius = robot + BOX_SIDE / Math.sqrt(2) + CLEARANCE;
        List<Integer> sides = Ranging.isSymmetric(assumed.sensor()) ? List.of(1) : List.of(1, -1);
        timings = sides.stream()
                .flatMap(side -> IntStream.range(0, TIMINGS).mapToObj(n -> scenario(n, side)))
                .map(scenario -> new RenderedClouds(scenario, assumed.sensor(), new Block(settings, layer)))
                .toList();
    }

    /** {@code side} is 1 to pass on the left of the box, and -1 on its right. */
    private Scenario scenario(int timing, int side) {
        Ranging ranging = Ranging.of(assumed.sensor());
        double reach = RenderedClouds.reach(assumed.sensor(), new Block(settings, layer));
        double speed = assumed.speed();
        double start =
                Math.max(radius, ranging.mount().x() + reach) + BOX_SIDE + speed / ranging.rate() * timing / TIMINGS;
        double arrival = (start - radius) / speed;
        PlanarMotion motion = time -> {
            double angle = Math.min(Math.PI, Math.max(0, time - arrival - assumed.pause()) * speed / radius);
            return time < arrival
                    ? new PlanarPose(speed * time - start, 0, 0)
                    : new PlanarPose(
                            -radius * Math.cos(angle), side * radius * Math.sin(angle), side * (Math.PI / 2 - angle));
        };
        return Scenario.of(Scene.of(box))
                .withRobot(motion)
                .withSensor(assumed.sensor())
                .withDuration(arrival + assumed.pause() + Math.PI * radius / speed);
    }

    /** The timing and side that fares worst with this decay. */
    public Scenario scenario(double decay) {
        return timings.stream()
                .filter(timing -> !keeps(timing, decay))
                .findFirst()
                .orElse(timings.get(0))
                .scenario;
    }

    public double seconds() {
        return timings.get(TIMINGS - 1).scenario.duration();
    }

    /** The longest time from the sensor's last sight of the box to the end of the manoeuvre. */
    public double blindSeconds() {
        return timings.stream()
                .mapToDouble(timing -> timing.scenario.duration() - timing.lastSight)
                .max()
                .orElseThrow();
    }

    /** Whether the box stays marked from the sensor's last sight of it to the end. */
    public boolean keeps(double decay) {
        return timings.stream().allMatch(timing -> keeps(timing, decay));
    }

    /** Whether the box is ever marked. */
    public boolean marks(double decay) {
        Costmap costmap = costmap(decay);
        return !timings.get(0).play(costmap, timings.get(0).scenario.duration(), time -> !holdsBox(costmap));
    }

    private boolean keeps(RenderedClouds timing, double decay) {
        Costmap costmap = costmap(decay);
        double period = 1 / Playback.frequency(settings);
        // The last sight is read at the next update and drawn at the one after.
        double drawn = timing.lastSight + 2 * period - DecayLaw.CLOCK_TICK;
        double end = Math.max(timing.scenario.duration(), drawn + period);
        return timing.play(costmap, end, time -> time < drawn || holdsBox(costmap));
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
        return Playback.hasLethalCell(costmap, new Point(-slack(), -slack()), new Point(slack(), slack()));
    }

    @Override
    public String toString() {
        return Text.format(
                "The go-around: the robot drives straight at a box %s m wide, and then round it on a half circle of"
                        + " radius %s m, with %s m to spare.",
                Text.number(BOX_SIDE), Text.measured(radius), Text.number(CLEARANCE));
    }
}
