package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Similarity;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.trajectory.random.RandomPair;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class SuspectsTest {
    private final Trajectory truth = Runs.flown(200);

    /** The later seeds are circles and lines, on which a looser rule found mistakes that were not there. */
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 10, 27, 38, 62})
    void aSoundRunHasNoSuspect(int seed) {
        RandomPair pair = RandomPair.of(seed);
        for (String measure : RandomPair.MEASURES) {
            assertThat(pair.suspects(measure)).as(measure).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(Suspect.Cause.class)
    void aPlantedMistakeIsNamedFirstAndItsFixLeavesWhatItSays(Suspect.Cause cause) {
        RandomPair pair = new RandomPair(truth, Runs.noisy(truth, 0.005, 1), false, true, false).with(cause);
        Delta delta = Delta.frames(10);
        Suspect first = Rpe.of(pair.truth(), pair.estimate(), delta).suspects().get(0);
        PoseRelation relation =
                cause == Suspect.Cause.PLACEHOLDER_ORIENTATIONS ? PoseRelation.DISPLACEMENT : PoseRelation.TRANSLATION;
        Rpe fixed = Rpe.of(MatchedPoses.of(pair.truth(), pair.estimate(), first.options()), delta, relation);

        assertThat(first.cause()).isEqualTo(cause);
        assertThat(first.rmse()).hasValue(fixed.rmse());
        assertThat(fixed.rmse()).isLessThan(0.03);
        assertThat(fixed.suspects()).isEmpty();
        assertThat(first.toString()).contains(first.settings()).doesNotContain("--");
    }

    @Test
    void aMistakeThatTheMeasureDoesNotUseIsNoSuspect() {
        RandomPair pair = new RandomPair(truth, Runs.noisy(truth, 0.005, 1), false, true, false);
        assertThat(pair.with(Suspect.Cause.PLACEHOLDER_ORIENTATIONS).suspects("ape -a"))
                .isEmpty();
        assertThat(pair.with(Suspect.Cause.PLACEHOLDER_ORIENTATIONS).suspects("ape --align_origin"))
                .hasSize(1);
        assertThat(pair.with(Suspect.Cause.PLACEHOLDER_ORIENTATIONS)
                        .suspects("drift")
                        .get(0)
                        .rmse())
                .isEmpty();
        Ate swapped = Ate.of(truth, pair.with(Suspect.Cause.QUATERNION_ORDER).estimate(), Alignment.RIGID);
        assertThat(swapped.suspects()).isEmpty();
        assertThat(swapped.warnings()).singleElement().asString().contains("withEstimateAs(PoseConvention.QW_FIRST)");
    }

    @Test
    void theReferenceIsBlamedIfOnlyThatFits() {
        Trajectory elsewhere = Runs.noisy(truth, 0.005, 1).transformed(Similarity.planar(1, 2, new Point(3, 4)));
        assertThat(Ate.of(truth.mapped(Pose::inverse), elsewhere, Alignment.NONE)
                        .suspects()
                        .get(0)
                        .settings())
                .containsExactly("withReferenceAs(PoseConvention.INVERSE)", "Alignment.RIGID");
    }

    @Test
    void degreesOnBothSidesAreNamed() {
        Trajectory[] both = Stream.of(truth, Runs.noisy(truth, 0.05, 1))
                .map(path -> new RandomPair(truth, path, false, true, false)
                        .with(Suspect.Cause.DEGREES)
                        .estimate())
                .toArray(Trajectory[]::new);
        Suspect degrees = Ate.of(both[0], both[1], Alignment.NONE).suspects().get(0);
        assertThat(degrees.cause()).isEqualTo(Suspect.Cause.DEGREES);
        assertThat(degrees.rmse().orElseThrow()).isCloseTo(0.05 * Math.sqrt(3), within(0.01));
    }

    @Test
    void degreesAreNotCalledAStraightLineOrAShortRun() {
        Trajectory hilly = truth.mapped(pose -> new Pose(
                pose.rotation(),
                pose.position().plus(new Vector3(0, 0, 0.1 * pose.position().x()))));
        Trajectory degrees = hilly.mapped(pose -> new Pose(
                pose.rotation(),
                new Vector3(
                        48 + pose.position().y() / 111_200,
                        11 + pose.position().x() / 74_600,
                        pose.position().z())));
        assertThat(Ate.of(degrees, hilly, Alignment.RIGID).warnings())
                .singleElement()
                .asString()
                .contains("in degrees");
        assertThatThrownBy(() -> SegmentDrift.of(degrees, hilly, DriftOptions.defaults()))
                .hasMessageContaining("PoseConvention.LAT_LON")
                .hasMessageNotContaining("shorter");
    }

    @Test
    void anotherWorldFrameGetsANoteButASmallBiasDoesNot() {
        Trajectory noisy = Runs.noisy(truth, 0.002, 1);
        Ate far =
                Ate.of(truth, noisy.mapped(new Pose(Rotation.aboutZ(1), new Vector3(30, 0, 0))::times), Alignment.NONE);
        assertThat(far.suspects()).isEmpty();
        assertThat(far.toString()).contains("different world frames", "Alignment.RIGID");
        Ate near =
                Ate.of(truth, noisy.mapped(new Pose(Rotation.IDENTITY, new Vector3(0.1, 0, 0))::times), Alignment.NONE);
        assertThat(near.toString()).doesNotContain("world frames");
    }

    @ParameterizedTest
    @ValueSource(doubles = {-0.4, 0.4, 1})
    void aClockOffsetAloneIsNamed(double seconds) {
        Ate late = Ate.of(
                Trajectory.read(Fixtures.data("warehouse_truth.tum")),
                Trajectory.read(Fixtures.data("warehouse_slam.tum")).shifted(seconds),
                Alignment.RIGID);
        assertThat(late.suspects()).isEmpty();
        assertThat(late.warnings()).singleElement().asString().contains("clocks likely differ", "withTimeOffset(");
    }

    @Test
    void aLateClockIsNotBlamedOnTheBody() {
        TrajectoryBuilder steady = Trajectory.builder("truth");
        Pose pose = Pose.IDENTITY;
        for (int i = 0; i < 300; i++) {
            pose = pose.times(new Pose(Rotation.aboutZ(0.05 * Math.sin(0.0002 * i * i)), new Vector3(0.1, 0, 0)));
            steady.add(0.1 * i, pose);
        }
        Trajectory driven = steady.build();
        // Without the reference's orientations, a delay at one speed is exactly an offset to the rear.
        Ate late = Ate.of(
                driven.mapped(place -> new Pose(Rotation.IDENTITY, place.position())),
                Runs.noisy(driven, 0.002, 1).shifted(0.2),
                Alignment.RIGID);
        assertThat(late.suspects()).isEmpty();
        assertThat(late.warnings())
                .singleElement()
                .asString()
                .contains("clocks likely differ by 0.2 s", "withTimeOffset(-0.");
    }
}
