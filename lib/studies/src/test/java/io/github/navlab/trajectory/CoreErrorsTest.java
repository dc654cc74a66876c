package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.core.StampPairing;
import io.github.navlab.core.TrajectoryError;
import io.github.navlab.core.UmeyamaSteps;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CoreErrorsTest {
    @Test
    void theCoreAloneGivesTheDriftingLoopsFigures() {
        List<Vector3> truth = Trajectory.read(Fixtures.reference("trajectory/drifting_loop_truth.csv"))
                .positions();
        List<Vector3> estimate = Trajectory.read(Fixtures.reference("trajectory/drifting_loop_estimate.csv"))
                .positions();
        var fit = UmeyamaSteps.of(estimate, truth).rigid();
        List<Vector3> aligned = estimate.stream().map(fit::apply).toList();
        assertThat(TrajectoryError.rmse(TrajectoryError.ate(truth, aligned))).isCloseTo(0.200, within(5e-4));
        assertThat(TrajectoryError.rmse(TrajectoryError.displacementRpe(truth, aligned, 20)))
                .isCloseTo(0.129, within(5e-4));
    }

    @Test
    void pairingAndTheShortcutsOfRpeEqualTheCore() {
        Random random = new Random(1);
        for (int trial = 0; trial < 50; trial++) {
            double[] referenceTimes =
                    random.doubles(random.nextInt(40, 60), 0, 1).sorted().toArray();
            double[] estimateTimes =
                    random.doubles(random.nextInt(40, 60), 0, 1).sorted().toArray();
            Trajectory reference = wander(referenceTimes, random);
            Trajectory estimate = wander(estimateTimes, random);
            var matches = StampPairing.of(referenceTimes, estimateTimes, 0.01);
            int delta = random.nextInt(1, 5);
            double[] plain = TrajectoryError.rpe(
                    matches.stream()
                            .map(match -> reference.pose(match.reference()))
                            .toList(),
                    matches.stream()
                            .map(match -> estimate.pose(match.estimate()))
                            .toList(),
                    delta);
            Rpe tuned = Rpe.of(reference, estimate, Delta.frames(delta).withAllPairs());
            assertThat(tuned.errors()).containsExactly(plain, within(1e-12));
            assertThat(tuned.rmse()).isCloseTo(TrajectoryError.rmse(plain), within(1e-12));
        }
    }

    private static Trajectory wander(double[] times, Random random) {
        List<Pose> poses = IntStream.range(0, times.length)
                .mapToObj(i -> new Pose(
                        Rotation.ofQuaternion(random.nextGaussian(), random.nextGaussian(), random.nextGaussian(), 1),
                        new Vector3(random.nextGaussian(), random.nextGaussian(), random.nextGaussian())))
                .toList();
        return Trajectory.of("run", times, poses);
    }
}
