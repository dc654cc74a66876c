package io.github.navlab.costmap;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** One observation source of a layer, and the buffer in which its clouds wait, newest first. Reading does not consume. */
final class Source {
    final Block keys;
    final boolean marking;
    final boolean clearing;
    final boolean takesScans;
    final Deque<SensorCloud> buffer = new ArrayDeque<>();
    /** Told of each point that this source marks. */
    CostmapProbe.MarkListener listener = (stamp, cellX, cellY, level, xyz, offset) -> {};
    /** When its last message came, or else when the costmap started; NaN before both. */
    double heardAt = Double.NaN;

    private final double expectedPeriod;
    private final double persistence;
    private final boolean keepsMisses;

    Source(Block keys) {
        this.keys = keys;
        String type = keys.text("data_type");
        List<String> types = List.of("PointCloud2", "LaserScan");
        if (!types.contains(type)) {
            throw new InputException(keys.key("data_type") + " is " + Text.quote(type)
                    + ", on which Nav2 fails to start. " + Text.choices(type, types, "types"));
        }
        takesScans = type.equals("LaserScan");
        marking = keys.flag("marking");
        clearing = keys.flag("clearing");
        persistence = keys.number("observation_persistence");
        expectedPeriod = keys.number("expected_update_rate");
        keepsMisses = takesScans && keys.flag("inf_is_valid");
    }

    /** The points of a message that this source takes as returns. */
    SensorCloud returns(SensorCloud message) {
        return keepsMisses ? message : message.returnsOnly();
    }

    /** Buffers a cloud. Without persistence it replaces the last one, which nothing else ever does. */
    void add(SensorCloud cloud) {
        if (persistence == 0) {
            buffer.clear();
        }
        buffer.addFirst(cloud);
        heardAt = cloud.time();
        age(cloud.time());
        Limits.require(buffer.size(), Limits.BUFFERED_CLOUDS, "buffered clouds", "Lower observation_persistence.");
    }

    /** With persistence, drops the clouds that are older than it at {@code time}. */
    void age(double time) {
        heardAt = Double.isNaN(heardAt) ? time : heardAt;
        while (persistence != 0
                && !buffer.isEmpty()
                && time - buffer.getLast().time() > persistence + Costmap.CLOCK_TICK) {
            buffer.removeLast();
        }
    }

    /** Whether it has been silent for longer than its {@code expected_update_rate}, which is a period. */
    boolean isOverdue(double time) {
        return expectedPeriod != 0 && time - heardAt > expectedPeriod + Costmap.CLOCK_TICK;
    }

    boolean isPersistent() {
        return persistence != 0;
    }
}
