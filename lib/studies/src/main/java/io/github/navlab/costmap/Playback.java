package io.github.navlab.costmap;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.IntConsumer;

/**
 * The simulated clock: before each update of a costmap, it lets each sensor send the messages that have come due.
 *
 * @hidden
 */
public record Playback(List<Feed> feeds, PlanarMotion robot, double seconds) {
    /** A sensor, which sends its messages by number. Message n is due at n / rate seconds, unless that is after {@code until}. */
    public record Feed(double rate, double until, IntConsumer send) {}

    public static double frequency(CostmapSettings settings) {
        return Limits.positive(settings.number("update_frequency"), "update_frequency");
    }

    /** How many ticks of a clock fall in a span, counting one at its start. */
    public static int ticks(double seconds, double rate, String what, String remedy) {
        double ticks = Math.floor((seconds + DecayLaw.CLOCK_TICK) * rate) + 1;
        Limits.require(ticks, Limits.SIMULATED_STEPS, what, remedy);
        return (int) ticks;
    }

    /** Gives a sensor's message, stamped {@code time}, to every source of its {@code data_type}. */
    public static void send(Costmap costmap, RangeSensor sensor, SensorCloud message, double time) {
        hearing(costmap.settings(), sensor).forEach(source -> send(costmap, source, sensor, message, time));
    }

    /** The sources whose {@code data_type} a sensor sends. */
    public static List<Block> hearing(CostmapSettings settings, RangeSensor sensor) {
        return settings.layers().stream()
                .flatMap(layer -> settings.block(layer).sources().stream())
                .filter(source -> source.takesScans() == sensor instanceof PlanarLidar)
                .toList();
    }

    /** Gives it to one source. A camera's frustum hangs on the source's {@code sensor_frame}, optical or not. */
    public static void send(Costmap costmap, Block source, RangeSensor sensor, SensorCloud message, double time) {
        SensorCloud sent = message.time() == time ? message : message.withTime(time);
        if (sensor instanceof DepthCamera && source.namesBodyFrame()) {
            Pose body = sent.sensor().times(new Pose(DepthCamera.OPTICAL.inverse(), Vector3.ZERO));
            sent = SensorCloud.of(time, body, sent.points());
        }
        costmap.observe(source.layer(), source.name(), sent);
    }

    /** Whether a lethal cell lies in the rectangle between two corners. */
    public static boolean hasLethalCell(Costmap costmap, Point low, Point high) {
        return costmap.hasLethalCell(low, high);
    }

    /** Tells whether it played to the end: it stops once {@code afterUpdate}, which is given the time, answers false. */
    public boolean play(Costmap costmap, DoublePredicate afterUpdate) {
        double frequency = frequency(costmap.settings());
        int updates = ticks(seconds, frequency, "costmap updates", "Simulate less time, or lower update_frequency.");
        int[] totals = feeds.stream()
                .mapToInt(feed -> ticks(Math.min(seconds, feed.until), feed.rate, "sensor messages", "Lower the rate."))
                .toArray();
        int[] sent = new int[feeds.size()];
        Progress progress = new Progress("Simulating", updates);
        for (int k = 0; k < updates; k++) {
            progress.reached(k);
            double time = k / frequency;
            for (int f = 0; f < sent.length; f++) {
                while (sent[f] < totals[f] && sent[f] / feeds.get(f).rate <= time + DecayLaw.CLOCK_TICK) {
                    feeds.get(f).send.accept(sent[f]++);
                }
            }
            costmap.update(time, robot.poseAt(time));
            if (!afterUpdate.test(time)) {
                return false;
            }
        }
        return true;
    }
}
