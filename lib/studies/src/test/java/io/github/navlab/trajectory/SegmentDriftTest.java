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
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SegmentDriftTest {
    /** With a pose each metre, every segment spans two frames. */
    private static final DriftOptions SHORT =
            DriftOptions.defaults().withLengths(1.5).withStep(1);

    @TempDir
    Path folder;

    @Test
    void veeringByADegreeAMetre() {
        Pose step = new PlanarPose(1, 0, Math.toRadians(1)).toPose();
        List<Pose> veering = Stream.iterate(Runs.flight(3), pose -> pose.times(step))
                .limit(11)
                .toList();
        SegmentDrift drift = SegmentDrift.of(
                Runs.sampled("straight", 11, 0, 1, t -> Runs.flight(7).times(Runs.at(t, 0))),
                Runs.sampled("veering", 11, 0, 1, t -> veering.get((int) t)),
                SHORT);
        assertThat(drift.segments()).isEqualTo(9);
        assertThat(drift.rotationDegPer100m()).isCloseTo(2 * 100 / 1.5, within(1e-6));
        // The second metre is driven 1° off, and so misses by the chord of that angle.
        assertThat(drift.translationPercent()).isCloseTo(2 * Math.sin(Math.toRadians(0.5)) * 100 / 1.5, within(1e-9));
        assertThat(drift.frameErrorDegrees()).isCloseTo(1, within(1e-9));
        assertThat(drift.frameErrorMetres()).isCloseTo(0, within(1e-12));
    }

    @Test
    void segmentsThatEndAtAMissingFrameAreLeftOut() {
        Trajectory truth = kitti("truth.txt", 1, 0, 1, 2, 3, 4, 5);
        SegmentDrift drift = SegmentDrift.of(truth, kitti("holed.txt", 1.1, 0, 1, 2, 4, 5), SHORT);
        assertThat(drift.segments()).isEqualTo(2);
        assertThat(drift.translationPercent()).isCloseTo(0.2 * 100 / 1.5, within(1e-9));
        assertThat(drift.frameErrorMetres()).isCloseTo(0.1, within(1e-12));
        assertThat(drift.ateRmse()).isCloseTo(0.1 * Math.sqrt((1 + 4 + 16 + 25) / 5.0), within(1e-12));
        assertThat(drift.warnings()).anyMatch(warning -> warning.contains("5 of the 6 frames"));
        assertThat(SegmentDrift.of(truth, truth, SHORT).warnings()).isEmpty();
        assertThatThrownBy(() -> SegmentDrift.of(truth, kitti("long.txt", 1, 0, 6), SHORT))
                .hasMessageContaining("has frame 6");
    }

    @ParameterizedTest
    @CsvSource({"NONE, 1", "RIGID, 1", "SIMILARITY, 0", "SCALE, 0", "SIMILARITY_SCALE, 0"})
    void aWrongScaleIsWarnedOfUnlessItIsFitted(DriftOptions.Fit fit, int warnings) {
        Trajectory truth = Runs.flown(40);
        Trajectory doubled = truth.transformed(new Similarity(2, Rotation.IDENTITY, Vector3.ZERO));
        SegmentDrift drift = SegmentDrift.of(truth, doubled, SHORT.withFit(fit));
        assertThat(drift.warnings()).hasSize(warnings);
        assertThat(drift.frameErrorMetres()).isCloseTo(warnings * truth.length() / 39, within(1e-9));
    }

    /** The truth's matrices stretch x by 1%, as rounding might. */
    @Test
    void driftInvertsAFilesMatricesWhereRpeTransposesThem() {
        Trajectory truth = Trajectory.read(
                Fixtures.write(folder, "truth.txt", "1.01 0 0 0 0 1 0 0 0 0 1 0\n1.01 0 0 2.02 0 1 0 0 0 0 1 0\n"));
        assertThat(SegmentDrift.of(truth, kitti("a.txt", 2, 0, 1), SHORT).ateRmse())
                .isCloseTo(0, within(1e-12));
        assertThat(Rpe.of(truth, kitti("b.txt", 3, 0, 1), Delta.frames(1)).rmse())
                .isCloseTo(1.01 * 1.01 * (3 - 1.01 * 2.02), within(1e-12));
    }

    @Test
    void noScaleFitsAnEstimateThatStandsStill() {
        assertThatThrownBy(() -> SegmentDrift.of(
                        kitti("truth.txt", 2, 0, 1),
                        kitti("still.txt", 0, 0, 1),
                        SHORT.withFit(DriftOptions.Fit.SCALE)))
                .hasMessageContaining("no scale fits");
    }

    private Trajectory kitti(String name, double metresAFrame, int... frames) {
        return Trajectory.read(Fixtures.write(
                folder,
                name,
                Arrays.stream(frames)
                        .mapToObj(frame -> frame + " 1 0 0 " + metresAFrame * frame + " 0 1 0 0 0 0 1 0\n")
                        .collect(Collectors.joining())));
    }
}
