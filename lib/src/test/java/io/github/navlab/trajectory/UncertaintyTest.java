package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.navlab.geometry.Pose;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How sure the RMSE and the clock offset claim to be. */
class UncertaintyTest {
    /** Four high, four low, five times over: the autocorrelations are 21/40 and 2/40, and then negative. */
    @ParameterizedTest
    @ValueSource(doubles = {1e-6, 1, 1e6})
    void aSquareWaveCountsForFewerSamples(double unit) {
        double[] errors = IntStream.range(0, 40)
                .mapToDouble(i -> i % 8 < 4 ? 3 * unit : unit)
                .toArray();
        RmseInterval interval = BlockBootstrap.interval(errors).orElseThrow();
        assertThat(interval.effectiveSamples()).isCloseTo(40 / (1 + 2 * 23 / 40.0), within(1e-9));
        assertThat(interval.isReliable()).isFalse();
    }

    /** The RMS of n independent unit normals has a standard error of 1/√(2n). */
    @Test
    void independentErrorsGiveTheTextbookInterval() {
        Random random = new Random(1);
        double[] errors = IntStream.range(0, 5000)
                .mapToDouble(i -> Math.abs(random.nextGaussian()))
                .toArray();
        RmseInterval interval = BlockBootstrap.interval(errors).orElseThrow();
        assertThat(interval.high() - interval.low()).isCloseTo(2 * 1.96 / 100, withinPercentage(30));
        assertThat(interval.isReliable()).isTrue();
    }

    @Test
    void lapsFitAtSeveralClockOffsetsAndTheSmallestIsTaken() {
        DoubleFunction<Pose> lap = t ->
                Runs.at(3 * Math.sin(t * Math.PI / 5), Math.cos(t * Math.PI / 5) + Math.sin(t * Math.PI / 2.5 + 1));
        ClockOffset offset = ClockOffset.between(
                Runs.sampled("truth", 400, 0, 0.1, lap),
                Runs.sampled("laps", 200, 13, 0.1, lap).shifted(-1.5));
        assertThat(offset.seconds()).isCloseTo(1.5, within(1e-3));
        assertThat(offset.agreement()).isBetween(0.9999, 1.0);
        assertThat(offset.warnings()).singleElement().asString().contains("repeats");
    }

    @Test
    void aShortPieceIsFoundInALongRunAndNoiseLowersTheAgreement() {
        Trajectory piece = Runs.noisy(Runs.sampled("piece", 200, 130, 0.1, Runs::flight), 0.02, 1)
                .shifted(500);
        ClockOffset offset = ClockOffset.between(piece, Runs.flown(2000));
        assertThat(offset.seconds()).isCloseTo(500, within(0.01));
        assertThat(offset.agreement()).isStrictlyBetween(0.99, 1.0);
        assertThat(offset.warnings()).isEmpty();
    }
}
