package io.github.navlab.navigation;

import io.github.navlab.io.InputException;
import io.github.navlab.io.Text;
import io.github.navlab.result.Result;
import io.github.navlab.result.Summary;
import java.nio.file.Path;
import java.util.List;

/** One emergency stop, and the field that it needs, in metres and seconds. At speed 0 the vehicle travels nothing. */
public final class StoppingDistance extends Result {
    static final String CAUTION = "This is an estimate for teaching and planning. It certifies nothing.";

    private final ProtectiveField field;
    private final double speed;

    StoppingDistance(ProtectiveField field, double speed) {
        this.field = field;
        this.speed = speed;
        if (!Double.isFinite(fieldLength())) {
            throw new InputException("This stop is too long to compute. Give metres, seconds and m/s².");
        }
    }

    public ProtectiveField field() {
        return field;
    }

    /** The speed before the stop, in m/s. */
    public double speed() {
        return speed;
    }

    /** Travelled at full speed, before the brakes act. */
    public double responseDistance() {
        return speed * field.responseTime();
    }

    /** Travelled while braking, with the brake reserve. */
    public double brakingDistance() {
        return speed * speed / (2 * field.reservedDeceleration());
    }

    /** All that the vehicle travels: the response distance and the braking distance. */
    public double distance() {
        return responseDistance() + brakingDistance();
    }

    /** From the intrusion until the vehicle stands. */
    public double duration() {
        return field.responseTime() + speed / field.reservedDeceleration();
    }

    /** How much nearer the obstacle comes by its own motion, during the stop. */
    public double approachDistance() {
        return field.approachSpeed() * duration();
    }

    /** The vehicle's distance, the obstacle's approach and the margin. */
    public double fieldLength() {
        return distance() + approachDistance() + field.margin();
    }

    @Override
    public List<Path> inputs() {
        return List.of();
    }

    @Override
    public Summary summary() {
        Summary summary = new Summary(Text.format(
                        "From %s m/s the vehicle stops in %s m and %s s, and needs a field of %s m.",
                        Text.number(speed),
                        Text.atLeast(distance()),
                        Text.atLeast(duration()),
                        Text.atLeast(fieldLength())))
                .row("response (m)", Text.measured(responseDistance()))
                .row("braking (m)", Text.measured(brakingDistance()));
        if (field.approachSpeed() > 0) {
            summary.row("obstacle's approach (m)", Text.measured(approachDistance()));
        }
        return summary.row("margin (m)", field.margin()).line(CAUTION);
    }
}
