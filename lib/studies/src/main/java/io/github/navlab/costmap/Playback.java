package io.github.navlab.costmap;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Progress;
import java.util.List;
import java.util.function.DoublePredicate;
import java.util.function.IntFunction;

/** The simulated clock: before each update of a costmap, it delivers the messages that have come due. */
record Playback(List<Feed> feeds, PlanarMotion robot, double seconds) {
    /** A sensor's messages by number. Message n is due at n / rate seconds, unless that is after {@code until}. */
    record Feed(double rate, double until, IntFunction<SensorCloud> message) {}

    static double frequency(CostmapSettings settings) {
        return Limits.positive(settings.number("update_frequency"), "update_frequency");
    }

    /** How many ticks of a clock fall in a span, counting one at its start. */
    static int ticks(double seconds, double rate, String what, String remedy) {
        double ticks = Math.floor((seconds + Costmap.CLOCK_TICK) * rate) + 1;
        Limits.require(ticks, Limits.SIMULATED_STEPS, what, remedy);
        return (int) ticks;
    }

    /** Tells whether it played to the end: it stops once {@code afterUpdate}, which is given the time, answers false. */
    boolean play(Costmap costmap, DoublePredicate afterUpdate) {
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
                while (sent[f] < totals[f] && sent[f] / feeds.get(f).rate <= time + Costmap.CLOCK_TICK) {
                    costmap.observe(feeds.get(f).message.apply(sent[f]++));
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
