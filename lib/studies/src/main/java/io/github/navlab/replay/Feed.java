package io.github.navlab.replay;

import io.github.navlab.costmap.Block;
import io.github.navlab.costmap.CostmapProbe;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.geometry.Pose;
import io.github.navlab.replay.SensorTopic.Arrival;
import it.unimi.dsi.fastutil.doubles.Double2ObjectLinkedOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One source during one run: the messages that it gets, and what is counted of them. */
final class Feed {
    /**
     * What outlives a message: its time from the start, its number on the topic, where the sensor and the robot were,
     * the floor, and the range at which a miss is marked, which may be NaN.
     */
    record Origin(double time, long number, Pose sensor, Pose robot, FloorPlane floor, double missRange) {}

    final Block keys;
    /** The recorded topic; empty if the source is silent. */
    final String topic;

    final String sensorFrame;
    final CostmapProbe.Inlet inlet;
    final BodyFinder body;
    final Funnel funnel;
    final boolean clears;
    final boolean keepsMisses;
    final double persistence;
    /** Its height band. */
    final double lowest, highest;

    long messages;
    long used;
    long dropped;
    /** The updates at which it was overdue. */
    int overdue;

    boolean hasMarked;
    String droppedFrame = "";

    /** The newest message that the layer has, and its origin. */
    @Nullable
    Reading latest;

    @Nullable
    Origin latestOrigin;

    private final Run run;
    private final Double2ObjectLinkedOpenHashMap<Origin> origins = new Double2ObjectLinkedOpenHashMap<>();
    private int usedSinceUpdate;
    private int droppedSinceUpdate;
    private @Nullable Arrival waiting;

    Feed(Run run, Block keys, String topic, CostmapProbe.Inlet inlet, BodyFinder body) {
        this.run = run;
        this.keys = keys;
        this.topic = topic;
        this.inlet = inlet;
        this.body = body;
        funnel = new Funnel(keys);
        sensorFrame = keys.text("sensor_frame");
        clears = keys.flag("clearing");
        keepsMisses = keys.takesScans() && keys.flag("inf_is_valid");
        lowest = keys.number("min_obstacle_height");
        highest = keys.number("max_obstacle_height");
        persistence = keys.number("observation_persistence");
    }

    void receive(Arrival arrival) {
        messages++;
        if (arrival.reading() == null
                || (!sensorFrame.isEmpty() && run.frames.at(sensorFrame, arrival.stamp()) == null)) {
            droppedSinceUpdate++;
            droppedFrame = arrival.reading() == null ? arrival.frame() : sensorFrame;
            funnel.countWithoutTf(arrival.beams());
            return;
        }
        usedSinceUpdate++;
        waiting = arrival;
        // Without persistence only the newest message counts, so the others need no filtering.
        if (persistence != 0) {
            handOver();
        }
    }

    /** Counts a message that came too late to be used. */
    void skip() {
        messages++;
        droppedSinceUpdate++;
    }

    /** Forgets a message that waits, and counts all so far as dropped. */
    void restart() {
        droppedSinceUpdate += usedSinceUpdate;
        usedSinceUpdate = 0;
        waiting = null;
    }

    void beforeUpdate() {
        used += usedSinceUpdate;
        dropped += droppedSinceUpdate;
        usedSinceUpdate = 0;
        droppedSinceUpdate = 0;
        handOver();
    }

    /** The origin of the buffered message that has this time. */
    Origin origin(double time) {
        return latestOrigin != null && latestOrigin.time == time ? latestOrigin : origins.get(time);
    }

    ReplayedSource summary() {
        List<ReplayedSource.Loss> losses = hasMarked || !keys.flag("marking") ? List.of() : funnel.losses();
        return new ReplayedSource(keys.layer(), keys.name(), topic, messages, used, dropped, hasMarked, losses);
    }

    /** Whether it kept its layer from clearing at more than this many updates. */
    boolean stoppedClearing(double updates) {
        return overdue > updates && keys.kind() == LayerKind.OBSTACLE && keys.flag("marking");
    }

    private void handOver() {
        Arrival arrival = waiting;
        Reading reading = arrival == null ? null : arrival.reading();
        if (arrival == null || reading == null) {
            return;
        }
        waiting = null;
        double time = run.seconds(arrival.stamp());
        Pose named = run.frames.at(sensorFrame.isEmpty() ? arrival.frame() : sensorFrame, arrival.stamp());
        Pose sensor = named == null ? reading.sensor : named;
        Pose robot = run.robotAt(arrival.stamp());
        latest = reading;
        latestOrigin = new Origin(
                time,
                arrival.number(),
                reading.sensor,
                robot == null ? sensor : robot,
                reading.floor(),
                keepsMisses ? reading.missRange() : Double.NaN);
        if (persistence != 0) {
            origins.put(time, latestOrigin);
        }
        while (origins.size() > 1 && time - origins.firstDoubleKey() > persistence + 1) {
            origins.removeFirst();
        }
        if (!hasMarked && keys.flag("marking")) {
            funnel.count(reading, arrival.beams(), sensor.position());
        }
        inlet.receive(reading.message(time, sensor, run.missesAsInf));
    }
}
