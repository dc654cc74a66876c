package io.github.navlab.io;

import java.util.concurrent.CancellationException;
import java.util.function.Consumer;

/** Lets a long loop be watched and interrupted. It is silent until a front end listens, and for the first seconds. */
public final class Progress {
    private static final long QUIET_NANOS = 3_000_000_000L;
    private static volatile Consumer<String> listener = line -> {};

    private final String task;
    private final double total;
    private long lastReport = System.nanoTime();

    public Progress(String task, double total) {
        this.task = task;
        this.total = total;
    }

    public static void reportTo(Consumer<String> newListener) {
        listener = newListener;
    }

    /** Throws if the thread was interrupted, as by a notebook's stop button. */
    public static void checkInterrupt() {
        if (Thread.currentThread().isInterrupted()) {
            throw new CancellationException("Interrupted.");
        }
    }

    /** Notes how much of the total is done. It reads the clock, so a tight loop calls it every few thousand steps. */
    public void reached(double done) {
        checkInterrupt();
        long now = System.nanoTime();
        if (now - lastReport > QUIET_NANOS && total > 0) {
            lastReport = now;
            listener.accept(Text.format("%s: %.0f%%", task, Math.min(100, 100 * done / total)));
        }
    }
}
