package io.github.navlab.trajectory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Vector3;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Errors small enough to work out on paper. */
class PoseRelationsTest {
    private static Pose pose(double x, double y, double degrees) {
        return new PlanarPose(x, y, Math.toRadians(degrees)).toPose();
    }

    private static Trajectory path(Pose... poses) {
        return Runs.sampled("path", poses.length, 0, 1, t -> poses[(int) t]);
    }

    /** A turn of 60° lies 2√2 · sin 30° = √2 from the identity. */
    @ParameterizedTest
    @CsvSource({"TRANSLATION, 25", "POINT_DISTANCE, 25", "ROTATION_MATRIX, 2", "FULL, 27", "ANGLE_DEGREES, 3600"})
    void aPoseFiveMetresAndSixtyDegreesOff(PoseRelation relation, double square) {
        MatchedPoses matched = MatchedPoses.of(path(pose(1, 2, 10)), path(pose(4, 6, 70)), Alignment.NONE);
        assertThat(Ate.of(matched, relation).rmse()).isCloseTo(Math.sqrt(square), within(1e-12));
    }

    /** The reference drives 4 m east; the estimate drives 3 m north, facing north, and then turns by 60°. */
    @ParameterizedTest
    @CsvSource({
        "TRANSLATION, 1",
        "DISPLACEMENT, 25",
        "POINT_DISTANCE, 1",
        "POINT_DISTANCE_RATIO, 625",
        "FULL, 3",
        "ANGLE_DEGREES, 3600"
    })
    void aStepThatIsShortAndTurned(PoseRelation relation, double square) {
        MatchedPoses matched = MatchedPoses.of(
                path(pose(0, 0, 0), pose(4, 0, 0)), path(pose(0, 0, 90), pose(0, 3, 150)), Alignment.NONE);
        assertThat(Rpe.of(matched, Delta.frames(1), relation).rmse()).isCloseTo(Math.sqrt(square), within(1e-12));
    }

    @Test
    void driftIsTheSameShareInAnyUnit() {
        Rpe rpe = Rpe.of(path(Runs.at(1, 0), Runs.at(5, 0)), path(Runs.at(0, 0), Runs.at(2, 0)), Delta.frames(1));
        assertThat(rpe.driftPercent()).isCloseTo(50, within(1e-12));
        assertThat(rpe.in(ErrorUnit.MILLIMETRES).driftPercent()).isCloseTo(50, within(1e-12));
    }

    @Test
    void onlyTheRatioLeavesOutAStandstill() {
        MatchedPoses matched = MatchedPoses.of(
                path(Runs.at(0, 0), Runs.at(0, 0), Runs.at(2, 0)),
                path(Runs.at(0, 0), Runs.at(1, 0), Runs.at(4, 0)),
                Alignment.NONE);
        assertThat(Rpe.of(matched, Delta.frames(1), PoseRelation.POINT_DISTANCE).errors())
                .containsExactly(1, 1);
        assertThat(Rpe.of(matched, Delta.frames(1), PoseRelation.POINT_DISTANCE_RATIO)
                        .errors())
                .containsExactly(50);
        assertThat(Rpe.of(matched, Delta.frames(1), PoseRelation.POINT_DISTANCE_RATIO)
                        .meanDisplacement())
                .isEqualTo(2);
    }

    @Test
    void pairsFollowTheEstimateUnlessTheReferenceIsAsked() {
        Trajectory slow = Runs.sampled("slow", 7, 0, 1, t -> Runs.at(t + 9, 0));
        Trajectory fast = Runs.sampled("fast", 7, 0, 1, t -> Runs.at(2 * t + 9, 0));
        assertThat(Rpe.of(slow, fast, Delta.metres(2)).errors()).containsExactly(1, 1, 1, 1, 1);
        assertThat(Rpe.of(slow, fast, Delta.metres(2).withPairsFromReference()).errors())
                .containsExactly(2, 2);
    }

    @Test
    void aDeltaMayBeHalfATurnAndNoMore() {
        assertThat(Delta.degrees(180).toString()).startsWith("180.0 (deg)");
        assertThat(Delta.radians(Math.PI).toString()).startsWith("3.14");
        assertThatThrownBy(() -> Delta.degrees(181)).hasMessageContaining("half a turn");
        assertThatThrownBy(() -> Delta.radians(3.2)).hasMessageContaining("half a turn");
    }

    @Test
    void theWorstStretchesDoNotOverlapAndReachBothEnds() {
        Map<Integer, Integer> errors = Map.of(0, 1, 1, 1, 10, 3, 11, 4, 38, 2, 39, 2);
        Ate ate = offLine(40, t -> errors.getOrDefault((int) t, 0));
        assertThat(ate.worstStretches())
                .containsExactly(
                        new ErrorStretch(10, 11, new Vector3(11, 0, 0), Math.sqrt(12.5)),
                        new ErrorStretch(38, 39, new Vector3(39, 0, 0), 2),
                        new ErrorStretch(0, 1, new Vector3(1, 0, 0), 1));
    }

    @Test
    void stretchesMayTouchOrHaveNoErrorAndAreNoMoreThanThePoses() {
        assertThat(offLine(3, t -> t).worstStretches())
                .extracting(ErrorStretch::start)
                .containsExactly(2.0, 1.0, 0.0);
        assertThat(offLine(2, t -> 0).worstStretches())
                .extracting(ErrorStretch::start)
                .containsExactly(0.0, 1.0);
    }

    @Test
    void theNotesGiveTheCoverageTheWorstStretchAndTheLargestJump() {
        Ate ate = offLine(10, t -> t == 4 ? 2 : t == 5 ? 3.25 : 0);
        assertThat(ate.notes())
                .satisfiesExactly(
                        note -> assertThat(note).contains("10 of 10", "covering 100%"),
                        note -> assertThat(note).contains("at 5 s", "(5, 0, 0)", "RMSE of 3.25 m."),
                        note -> assertThat(note).contains("3 jumps", "largest is 3.2", "at 6 s"));
    }

    @ParameterizedTest
    @CsvSource({"24, true", "25, false"})
    void theIntervalOfFewerThan25SamplesIsLeftOut(int poses, boolean narrow) {
        Ate ate = offLine(poses, t -> 1.25);
        assertThat(ate.summary().fullText().contains("interval of the RMSE is 1.25 m to 1.25 m."))
                .isNotEqualTo(narrow);
        assertThat(ate.toString()).doesNotContain("interval");
    }

    private static Ate offLine(int poses, DoubleUnaryOperator error) {
        return Ate.of(
                Runs.sampled("line", poses, 0, 1, t -> Runs.at(t, 0)),
                Runs.sampled("bumps", poses, 0, 1, t -> Runs.at(t, error.applyAsDouble(t))),
                Alignment.NONE);
    }
}
