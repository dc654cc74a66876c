package io.github.navlab.trajectory;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Limits;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far apart the two poses of an RPE pair lie; above zero. By default the pairs follow each other without overlap,
 * and are chosen along the estimate, as evo chooses them.
 */
public final class Delta {
    enum Unit {
        FRAMES("frames"),
        METRES("m"),
        RADIANS("rad"),
        DEGREES("deg"),
        SECONDS("s");

        final String symbol;

        Unit(String symbol) {
            this.symbol = symbol;
        }
    }

    final double amount;
    final Unit unit;
    final double tolerance;
    final boolean allPairs;
    final boolean fromReference;

    private Delta(double amount, Unit unit, double tolerance, boolean allPairs, boolean fromReference) {
        this.amount = Limits.positive(amount, "The delta");
        this.unit = unit;
        this.tolerance = Limits.nonNegative(tolerance, "The delta's tolerance");
        this.allPairs = allPairs;
        this.fromReference = fromReference;
    }

    /** A number of matched poses. */
    public static Delta frames(int count) {
        return of(count, Unit.FRAMES);
    }

    /** A length of path. */
    public static Delta metres(double length) {
        return of(length, Unit.METRES);
    }

    /** A turn, up to π: summed over the steps for consecutive pairs, and direct for all pairs. */
    public static Delta radians(double angle) {
        return of(angle, Unit.RADIANS);
    }

    /** As {@link #radians}, up to 180. */
    public static Delta degrees(double angle) {
        return of(angle, Unit.DEGREES);
    }

    /** A time. Each pose pairs with the one nearest to that much later, if within the tolerance. */
    public static Delta seconds(double time) {
        return of(time, Unit.SECONDS);
    }

    /** Starts a pair at every pose, so that pairs overlap. */
    public Delta withAllPairs() {
        return new Delta(amount, unit, tolerance, true, fromReference);
    }

    /** The share of the delta by which a pair may miss it, for all pairs and for seconds; 0.1 unless set. */
    public Delta withTolerance(double share) {
        return new Delta(amount, unit, share, allPairs, fromReference);
    }

    /** Chooses the pairs along the reference, so that different estimates are scored on the same segments. */
    public Delta withPairsFromReference() {
        return new Delta(amount, unit, tolerance, allPairs, true);
    }

    /** In evo's words, such as "1 (frames) using consecutive pairs". */
    @Override
    public String toString() {
        return (unit == Unit.FRAMES ? Integer.toString((int) amount) : Double.toString(amount)) + " (" + unit.symbol
                + ") using " + (allPairs ? "all" : "consecutive") + " pairs";
    }

    private static Delta of(double amount, Unit unit) {
        if ((unit == Unit.RADIANS && amount > Math.PI) || (unit == Unit.DEGREES && amount > 180)) {
            throw new InputException("A delta of " + amount + " " + unit.symbol + " is over half a turn. Use less.");
        }
        return new Delta(amount, unit, 0.1, false, false);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Delta that && values().equals(that.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private List<@Nullable Object> values() {
        return Arrays.asList(amount, unit, tolerance, allPairs, fromReference);
    }
}
