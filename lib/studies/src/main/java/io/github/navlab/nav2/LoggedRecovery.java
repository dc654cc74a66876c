package io.github.navlab.nav2;

import io.github.navlab.nav2.FailureTracker.Failure;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/** The start of one recovery in a {@link RecoveryLog}. */
public final class LoggedRecovery {
    private final RecoveryKind kind;
    private final long line;
    private final double time;
    private final Failure failure;

    LoggedRecovery(RecoveryKind kind, long line, double time, Failure failure) {
        this.kind = kind;
        this.line = line;
        this.time = time;
        this.failure = failure;
    }

    public RecoveryKind kind() {
        return kind;
    }

    /** The log's line, from 1. */
    public long line() {
        return line;
    }

    /** The line's stamp in seconds, which ROS takes from the computer's clock; empty if it has none. */
    public OptionalDouble time() {
        return Double.isNaN(time) ? OptionalDouble.empty() : OptionalDouble.of(time);
    }

    /**
     * The last failure logged for the same goal: "no plan", "no progress", "no control" or "no transform"; or else
     * "unknown".
     */
    public String cause() {
        return failure.cause();
    }

    /** The line that states the cause, from 1; empty if the cause is unknown. */
    public OptionalLong causeLine() {
        return failure.line() == 0 ? OptionalLong.empty() : OptionalLong.of(failure.line());
    }

    /** The message on that line, cut at 200 characters; empty if the cause is unknown. */
    public String causeMessage() {
        return failure.message();
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + " on line " + line + " (cause: " + cause() + ")";
    }
}
