package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BodyOffsetTest {
    /** A figure of eight at a changing speed, on a flat floor. */
    private static Pose eight(double time) {
        double u = 0.1 * time + 0.25 * Math.sin(0.23 * time + 1);
        return new Pose(
                Rotation.aboutZ(Math.atan2(Math.cos(2 * u), Math.cos(u))),
                new Vector3(20 * Math.sin(u), 10 * Math.sin(2 * u), 0));
    }

    private static final Pose AHEAD = new Pose(Rotation.IDENTITY, new Vector3(0.5, 0.2, 0));

    private static final Pose MOUNT = new Pose(Turns.ofRollPitchYaw(0.3, -0.2, 2.5), new Vector3(0.3, -0.2, 0.15));
    private static final MatchOptions RIGID = MatchOptions.defaults().withAlignment(Alignment.RIGID);

    private final Trajectory body = Runs.flown(300);
    private final Trajectory marker =
            body.transformedRight(MOUNT).transformed(Similarity.planar(1, 1, new Point(5, -3)));

    @Test
    void urdfAnglesTurnAboutFixedAxesFromRollToYaw() {
        Trajectory still = Runs.sampled("still", 3, 0, 1, t -> Pose.IDENTITY);
        Pose moved = MatchedPoses.of(
                        still, still, MatchOptions.defaults().withBodyOffset(1, 2, 3, -Math.PI / 2, 0, -Math.PI / 2))
                .estimate()
                .pose(0);
        // The optical frame of ROS: its z looks along the robot's x, and its x to the right.
        assertThat(moved.apply(new Vector3(0, 0, 1)).distanceTo(new Vector3(2, 2, 3)))
                .isLessThan(1e-12);
        assertThat(moved.apply(new Vector3(1, 0, 0)).distanceTo(new Vector3(1, 1, 3)))
                .isLessThan(1e-12);
        Rotation upright = Turns.ofRollPitchYaw(0.4, Math.PI / 2, 1);
        Vector3 angles = Turns.rollPitchYaw(upright);
        assertThat(Turns.ofRollPitchYaw(angles.x(), angles.y(), angles.z())
                        .inverse()
                        .times(upright)
                        .angle())
                .isLessThan(1e-9);
    }

    @ParameterizedTest
    @ValueSource(doubles = {1, 0.05})
    void theOffsetIsInTheReferencesMetresAtAnyScale(double scale) {
        Trajectory estimate = body.transformed(new Similarity(scale, Rotation.IDENTITY, Vector3.ZERO));
        MatchOptions options = RIGID.withAlignment(Alignment.SIMILARITY);
        assertThat(Ate.of(marker, estimate, options.withBodyOffset(MOUNT)).rmse())
                .isLessThan(1e-6);
        BodyOffset fitted = BodyOffset.between(marker, estimate, options);
        assertThat(fitted.pose().position().distanceTo(MOUNT.position())).isLessThan(1e-5);
        assertThat(fitted.pose().rotation().inverse().times(MOUNT.rotation()).angle())
                .isLessThan(1e-5);
        assertThat(fitted.unobservable()).isEmpty();
    }

    @Test
    void orientationsOnOneSideShowThePosition() {
        Trajectory antenna = body.transformedRight(new Pose(Rotation.IDENTITY, MOUNT.position()));
        for (BodyOffset fitted : List.of(
                BodyOffset.between(positions(antenna), body, RIGID),
                BodyOffset.between(antenna, positions(body), RIGID))) {
            assertThat(fitted.pose().position().distanceTo(MOUNT.position())).isLessThan(1e-5);
            assertThat(fitted.unobservable()).containsExactly("roll", "pitch", "yaw");
        }
        assertThat(Ate.of(antenna, positions(body), RIGID.withEstimatedBodyOffset())
                        .rmse())
                .isLessThan(1e-5);
        assertThatThrownBy(() -> BodyOffset.between(positions(antenna), positions(body), RIGID))
                .hasMessageContaining("needs real orientations");
    }

    @Test
    void whatTheMotionCannotShowIsNamedAndLeftAsGiven() {
        Trajectory flat = body.projected(ProjectionPlane.XY);
        BodyOffset onFloor = BodyOffset.between(
                flat.transformedRight(MOUNT), Runs.noisy(flat, 0.005, 1), RIGID.withBodyOffset(0, 0, 0.4));
        assertThat(onFloor.unobservable()).containsExactly("z");
        assertThat(onFloor.pose().position().distanceTo(new Vector3(0.3, -0.2, 0.4)))
                .isLessThan(0.005);
        assertThat(onFloor.warnings()).singleElement().asString().contains("flat floor");

        Trajectory line = Runs.sampled("line", 200, 0, 0.1, t -> Runs.at(t, 0));
        assertThat(BodyOffset.between(line.transformedRight(MOUNT), Runs.noisy(line, 0.005, 1), RIGID)
                        .unobservable())
                .containsExactly("x", "y", "z", "roll");
        Trajectory circle = Runs.sampled(
                "circle", 200, 0, 0.1, t -> new Pose(Rotation.aboutZ(0.3 * t), Vector3.ZERO).times(Runs.at(0, -3)));
        assertThat(BodyOffset.between(circle.transformedRight(MOUNT), Runs.noisy(circle, 0.005, 1), RIGID)
                        .unobservable())
                .contains("x", "y", "z");
    }

    @Test
    void theClockOffsetIsRightWithOrWithoutAskingForTheBody() {
        Trajectory late = Runs.noisy(Runs.sampled("slow", 100, 0.03, 0.3, Runs::flight), 0.003, 1)
                .shifted(-0.35);
        assertThat(ClockOffset.between(marker, late).seconds()).isCloseTo(0.35, within(0.005));
        Ate both = Ate.of(
                marker,
                late,
                RIGID.withInterpolation().withEstimatedTimeOffset().withEstimatedBodyOffset());
        assertThat(both.matched().timeOffset()).isCloseTo(0.35, within(0.005));
        assertThat(both.rmse()).isLessThan(0.008);
    }

    @Test
    void optionsAreEqualByValue() {
        assertThat(RIGID.withBodyOffset(1, 2, 3).withInterpolation())
                .isEqualTo(RIGID.withInterpolation().withBodyOffset(1, 2, 3))
                .isNotEqualTo(RIGID.withInterpolation());
        assertThat(DriftOptions.defaults().withLengths(2, 1))
                .isEqualTo(DriftOptions.defaults().withLengths(1, 2))
                .hasSameHashCodeAs(DriftOptions.defaults().withLengths(1, 2));
        assertThat(ComparisonOptions.defaults().withRpe(Delta.metres(1)))
                .isEqualTo(ComparisonOptions.defaults().withRpe(Delta.metres(1)))
                .isNotEqualTo(ComparisonOptions.defaults().withRpe(Delta.metres(2)));
        assertThatThrownBy(() -> RIGID.withBodyOffset(0, Double.NaN, 0)).hasMessageContaining("body offset");
    }

    private static Trajectory positions(Trajectory path) {
        TrajectoryBuilder points = Trajectory.builder("points");
        for (int i = 0; i < path.size(); i++) {
            points.add(path.time(i), path.position(i));
        }
        return points.build();
    }

    private static Trajectory antenna() {
        return Runs.sampled("antenna", 1200, 0, 0.1, time -> eight(time).times(AHEAD));
    }

    private static Trajectory early() {
        return Runs.sampled("odometry", 1200, 0, 0.1, BodyOffsetTest::eight).shifted(-0.35);
    }

    private static double clockOffset(Trajectory reference, Trajectory estimate) {
        return ClockOffset.between(reference, estimate, MatchOptions.defaults().withEstimatedBodyOffset())
                .seconds();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void noiseDoesNotDrawTheClockOffsetToHalfAStep(long seed) {
        Trajectory positions =
                Runs.noisy(antenna(), 0.03, seed).mapped(pose -> new Pose(Rotation.IDENTITY, pose.position()));
        assertThat(clockOffset(positions, early())).isCloseTo(0.35, within(0.01));
    }

    @Test
    void aHoleInTheReferenceDoesNotMoveTheClockOffset() {
        Trajectory holed = antenna()
                .select(IntStream.range(0, 1200).filter(i -> i < 400 || i > 600).toArray());
        assertThat(clockOffset(holed, early())).isCloseTo(0.35, within(0.001));
    }

    @Test
    void aBodyOffsetThatAClockOffsetPartlyCancelsIsStillNamed() {
        Ate ate = Ate.of(
                Runs.noisy(antenna(), 0.02, 1),
                early(),
                MatchOptions.defaults().withInterpolation().withAlignment(Alignment.RIGID));
        assertThat(ate.suspects()).singleElement().satisfies(suspect -> {
            assertThat(suspect.cause()).isEqualTo(Suspect.Cause.BODY_FRAME);
            assertThat(suspect.rmse().orElseThrow()).isLessThan(0.04);
        });
    }

    @Test
    void aNoisyAntennaIsNotTakenForAClockOffset() {
        Trajectory fixes = Runs.noisy(
                        Runs.sampled("gnss", 300, 0, 1, time -> eight(time).times(AHEAD)), 0.15, 1)
                .mapped(pose -> new Pose(Rotation.IDENTITY, pose.position()));
        Trajectory odometry =
                Runs.sampled("odometry", 6000, 0, 0.05, BodyOffsetTest::eight).shifted(-0.35);
        assertThat(ClockOffset.between(fixes, odometry).seconds()).isCloseTo(0.35, within(0.05));
    }
}
