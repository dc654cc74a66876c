package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PoseErrorsTest {
    private final Trajectory truth = Runs.flown(150);
    private final Trajectory estimate = Runs.noisy(truth, 0.02, 1);

    @Test
    void theSampleLoopHasTheErrorsThatItsDriftAndNoiseImply() {
        Trajectory loop = Trajectory.read(Fixtures.data("loop_truth.csv"));
        Trajectory drifting = Trajectory.read(Fixtures.data("loop_estimate.csv"));
        Rpe rpe = Rpe.ofDisplacements(loop, drifting, Delta.frames(20).withAllPairs());
        assertThat(Ate.of(loop, drifting, Alignment.RIGID).rmse()).isCloseTo(0.2, within(0.015));
        assertThat(Ate.of(loop, drifting, Alignment.NONE).statistics().mean()).isCloseTo(3.97, within(0.02));
        assertThat(rpe.rmse()).isCloseTo(0.129, within(0.015));
        assertThat(rpe.meanDisplacement()).isCloseTo(5.1755, within(1e-3));
        assertThatThrownBy(() -> Rpe.of(loop, drifting, Delta.frames(20)))
                .hasMessageContainingAll("loop_truth.csv has only positions", "PoseRelation.DISPLACEMENT");
    }

    @Test
    void statisticsAgreeWithSorting() {
        Random random = new Random(1);
        for (int size = 1; size < 200; size++) {
            double[] values =
                    random.ints(size, 0, 1 + size % 17).asDoubleStream().toArray();
            ErrorStatistics statistics = new ErrorStatistics(values);
            Arrays.sort(values);
            assertThat(statistics.median()).isEqualTo((values[size / 2] + values[(size - 1) / 2]) / 2);
            assertThat(List.of(statistics.min(), statistics.max())).containsExactly(values[0], values[size - 1]);
            assertThat(Math.hypot(statistics.mean(), statistics.std())).isCloseTo(statistics.rmse(), within(1e-12));
        }
    }

    @ParameterizedTest
    @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "DISPLACEMENT")
    void noRigidMotionChangesRpe(PoseRelation relation) {
        Trajectory moved = estimate.transformed(new Similarity(1, Rotation.aboutY(1), new Vector3(4e5, 5e6, 0)));
        double[] expected = Rpe.of(MatchedPoses.of(truth, estimate, Alignment.NONE), Delta.frames(9), relation)
                .errors();
        assertThat(Rpe.of(MatchedPoses.of(truth, moved, Alignment.NONE), Delta.frames(9), relation)
                        .errors())
                .hasSize(16)
                .containsExactly(expected, within(1e-6));
    }

    @ParameterizedTest
    @CsvSource({"1.25, 0.2", "0.25, 3"})
    void allPairsInMetresAreThoseOfAFullSearchEvenWhenTheRobotStops(double metres, double tolerance) {
        Random random = new Random(1);
        for (int trial = 0; trial < 50; trial++) {
            double[] x = {0};
            Trajectory path = Runs.sampled("stops", 40, 0, 1, t -> Runs.at(x[0] += random.nextInt(3) * 0.5, 0));
            double[] along = path.distances();
            List<List<Integer>> expected = new ArrayList<>();
            for (int i = 0; i < 39; i++) {
                double goal = along[i] + metres;
                int end = IntStream.range(i + 1, 40)
                        .reduce((best, j) -> Math.abs(along[j] - goal) < Math.abs(along[best] - goal) ? j : best)
                        .orElseThrow();
                expected.addAll(
                        Math.abs(along[end] - goal) <= metres * tolerance ? List.of(List.of(i, end)) : List.of());
            }
            assertThat(pairs(path, Delta.metres(metres).withAllPairs().withTolerance(tolerance)))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 0.7", "0.9, 2.5"})
    void allPairsByAngleAreThoseOfAFullSearch(double rollRate, double angle) {
        Trajectory path = Runs.sampled(
                "rolling",
                150,
                0,
                0.1,
                t -> estimate.poseAt(t).times(new Pose(Rotation.aboutX(rollRate * t), Vector3.ZERO)));
        List<List<Integer>> expected = new ArrayList<>();
        for (int i = 0; i < 150; i++) {
            for (int j = i + 1; j < 150; j++) {
                expected.addAll(Math.abs(path.angle(i, j) - angle) <= angle / 10 ? List.of(List.of(i, j)) : List.of());
            }
        }
        assertThat(pairs(path, Delta.radians(angle).withAllPairs()))
                .hasSizeGreaterThan(150)
                .isEqualTo(expected);
    }

    @Test
    void consecutivePairsFollowEvosMarksAndSecondsSkipGaps() {
        Trajectory line = Runs.sampled("line", 7, 0, 0.5, t -> new Pose(Rotation.aboutZ(t), new Vector3(t, 0, 0)));
        assertThat(pairs(line, Delta.metres(1))).containsExactly(List.of(2, 4), List.of(4, 6));
        assertThat(pairs(line, Delta.degrees(80))).containsExactly(List.of(0, 3), List.of(3, 6));
        assertThat(pairs(line.select(new int[] {0, 1, 2, 5, 6}), Delta.seconds(0.5)))
                .containsExactly(List.of(0, 1), List.of(1, 2), List.of(3, 4));
        assertThat(pairs(truth.shifted(1.7e9), Delta.seconds(1).withTolerance(0.05)))
                .isEqualTo(pairs(truth, Delta.frames(10)));
        assertThatThrownBy(() -> pairs(line, Delta.metres(50))).hasMessageContainingAll("No pairs", "along 3 m. Use");
    }

    @Test
    void consecutivePairsSumTheStepsThatLeadUpToAPose() {
        // Steps of 0.1, 0.3, 0.5, 0.7 and 0.9, in metres and in radians.
        Trajectory faster = Runs.sampled("faster", 6, 0, 1, t -> new PlanarPose(t * t / 10, 0, t * t / 10).toPose());
        assertThat(pairs(faster, Delta.metres(0.6))).containsExactly(List.of(3, 4), List.of(4, 5));
        assertThat(pairs(faster, Delta.radians(0.6))).containsExactly(List.of(0, 3), List.of(3, 4), List.of(4, 5));
    }

    @Test
    void unitsConvertOnlyWithinTheirKind() {
        Ate ate = Ate.of(truth, estimate, Alignment.NONE);
        assertThat(ate.in(ErrorUnit.MILLIMETRES).rmse()).isCloseTo(1000 * ate.rmse(), within(1e-9));
        assertThatThrownBy(() -> ate.in(ErrorUnit.DEGREES)).isInstanceOf(InputException.class);
    }

    @Test
    void theIntervalCoversTheTruthWhenErrorsAreCorrelated() {
        Random random = new Random(1);
        int covered = 0;
        double width = 0;
        for (int trial = 0; trial < 200; trial++) {
            double[] errors = new double[2000];
            double error = random.nextGaussian();
            for (int i = 0; i < errors.length; i++) {
                error = 0.95 * error + Math.sqrt(1 - 0.95 * 0.95) * random.nextGaussian();
                errors[i] = Math.abs(error);
            }
            RmseInterval interval = BlockBootstrap.interval(errors).orElseThrow();
            covered += interval.low() <= 1 && 1 <= interval.high() ? 1 : 0;
            width += (interval.high() - interval.low()) / 200;
        }
        assertThat(covered).isBetween(180, 198);
        assertThat(width).isBetween(0.25, 0.4);
        assertThat(BlockBootstrap.interval(new double[19])).isEmpty();
        assertThat(BlockBootstrap.interval(new double[20]).orElseThrow().high()).isZero();
    }

    @Test
    void segmentDriftIsTheScaleErrorOverTheNominalLength() {
        Trajectory line = Runs.sampled("line", 41, 0, 1, t -> Runs.at(t / 4, 0));
        Trajectory longer = Runs.sampled("longer", 41, 0, 1, t -> Runs.at(1.02 * t / 4, 0));
        DriftOptions indoors = DriftOptions.defaults().withLengths(5, 2);
        SegmentDrift drift = SegmentDrift.of(line, longer, indoors);
        // Each segment ends one frame past its length: at 2.25 m, and at 5.25 m.
        assertThat(drift.byLength()).extracting(SegmentDrift.AtLength::segments).containsExactly(4, 2);
        assertThat(drift.translationPercent()).isCloseTo((4 * 2.25 + 2 * 2.1) / 6, within(1e-9));
        assertThat(SegmentDrift.of(line, longer, indoors.withFit(DriftOptions.Fit.SCALE))
                        .translationPercent())
                .isLessThan(1e-9);
        assertThatThrownBy(() -> SegmentDrift.of(line, longer, DriftOptions.defaults()))
                .hasMessageContaining("withLengths(1, 2, 5)");
    }

    private static List<List<Integer>> pairs(Trajectory path, Delta delta) {
        Rpe rpe = Rpe.of(path, path, delta);
        return IntStream.range(0, rpe.size())
                .mapToObj(k -> List.of(rpe.startIndex(k), rpe.poseIndex(k)))
                .toList();
    }
}
