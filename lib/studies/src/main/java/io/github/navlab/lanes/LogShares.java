package io.github.navlab.lanes;

import io.github.navlab.io.InputException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** How a log, or one robot's part of it on one level, divides by cause. Shares are of travel, from 0 to 1. */
@SuppressWarnings("EnumOrdinal") // Primitive sums by cause, which millions of poses add to.
public final class LogShares {
    private static final List<PoseCause> CAUSES = List.of(PoseCause.values());

    private final String robot;
    private final String level;
    private final double[] weights = new double[CAUSES.size()];
    private final int[] counts = new int[CAUSES.size()];
    private double total;
    private double missed;
    private double retried;
    private double nowhere;
    private double acrossWall;

    LogShares(String robot, String level) {
        this.robot = robot;
        this.level = level;
    }

    /** The flags are those of {@link JudgedLog}. */
    void add(PoseCause cause, int flags, double weight) {
        total += weight;
        weights[cause.ordinal()] += weight;
        counts[cause.ordinal()]++;
        missed += (flags & JudgedLog.MISSED) == 0 ? 0 : weight;
        retried += (flags & JudgedLog.RETRIED) == 0 ? 0 : weight;
        nowhere += (flags & JudgedLog.LOST) == 0 ? 0 : weight;
        acrossWall += (flags & JudgedLog.ACROSS_WALL) == 0 ? 0 : weight;
    }

    /** Empty for the whole log, or where the log names no robot. */
    public String robot() {
        return robot;
    }

    /** Empty for the whole log. */
    public String level() {
        return level;
    }

    public int poses() {
        return Arrays.stream(counts).sum();
    }

    public int poses(PoseCause cause) {
        return counts[cause.ordinal()];
    }

    public double share(PoseCause cause) {
        return share(weights[cause.ordinal()]);
    }

    /** The share that is missed at the first try: one {@code compute_plan_starts} gives it no start off closed lanes. */
    public double lost() {
        return share(missed);
    }

    /** The share that is missed at the first try and then placed by a retry, so that Open-RMF reports nothing. */
    public double placedByRetry() {
        return share(retried);
    }

    /** The share that the adapter places nowhere, even by a retry: that of the incidents. */
    public double lostAfterRetries() {
        return share(nowhere);
    }

    /** The share with a wall between the pose and its nearest lane. */
    public double acrossWall() {
        return share(acrossWall);
    }

    private double share(double weight) {
        return total == 0 ? 0 : Math.min(1, weight / total);
    }

    /** The fault with the largest share, however small; with no fault, the commoner of the two other causes. */
    public PoseCause cause() {
        return CAUSES.stream()
                .filter(cause -> poses(cause) > 0)
                .max(Comparator.comparing(PoseCause::isFault).thenComparingDouble(this::share))
                .orElseThrow(() -> new InputException(LogWording.NO_POSITION));
    }

    double weight() {
        return total;
    }

    @Override
    public String toString() {
        return Words.percent(lost()) + " of the travel is missed at the first try (" + Words.percent(lostAfterRetries())
                + " is lost even after the retries), and " + Words.percent(share(PoseCause.AMBIGUOUS))
                + " is on two lanes";
    }
}
