package io.github.navlab.lanes;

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
    private double lost;
    private double retried;

    LogShares(String robot, String level) {
        this.robot = robot;
        this.level = level;
    }

    void add(PoseCause cause, LogDiagnosis.Fate fate, double weight) {
        weights[cause.ordinal()] += weight;
        counts[cause.ordinal()]++;
        lost += fate == LogDiagnosis.Fate.PLACED ? 0 : weight;
        retried += fate == LogDiagnosis.Fate.RETRIED ? weight : 0;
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
        return weights[cause.ordinal()] / weight();
    }

    /** The share to which one {@code compute_plan_starts} gives no start off closed lanes. */
    public double lost() {
        return Math.min(1, lost / weight());
    }

    /** The share that is lost at first and then placed by a retry, so that Open-RMF reports nothing. */
    public double placedByRetry() {
        return Math.min(1, retried / weight());
    }

    /** The fault with the largest share, however small; with no fault, the commoner of the two other causes. */
    public PoseCause cause() {
        return CAUSES.stream()
                .filter(cause -> poses(cause) > 0)
                .max(Comparator.comparing(PoseCause::isFault).thenComparingDouble(this::share))
                .orElseThrow();
    }

    double weight() {
        return Arrays.stream(weights).sum();
    }

    @Override
    public String toString() {
        return Words.percent(lost()) + " of the travel is lost and " + Words.percent(share(PoseCause.AMBIGUOUS))
                + " ambiguous";
    }
}
