package io.github.navlab.replay;

import io.github.navlab.recording.Messages;
import io.github.navlab.recording.Recording;
import io.github.navlab.replay.SensorTopic.Arrival;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** The scans and clouds of a recording. Those of a small recording are kept, since unpacking costs more than a replay. */
final class SensorMessages {
    /** An hour of a small laser. */
    private static final long MOST_BYTES = 32 << 20;

    private static final int BYTES_PER_MESSAGE = 150;
    /** A generous guess, since a cloud's other fields are kept too. */
    private static final int BYTES_PER_POINT = 48;

    private record Kept(String topic, Function<SensorTopic, Arrival> placing) {}

    private final Recording recording;
    private final List<Kept> kept = new ArrayList<>();
    private Set<String> keptTopics = Set.of();
    private long bytes;

    SensorMessages(Recording recording) {
        this.recording = recording;
    }

    /** Places each message of these topics, in stored order, for as long as the sink answers true. */
    void read(Map<String, SensorTopic> topics, Predicate<Arrival> sink) {
        if (keptTopics.containsAll(topics.keySet())) {
            for (Kept message : kept) {
                SensorTopic topic = topics.get(message.topic);
                if (topic != null && !sink.test(message.placing.apply(topic))) {
                    return;
                }
            }
            return;
        }
        kept.clear();
        keptTopics = Set.of();
        bytes = 0;
        Messages messages = new Messages(recording);
        topics.forEach((name, topic) -> {
            messages.scans(name, scan -> {
                if (hasRoomFor((long) Float.BYTES * scan.ranges.length)) {
                    kept.add(new Kept(name, later -> later.place(scan)));
                }
                stopUnless(sink.test(topic.place(scan)), messages);
            });
            messages.clouds(name, cloud -> {
                if (hasRoomFor((long) BYTES_PER_POINT * cloud.size())) {
                    var copy = cloud.copy();
                    kept.add(new Kept(name, later -> later.place(copy)));
                }
                stopUnless(sink.test(topic.place(cloud)), messages);
            });
        });
        messages.read();
        keptTopics = bytes <= MOST_BYTES ? Set.copyOf(topics.keySet()) : Set.of();
    }

    private boolean hasRoomFor(long more) {
        bytes += more + BYTES_PER_MESSAGE;
        if (bytes > MOST_BYTES) {
            kept.clear();
        }
        return bytes <= MOST_BYTES;
    }

    /** Part of a recording is of no use to the next pass. */
    private void stopUnless(boolean goesOn, Messages messages) {
        if (!goesOn) {
            hasRoomFor(MOST_BYTES);
            messages.stop();
        }
    }
}
