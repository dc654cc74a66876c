package io.github.navlab.navigation;

import io.github.navlab.io.Limits;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far ahead a vehicle's safety scanner must watch. The vehicle keeps its speed for the response time, then brakes
 * evenly, in a straight line. Lengths are in metres from the vehicle's front, times in seconds.
 *
 * <p>This teaches and estimates; it certifies nothing. A value that is negative or not finite throws {@code InputException}.
 */
public final class ProtectiveField extends Result {
    private final double responseTime;
    private final double deceleration;
    private final double brakeReserve;
    private final double margin;
    private final double approachSpeed;

    private ProtectiveField(
            double responseTime, double deceleration, double brakeReserve, double margin, double approachSpeed) {
        this.responseTime = Limits.nonNegative(responseTime, "The response time");
        this.deceleration = Limits.positive(deceleration, "The deceleration");
        this.brakeReserve = Limits.nonNegative(brakeReserve, "The brake reserve");
        this.margin = Limits.nonNegative(margin, "The margin");
        this.approachSpeed = Limits.nonNegative(approachSpeed, "The approach speed");
    }

    /**
     * A field with no reserve or margin, for an obstacle that stands still.
     *
     * @param responseTime from an intrusion until the brakes act: scanner, controller and brake together
     * @param deceleration while braking, in m/s², above zero
     */
    public static ProtectiveField of(double responseTime, double deceleration) {
        return new ProtectiveField(responseTime, deceleration, 0, 0, 0);
    }

    public ProtectiveField withResponseTime(double seconds) {
        return new ProtectiveField(seconds, deceleration, brakeReserve, margin, approachSpeed);
    }

    public ProtectiveField withDeceleration(double metresPerSecondSquared) {
        return new ProtectiveField(responseTime, metresPerSecondSquared, brakeReserve, margin, approachSpeed);
    }

    /** Lengthens braking, in distance and time, by a share for worn brakes or a poor floor: 0.1 is 10 %. */
    public ProtectiveField withBrakeReserve(double share) {
        return new ProtectiveField(responseTime, deceleration, share, margin, approachSpeed);
    }

    /** Adds a fixed length, such as the scanner's tolerance and room for a foot. */
    public ProtectiveField withMargin(double metres) {
        return new ProtectiveField(responseTime, deceleration, brakeReserve, metres, approachSpeed);
    }

    /** Lets the obstacle come straight at the vehicle, at this speed, until the vehicle stands. */
    public ProtectiveField withApproachSpeed(double metresPerSecond) {
        return new ProtectiveField(responseTime, deceleration, brakeReserve, margin, metresPerSecond);
    }

    public double responseTime() {
        return responseTime;
    }

    /** In m/s², before the brake reserve. */
    public double deceleration() {
        return deceleration;
    }

    public double brakeReserve() {
        return brakeReserve;
    }

    public double margin() {
        return margin;
    }

    public double approachSpeed() {
        return approachSpeed;
    }

    /** The stop from a speed in m/s, part by part. */
    public StoppingDistance at(double speed) {
        return new StoppingDistance(this, Limits.nonNegative(speed, "The speed"));
    }

    /** The field's length at a speed in m/s. */
    public double length(double speed) {
        return at(speed).fieldLength();
    }

    /** The highest speed, in m/s, whose field fits in a clearance; 0 if the field of a standing vehicle fills it. */
    public double highestSpeed(double clearance) {
        double room = Limits.nonNegative(clearance, "The clearance") - length(0);
        if (room <= 0) {
            return 0;
        }
        // The root of v²/2a + bv = room, in the form that subtracts nothing and so keeps its digits.
        double b = responseTime + approachSpeed / reservedDeceleration();
        double speed = 2 * room / (b + Math.sqrt(b * b + 2 * room / reservedDeceleration()));
        // Rounding must not leave the field a hair too long.
        for (double step = Math.ulp(speed); speed > 0 && length(speed) > clearance; step *= 2) {
            speed = Math.max(0, speed - step);
        }
        return speed;
    }

    double reservedDeceleration() {
        return deceleration / (1 + brakeReserve);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ProtectiveField field && values().equals(field.values());
    }

    @Override
    public int hashCode() {
        return values().hashCode();
    }

    private List<Double> values() {
        return List.of(responseTime, deceleration, brakeReserve, margin, approachSpeed);
    }

    @Override
    public List<Path> inputs() {
        return List.of();
    }

    @Override
    public Summary summary() {
        return new Summary("The protective field is " + Text.atLeast(length(1)) + " m long at 1 m/s, and "
                        + Text.atLeast(length(2)) + " m at 2 m/s.")
                .row("response time (s)", responseTime)
                .row("deceleration (m/s²)", deceleration)
                .row("brake reserve (%)", 100 * brakeReserve)
                .row("margin (m)", margin)
                .row("approach speed (m/s)", approachSpeed)
                .line(StoppingDistance.CAUTION);
    }
}
