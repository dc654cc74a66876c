package io.github.navlab.nav2;

import java.util.Locale;
import java.util.OptionalDouble;

/** The start of one recovery in a {@link RecoveryLog}. */
public final class LoggedRecovery {
    private final RecoveryKind kind;
    private final long line;
    private final double time;
    private final String cause;

    LoggedRecovery(RecoveryKind kind, long line, double time, String cause) {
        this.kind = kind;
        this.line = line;
        this.time = time;
        this.cause = cause;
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

    /** The last failure logged for the same goal: "no plan", "no progress" or "no control"; or else "unknown". */
    public String cause() {
        return cause;
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + " on line " + line + " (cause: " + cause + ")";
    }
}
