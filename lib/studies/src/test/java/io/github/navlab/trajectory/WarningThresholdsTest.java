package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each check on a pair of trajectories, just below and just above the threshold that it documents. */
class WarningThresholdsTest {
    @ParameterizedTest
    @CsvSource({
        // The reference's step, the estimate's jitter, the jump at pose 50, and the jumps found.
        "0.01, 0, 0.04, 0", "0.01, 0, 0.06, 1",
        "1, 0, 0.4, 0", "1, 0, 0.6, 1",
        "0.1, 0.02, 0.15, 0", "0.1, 0.02, 0.25, 1"
    })
    void aJumpExceedsFiveCentimetresHalfTheStepAndTenUsualErrors(double step, double jitter, double size, int jumps) {
        MatchedPoses matched = MatchedPoses.of(
                Runs.sampled("line", 100, 0, 1, t -> Runs.at(step * t, 0)),
                Runs.sampled("jumps", 100, 0, 1, t -> Runs.at(step * t + jitter * (t % 2) + (t < 50 ? 0 : size), 0)),
                Alignment.NONE);
        assertThat(matched.jumps()).hasSize(jumps).allMatch(jump -> Math.abs(jump.metres() - (size - jitter)) < 1e-9);
    }

    @ParameterizedTest
    @CsvSource({
        "1.04, ''",
        "0.96, ''",
        "1.06, monocular",
        "0.94, monocular",
        "10, monocular",
        "300, monocular",
        "100, in metres",
        "0.001, in metres"
    })
    void aWrongSizeIsBlamedOnUnitsOnlyAtAPowerOfTen(double size, String cause) {
        Trajectory truth = Runs.flown(30);
        Trajectory scaled = truth.transformed(new Similarity(size, Rotation.IDENTITY, Vector3.ZERO));
        assertThat(MatchedPoses.of(truth, scaled, Alignment.RIGID).warnings())
                .hasSize(cause.isEmpty() ? 0 : 1)
                .allMatch(warning -> warning.contains(cause));
    }

    @ParameterizedTest
    @CsvSource({"0.015, 1", "0.025, 0"})
    void tenMetresAreStraightToWithinTwoCentimetres(double bulge, int warnings) {
        Trajectory path = Runs.sampled("path", 11, 0, 1, t -> Runs.at(t + 3, t == 5 ? bulge : 0));
        assertThat(MatchedPoses.of(path, path, Alignment.RIGID).warnings())
                .hasSize(warnings)
                .allMatch(warning -> warning.contains("straight line"));
        assertThat(MatchedPoses.of(path, path, Alignment.YAW).warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"4, 0", "5, 5"})
    void aHoleOfFiveUsualStepsIsStillCovered(int missing, int lost) {
        Trajectory truth = Runs.sampled("truth", 100, 0, 0.5, Runs::flight);
        Trajectory holed = truth.select(
                IntStream.range(0, 100).filter(i -> i < 50 || i >= 50 + missing).toArray());
        assertThat(MatchedPoses.of(truth, holed, Alignment.NONE).coverage()).isCloseTo(1 - lost / 100.0, within(1e-12));
    }

    @Test
    void threePairsCanSetTheAlignmentForAll() {
        Trajectory bend = Runs.sampled("bend", 5, 0, 1, t -> Runs.at(t, t * t));
        Trajectory strays = Runs.sampled("strays", 5, 0, 1, t -> Runs.at(t + (t < 3 ? 7 : 9), t * t));
        assertThat(Ate.of(
                                bend,
                                strays,
                                MatchOptions.defaults()
                                        .withAlignment(Alignment.RIGID)
                                        .withAlignedPoses(3))
                        .errors())
                .containsExactly(new double[] {0, 0, 0, 2, 2}, within(1e-9));
    }

    @Test
    void onEqualCountsTheEstimateChoosesItsPartners() {
        List<Pose> poses = List.of(Runs.at(0, 0), Runs.at(1, 0));
        MatchedPoses matched = MatchedPoses.of(
                Trajectory.of("truth", new double[] {0, 1}, poses),
                Trajectory.of("early", new double[] {0, 0.005}, poses),
                Alignment.NONE);
        assertThat(matched.reference().times).containsExactly(0, 0);
        assertThat(matched.warnings()).anyMatch(warning -> warning.contains("already used"));
    }

    @Test
    void aJumpIsMeasuredAtTheFittedScale() {
        Trajectory tiny = Runs.sampled("tiny", 100, 0, 1, t -> Runs.at((t + (t < 50 ? 0 : 20)) / 1e4, 0));
        MatchOptions options =
                MatchOptions.defaults().withAlignment(Alignment.SIMILARITY).withAlignedPoses(50);
        assertThat(MatchedPoses.of(Runs.sampled("line", 100, 0, 1, t -> Runs.at(t / 100, 0)), tiny, options)
                        .jumps())
                .singleElement()
                .satisfies(jump -> assertThat(jump.metres()).isCloseTo(0.2, within(1e-9)));
    }

    /** The estimate doubles a unit circle and misses its zigzag of ±h, so scaling cuts the error from √(1 + h²) to h. */
    @ParameterizedTest
    @CsvSource({"0.55, 1", "0.6, 0"})
    void aScaleIsBlamedOnlyIfFittingItRemovesHalfOfTheError(double h, int warnings) {
        Trajectory zigzag = Runs.sampled("zigzag", 8, 0, 1, t -> onCircle(t, 1, t % 2 == 0 ? h : -h));
        Trajectory doubled = Runs.sampled("doubled", 8, 0, 1, t -> onCircle(t, 2, 0));
        assertThat(MatchedPoses.of(zigzag, doubled, Alignment.NONE).warnings()).hasSize(warnings);
    }

    /** A pitch that is written with qw first reads as half a turn, since the last part is zero. */
    @ParameterizedTest
    @CsvSource({"0, 1", "40, 1", "50, 0"})
    void theQuaternionOrderIsBlamedOnlyIfTheOtherLeavesAQuarter(int degrees, int warnings) {
        double half = Math.toRadians(degrees) / 2;
        TrajectoryBuilder swapped = Trajectory.builder("swapped");
        for (int t = 0; t < 6; t++) {
            swapped.add(t, t, t * t, 0, Math.cos(half), 0, Math.sin(half), 0);
        }
        assertThat(MatchedPoses.of(
                                Runs.sampled("bend", 6, 0, 1, t -> Runs.at(t, t * t)), swapped.build(), Alignment.NONE)
                        .warnings())
                .hasSize(warnings)
                .allMatch(warning -> warning.matches(".*of swapped .* by 180°, but by " + degrees + "\\.0° .*"));
    }

    private static Pose onCircle(double eighths, double radius, double z) {
        return new Pose(
                Rotation.IDENTITY, Rotation.aboutZ(eighths * Math.PI / 4).apply(new Vector3(radius, 0, z)));
    }
}
