package io.github.navlab.replay;

import io.github.navlab.replay.SensorTopic.Arrival;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Predicate;

/** Hands messages to the costmaps on a second thread, in their order, so that the next ones are unpacked meanwhile. */
final class Relay implements AutoCloseable {
    /** A batch is one camera cloud, or about a hundred scans. Only two batches exist at a time. */
    private static final int BATCH_BEAMS = 50_000;

    private static final int BATCH_MESSAGES = 500;

    private final Predicate<Arrival> sink;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private Future<Boolean> wantsMore = CompletableFuture.completedFuture(true);
    private List<Arrival> batch = new ArrayList<>();
    private long beams;

    /** The sink gets nothing more once it has answered false. */
    Relay(Predicate<Arrival> sink) {
        this.sink = sink;
    }

    /** False once it is known that the sink wants no more. */
    boolean add(Arrival arrival) {
        batch.add(arrival);
        beams += arrival.beams();
        return (beams < BATCH_BEAMS && batch.size() < BATCH_MESSAGES) || send();
    }

    /** Returns when the sink has had all messages, and throws what it threw. */
    void finish() {
        send();
        await();
    }

    @Override
    public void close() {
        thread.shutdownNow();
    }

    private boolean send() {
        if (!await()) {
            return false;
        }
        List<Arrival> full = batch;
        wantsMore = thread.submit(() -> full.stream().allMatch(sink));
        batch = new ArrayList<>();
        beams = 0;
        return true;
    }

    private boolean await() {
        try {
            return wantsMore.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new CancellationException("Interrupted.");
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof Error error) {
                throw error;
            }
            throw failed.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(failed);
        }
    }
}
