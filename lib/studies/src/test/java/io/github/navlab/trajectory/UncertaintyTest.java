package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Similarity;
import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    /** A slow error gets the fewest blocks, five. The tolerance is for the luck of navlab's 999 resamples. */
    @Test
    void theIntervalIsThatOfAPlainStudentisedBlockBootstrap() {
        double[] squares = IntStream.range(0, 100)
                .mapToDouble(i -> 1e-4 * (9 + Math.sin(i * Math.PI / 25)))
                .toArray();
        double[] blocks = IntStream.range(0, 100)
                .mapToDouble(start -> mean(IntStream.range(start, start + 20)
                        .mapToDouble(i -> squares[i % 100])
                        .toArray()))
                .toArray();
        double mean = mean(squares);
        Random random = new Random(1);
        double[] pivots = Stream.generate(
                        () -> random.ints(5, 0, 100).mapToDouble(i -> blocks[i]).toArray())
                .limit(8000)
                .mapToDouble(five -> Math.log(mean(five) / mean) / relativeSpread(five))
                .sorted()
                .toArray();
        RmseInterval interval = BlockBootstrap.interval(
                        Arrays.stream(squares).map(Math::sqrt).toArray())
                .orElseThrow();
        assertThat(2 * Math.log(interval.high() / interval.low()))
                .isCloseTo((pivots[7800] - pivots[200]) * relativeSpread(blocks), withinPercentage(10));
    }

    private static double mean(double[] values) {
        return Arrays.stream(values).average().orElseThrow();
    }

    private static double relativeSpread(double[] values) {
        double mean = mean(values);
        return Math.sqrt(mean(Arrays.stream(values)
                .map(value -> Math.pow(value / mean - 1, 2))
                .toArray()));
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

    @ParameterizedTest
    @CsvSource({
        // The reference's seconds, and the first and last of them that the estimate sees.
        "60, 30, 90",
        "60, -30, 30",
        "60, 50, 70",
        "600, 421, 441",
        "4400, 700, 4800"
    })
    void theClockOffsetIsFoundWhereverHalfOfTheShorterRunOverlaps(int seconds, int from, int to) {
        Trajectory reference = wander(0, seconds);
        Trajectory estimate = wander(from, to)
                .transformed(Similarity.planar(0.01, 1, new Point(3, 4)))
                .shifted(-9000);
        assertThat(ClockOffset.between(reference, estimate).seconds()).isCloseTo(9000, within(1e-3));
        assertThat(ClockOffset.between(estimate, reference).seconds()).isCloseTo(-9000, within(1e-3));
    }

    @Test
    void aClockOffsetNeedsTenPosesAndEnoughOverlap() {
        Trajectory ten = Runs.sampled("ten", 10, 0, 1, Runs::flight);
        assertThat(ClockOffset.between(ten, ten).seconds()).isCloseTo(0, within(1e-3));
        assertThatThrownBy(() -> ClockOffset.between(ten, ten.between(0, 8))).hasMessageContaining("at least 10 poses");
        assertThatThrownBy(() -> ClockOffset.between(wander(0, 200), wander(160, 360)))
                .hasMessageContaining("no clock offset");
    }

    /** Part of one random walk that starts at −100 s, with two poses a second. */
    private static Trajectory wander(int from, int to) {
        Random random = new Random(1);
        Pose[] pose = {Runs.at(0, 0)};
        return Runs.sampled(
                        "wander",
                        2 * (to + 100) + 1,
                        -100,
                        0.5,
                        t -> pose[0] = pose[0].times(
                                new PlanarPose(random.nextDouble(), 0, random.nextGaussian() / 2).toPose()))
                .between(from, to);
    }
}
