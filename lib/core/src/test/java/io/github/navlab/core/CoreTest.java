package io.github.navlab.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.core.StampPairing.Match;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Segment;
import io.github.navlab.geometry.Vector3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoreTest {
    @Test
    void theModuleHasAtMost1500Lines() throws IOException {
        long lines = 0;
        try (Stream<Path> files = Files.walk(Path.of("../core/src/main/java"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                lines += Files.readAllLines(file).size();
            }
        }
        assertThat(lines).isBetween(1L, 1500L);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.0625, 0.5, 012, 000", "1, 0.125, 0.5, 002, 000", "2.0625, 0.0625, 1.03125, 000, 012"})
    void onePoseAndTwoLanes(double x, double y, double factor, String lanes, String waypoints) {
        double[] distances = {0.03125, 0.09375, 0.21875};
        for (PlanarPose frame : List.of(PlanarPose.ORIGIN, new PlanarPose(7, -3, Math.toRadians(25)))) {
            List<Point> ends = Stream.of(new Point(0, 0), new Point(2, 0), new Point(0, 0.25), new Point(2, 0.25))
                    .map(frame::apply)
                    .toList();
            List<Segment> both = List.of(new Segment(ends.get(0), ends.get(1)), new Segment(ends.get(2), ends.get(3)));
            Point pose = frame.apply(new Point(x, y));
            for (LaneRule rule : LaneRule.values()) {
                assertThat(rule.project(both.get(0), pose).factor()).isCloseTo(factor, within(1e-12));
                assertThat(rule.project(both.get(0), pose).distanceToLine()).isCloseTo(y, within(1e-12));
                for (int i = 0; i < distances.length; i++) {
                    assertThat(rule.eligibleLanes(both, pose, distances[i])).hasSize(lanes.charAt(i) - '0');
                    assertThat(rule.eligibleWaypoints(ends, pose, distances[i])).hasSize(waypoints.charAt(i) - '0');
                }
            }
        }
    }

    @Test
    void theArithmeticDecidesAPointExactlyAtALanesEnd() {
        Segment lane = new Segment(new Point(0, 0), new Point(1, 5));
        Point atTheEnd = new Point(0.921875, 5.015625);
        assertThat(LaneRule.TEXTBOOK.project(lane, atTheEnd).factor()).isEqualTo(1);
        assertThat(LaneRule.OPEN_RMF.project(lane, atTheEnd).factor()).isEqualTo(Math.nextUp(1.0));
    }

    @Test
    void aLiftsLaneIsNeverEligible() {
        Point shaft = new Point(1, 1);
        Segment lift = new Segment(shaft, shaft);
        assertThat(LaneRule.OPEN_RMF.isEligible(lift, shaft, Double.POSITIVE_INFINITY))
                .isFalse();
        assertThatThrownBy(() -> LaneRule.OPEN_RMF.project(lift, shaft)).hasMessageContaining("length of lane");
    }

    @Test
    void theShorterTrajectoryTakesTheNearestStamps() {
        double[] dense = {0, 1, 2, 3, 4};
        double[] sparse = {0.5, 2.75, 9};
        assertThat(StampPairing.of(dense, sparse, 0.5)).containsExactly(new Match(0, 0), new Match(3, 1));
        assertThat(StampPairing.of(sparse, dense, 0.25)).containsExactly(new Match(1, 3));
        assertThat(StampPairing.of(new double[0], new double[0], 1)).isEmpty();
    }

    @Test
    void onePassFindsWhatASearchOfAllStampsFinds() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            double[] stamps =
                    random.ints(1 + trial % 9, 0, 12).sorted().asDoubleStream().toArray();
            double[] times =
                    random.ints(8, -4, 30).sorted().mapToDouble(i -> i / 2.0).toArray();
            int[] expected = new int[times.length];
            for (int i = 0; i < times.length; i++) {
                for (int k = 0; k < stamps.length; k++) {
                    if (Math.abs(stamps[k] - times[i]) < Math.abs(stamps[expected[i]] - times[i])) {
                        expected[i] = k;
                    }
                }
            }
            assertThat(StampPairing.nearest(times, stamps)).isEqualTo(expected);
        }
    }

    @Test
    void oneSlipStaysInTheAteButCountsOnceInTheRpe() {
        List<Pose> truth =
                Stream.of(0, 1, 2, 3).map(x -> new PlanarPose(x, 0, 0).toPose()).toList();
        List<Pose> slipped = Stream.of(0, 1, 2, 3)
                .map(x -> new PlanarPose(x, x > 1 ? 0.5 : 0, 0).toPose())
                .toList();
        List<Vector3> q = truth.stream().map(Pose::position).toList();
        List<Vector3> p = slipped.stream().map(Pose::position).toList();
        assertThat(TrajectoryError.ate(q, p)).containsExactly(0, 0, 0.5, 0.5);
        assertThat(TrajectoryError.rpe(truth, slipped, 1)).containsExactly(0, 0.5, 0);
        assertThat(TrajectoryError.displacementRpe(q, p, 2)).containsExactly(0.5, 0.5);
        assertThat(TrajectoryError.rmse(new double[] {1, 7})).isEqualTo(5);
    }

    @ParameterizedTest
    @CsvSource({"LINEAR, 2, 0, 3", "LINEAR, 2, 3, -1", "EXPONENTIAL, 1, 0, 1.839397", "PERSISTENT, 9, 9, Infinity"})
    void theLifeThatIsLeft(DecayLaw.Model model, double age, double acceleration, double life) {
        assertThat(new DecayLaw(model, 5).life(age, acceleration)).isCloseTo(life, within(1e-6));
    }

    @Test
    void aLidarsOffsetTiltsItsViewUpward() {
        Frustum dome = Frustum.lidar(Pose.IDENTITY, new Frustum.Field(0, 9, 6.29, 1), 0.5, 0, 1);
        double middle = Math.tan(0.5);
        assertThat(dome.holds(new Vector3(-1, 0, 2 * middle - 0.01))).isTrue();
        assertThat(dome.holds(new Vector3(-1, 0, 2 * middle + 0.01))).isFalse();
        assertThat(dome.holds(new Vector3(0, 1, -0.01))).isFalse();
    }

    @Test
    void aBadArgumentIsNamed() {
        double[] times = {0, 1};
        List<Vector3> two = List.of(Vector3.ZERO, Vector3.ZERO);
        assertThatThrownBy(() -> StampPairing.of(times, times, Double.NaN)).hasMessageStartingWith("maxDifference");
        assertThatThrownBy(() -> StampPairing.of(times, new double[] {1, 0}, 1))
                .hasMessageStartingWith("estimateTimes");
        assertThatThrownBy(() -> TrajectoryError.displacementRpe(two, two, 2)).hasMessageStartingWith("delta");
        assertThatThrownBy(() -> TrajectoryError.ate(two, List.of())).hasMessageStartingWith("reference and estimate");
        assertThatThrownBy(() -> new VoxelMemory(0, DecayLaw.linear(1))).hasMessageStartingWith("voxelSize");
        assertThatThrownBy(() -> DecayLaw.linear(Double.NaN)).hasMessageStartingWith("decay");
    }
}
