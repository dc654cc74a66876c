package io.github.navlab.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.io.InputException;
import io.github.navlab.view.Views;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ProtectiveFieldTest {
    private static final ProtectiveField FIELD =
            ProtectiveField.of(0.25, 1).withBrakeReserve(0.1).withMargin(0.15);

    @Test
    void addsResponseBrakingAndMargin() {
        StoppingDistance stop = FIELD.at(2);
        assertThat(stop.responseDistance()).isEqualTo(0.5);
        assertThat(stop.brakingDistance()).isCloseTo(2.2, within(1e-12));
        assertThat(stop.duration()).isCloseTo(2.45, within(1e-12));
        assertThat(stop.fieldLength()).isCloseTo(2.85, within(1e-12));
        assertThat(stop.toString())
                .startsWith("From 2 m/s the vehicle stops in 2.7 m")
                .contains("certifies nothing");
        assertThat(FIELD.withApproachSpeed(1.6).length(2)).isCloseTo(2.85 + 1.6 * 2.45, within(1e-12));
    }

    @Test
    void aSteppedStopEndsAtTheMargin() {
        Random random = new Random(1);
        for (int trial = 0; trial < 20; trial++) {
            ProtectiveField field = any(random);
            double speed = 2 * random.nextDouble();
            double gap = field.length(speed);
            double step = 1e-4;
            for (double time = 0; speed > 0; time += step) {
                gap -= (speed + field.approachSpeed()) * step;
                speed -= time < field.responseTime() ? 0 : step * field.deceleration() / (1 + field.brakeReserve());
            }
            assertThat(gap).isCloseTo(field.margin(), within(2e-3));
        }
    }

    @Test
    void theHighestSpeedFillsTheClearanceAndNeverOverfillsIt() {
        Random random = new Random(2);
        for (int trial = 0; trial < 2000; trial++) {
            ProtectiveField field = any(random);
            double clearance = field.length(0) + Math.pow(10, 2 - 12 * random.nextDouble());
            assertThat(field.length(field.highestSpeed(clearance))).isBetween(clearance - 1e-12, clearance);
        }
        assertThat(ProtectiveField.of(0, 2).highestSpeed(1)).isEqualTo(2);
    }

    @Test
    void noSpeedFitsWithinTheMargin() {
        assertThat(FIELD.highestSpeed(0.15)).isZero();
        assertThat(FIELD.highestSpeed(0)).isZero();
        assertThat(FIELD.withApproachSpeed(1.6).highestSpeed(0.5)).isZero();
    }

    @Test
    void refusesValuesThatMeanNothing() {
        assertThatThrownBy(() -> ProtectiveField.of(0.2, -1))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("deceleration");
        assertThatThrownBy(() -> FIELD.withMargin(-1)).hasMessageContaining("margin");
        assertThatThrownBy(() -> FIELD.at(Double.NaN)).hasMessageContaining("speed");
        assertThatThrownBy(() -> FIELD.highestSpeed(-1)).hasMessageContaining("clearance");
        assertThatThrownBy(() -> FIELD.at(1e200)).hasMessageContaining("too long");
    }

    @Test
    void chartsAndTablesStateTheLengths() {
        assertThat(Views.plot(FIELD).getTitle()).contains("0.95 m", "2.85 m");
        assertThat(Views.plot(FIELD.at(0)).getTitle()).contains("0.15 m");
        assertThat(Views.plot(FIELD.at(1), "field").getTitle()).contains("0.95 m");
        assertThat(Views.table(FIELD).doubleColumn("field").getDouble(10)).isCloseTo(0.95, within(1e-12));
    }

    private static ProtectiveField any(Random random) {
        return ProtectiveField.of(random.nextDouble() / 2, 0.5 + 2 * random.nextDouble())
                .withBrakeReserve(random.nextDouble() / 2)
                .withMargin(random.nextDouble())
                .withApproachSpeed(random.nextBoolean() ? 0 : 1.6);
    }
}
