package io.github.navlab.replay;

import io.github.navlab.replay.SensorTopic.Arrival;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/** Puts messages from their stored order into the order of their stamps, in bounded memory. */
final class StampOrder {
    /** This many beams always wait, since even one topic may be stored a little out of order. */
    private static final int FEWEST_BEAMS = 50_000;
    /** At most this many wait for a topic that lags or is silent: a dozen camera clouds, in about 50 MB. */
    private static final int MOST_BEAMS = 4_000_000;
    /** What a message costs beside its beams. */
    private static final int OVERHEAD_BEAMS = 100;

    private final PriorityQueue<Arrival> waiting =
            new PriorityQueue<>(Comparator.comparingLong(Arrival::stamp).thenComparingLong(Arrival::number));
    private final Map<SensorTopic, Integer> waitingByTopic = new HashMap<>();
    private final int topics;
    private final Consumer<Arrival> sink;
    private long beams;

    StampOrder(int topics, Consumer<Arrival> sink) {
        this.topics = topics;
        this.sink = sink;
    }

    void add(Arrival arrival) {
        waiting.add(arrival);
        waitingByTopic.merge(arrival.topic(), 1, Integer::sum);
        beams += arrival.beams() + OVERHEAD_BEAMS;
        while (beams > MOST_BEAMS || (beams > FEWEST_BEAMS && waitingByTopic.size() == topics)) {
            release();
        }
    }

    void flush() {
        while (!waiting.isEmpty()) {
            release();
        }
    }

    private void release() {
        Arrival first = waiting.remove();
        waitingByTopic.computeIfPresent(first.topic(), (topic, count) -> count == 1 ? null : count - 1);
        beams -= first.beams() + OVERHEAD_BEAMS;
        sink.accept(first);
    }
}
