package io.github.navlab.costmap.decay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.Costmap;
import io.github.navlab.costmap.Playback;
import io.github.navlab.costmap.RangeSensor;
import io.github.navlab.costmap.Ranging;
import io.github.navlab.costmap.Scenario;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.costmap.SpinningLidar;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoublePredicate;

/** A sensor's messages through one scenario, rendered once and then replayed against many costmaps. */
final class RenderedClouds {
    private static final String REMEDY = "Raise the speed, or lower the sensor's rate, range or pixels.";

    /** A point this near to the object is on it, and one this low is on the floor. */
    private static final double ON_OBJECT = 0.02, ON_FLOOR = 0.01;

    /** A manoeuvre starts this many metres outside the layer's marking range, and never farther out than that. */
    private static final double LEAD_IN = 2, FARTHEST = 12;

    final Scenario scenario;

    /** The time of the last message with a point on the scene's object, within the layer's heights; else zero. */
    final double lastSight;

    private final RangeSensor sensor;
    private final List<SensorCloud> messages = new ArrayList<>();

    RenderedClouds(Scenario scenario, RangeSensor sensor, Block layer) {
        this.scenario = scenario;
        this.sensor = sensor;
        int count = Playback.ticks(scenario.duration(), sensor.rate(), "sensor messages", REMEDY) + 1;
        Limits.require((double) count * Ranging.rays(sensor), Limits.MANOEUVRE_RAYS, "rays in one manoeuvre", REMEDY);
        for (int n = 0; n < count; n++) {
            Progress.checkInterrupt();
            double time = n / sensor.rate();
            messages.add(message(time));
        }
        lastSight = lastSight(
                scenario.scene().objects().get(0),
                MarkingZone.hull(layer).map(MarkingZone::low).orElse(0.0));
    }

    /** Without the floor, as the camera is by default: a marked floor would hide what becomes of the object's marks. */
    private SensorCloud message(double time) {
        PlanarPose robot = scenario.robot().poseAt(time);
        if (!(sensor instanceof SpinningLidar lidar)) {
            return sensor.sense(scenario.scene(), time, robot);
        }
        SensorCloud cloud = lidar.senseObjects(scenario.scene(), time, robot);
        return SensorCloud.of(
                time,
                cloud.sensor(),
                cloud.points().stream().filter(p -> p.z() > ON_FLOOR).toList());
    }

    /** From how far away a manoeuvre must be played for the sensor to show the layer all that it can mark. */
    static double reach(RangeSensor sensor, Block layer) {
        double marked = MarkingZone.hull(layer).map(MarkingZone::far).orElse(0.0);
        return Math.min(Ranging.of(sensor).far(), Math.min(FARTHEST, marked + LEAD_IN));
    }

    /** Plays for some seconds, repeating the last message. Tells whether {@code holds} was true after every update. */
    boolean play(Costmap costmap, double seconds, DoublePredicate holds) {
        List<Block> hearing = Playback.hearing(costmap.settings(), sensor);
        Playback.Feed feed = new Playback.Feed(sensor.rate(), seconds, n -> {
            SensorCloud message = messages.get(Math.min(n, messages.size() - 1));
            hearing.forEach(source -> Playback.send(costmap, source, sensor, message, n / sensor.rate()));
        });
        return new Playback(List.of(feed), scenario.robot(), seconds).play(costmap, holds);
    }

    private double lastSight(SceneObject object, double lowest) {
        for (int n = messages.size() - 1; n > 0; n--) {
            double time = n / sensor.rate();
            if (messages.get(n).points().stream()
                    .anyMatch(p -> p.z() > Math.max(ON_FLOOR, lowest) && object.distanceTo(p.xy(), time) < ON_OBJECT)) {
                return time;
            }
        }
        return 0;
    }
}
