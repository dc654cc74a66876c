package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ThinningAndProjectionTest {
    private final Trajectory line = Runs.sampled("line", 11, 0, 1, t -> Runs.at(t / 4, 0));

    @Test
    void downsamplingRoundsIndicesDownAndKeepsBothEnds() {
        assertThat(line.downsampled(4).times).containsExactly(0, 3, 6, 10);
        assertThat(line.downsampled(1).times).containsExactly(0);
        assertThat(line.downsampled(12).size()).isEqualTo(11);
        // In doubles, 64 / 49 * 49 falls short of 64.
        assertThat(Runs.sampled("long", 65, 0, 1, Runs::flight).downsampled(50).times)
                .endsWith(64);
    }

    @Test
    void aTimeRangeIncludesItsEnds() {
        assertThat(line.between(2, 4).times).containsExactly(2, 3, 4);
    }

    @Test
    void theMotionFilterMeasuresFromTheLastPoseKept() {
        Trajectory spin = Runs.sampled("spin", 11, 0, 1, t -> new PlanarPose(0, 0, t / 10).toPose());
        assertThat(line.motionFiltered(0.75, 1).times).containsExactly(0, 3, 6, 9);
        assertThat(spin.motionFiltered(1, 0.35).times).containsExactly(0, 4, 8);
        assertThat(line.motionFiltered(9, 0).size()).isEqualTo(11);
    }

    @Test
    void aPoseBetweenTwoIsTurnedAndMovedInProportion() {
        PlanarPose between = Trajectory.ofPlanar(
                        "two", new double[] {10, 14}, List.of(new PlanarPose(1, 2, 0.2), new PlanarPose(5, 10, 1)))
                .poseAt(11)
                .toPlanar();
        assertThat(new double[] {between.x(), between.y(), between.yaw()})
                .containsExactly(new double[] {2, 4, 0.4}, within(1e-12));
    }

    @ParameterizedTest
    @CsvSource({"XY, 1, 2, 0, 0, 0, 0.7", "XZ, 1, 0, 3, 0, 0.5, 0", "YZ, 0, 2, 3, 0.3, 0, 0"})
    void aPlaneKeepsOnlyTheTurnAboutItsNormal(
            ProjectionPlane plane, double x, double y, double z, double roll, double pitch, double yaw) {
        Pose flat = Runs.sampled("tilted", 2, 0, 1, t -> new Pose(turn(0.3, 0.5, 0.7), new Vector3(1, 2, 3)))
                .projected(plane)
                .pose(1);
        assertThat(flat.position()).isEqualTo(new Vector3(x, y, z));
        assertThat(flat.rotation().inverse().times(turn(roll, pitch, yaw)).angle())
                .isLessThan(1e-12);
    }

    private static Rotation turn(double roll, double pitch, double yaw) {
        return Rotation.aboutZ(yaw).times(Rotation.aboutY(pitch)).times(Rotation.aboutX(roll));
    }
}
