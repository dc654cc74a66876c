package io.github.navlab.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.Pose;
import io.github.navlab.geometry.Rotation;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.trajectory.Alignment;
import io.github.navlab.trajectory.Ate;
import io.github.navlab.trajectory.Delta;
import io.github.navlab.trajectory.DriftOptions;
import io.github.navlab.trajectory.MatchedPoses;
import io.github.navlab.trajectory.PoseRelation;
import io.github.navlab.trajectory.Rpe;
import io.github.navlab.trajectory.Runs;
import io.github.navlab.trajectory.SegmentDrift;
import io.github.navlab.trajectory.Trajectory;
import java.util.List;
import org.junit.jupiter.api.Test;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.IntColumn;
import tech.tablesaw.api.Table;

class TrajectoryViewsTest {
    private final Trajectory truth = Runs.flown(100);
    private final Trajectory estimate = Runs.noisy(truth, 0.02, 1);

    @Test
    void aTrajectorySurvivesTheWayThroughATable() {
        Trajectory again = TrajectoryTables.toTrajectory(Views.table(truth));
        Ate ate = Ate.of(MatchedPoses.of(truth, again, Alignment.NONE), PoseRelation.FULL);
        assertThat(ate.size()).isEqualTo(100);
        assertThat(ate.rmse()).isLessThan(1e-14);
    }

    @Test
    void aTablesUnitsCountAndItsGapsAreRefused() {
        Table table = Table.create("log", IntColumn.create("X [mm]", 500, 1500), DoubleColumn.create("y", 1.0, 2.0));
        assertThat(TrajectoryTables.toTrajectory(table).position(1)).isEqualTo(new Vector3(1.5, 2, 0));
        table.column(0).setMissing(1);
        assertThatThrownBy(() -> TrajectoryTables.toTrajectory(table)).hasMessageContaining("log, pose 2");
        assertThatThrownBy(() -> TrajectoryTables.toTrajectory(table.selectColumns("y")))
                .hasMessageContaining("named x and y");
    }

    @Test
    void theTableOfErrorsHoldsTheirParts() {
        Table table = Views.table(Ate.of(truth, estimate, Alignment.RIGID));
        Vector3 off = new Vector3(
                table.doubleColumn("dx").get(7),
                table.doubleColumn("dy").get(7),
                table.doubleColumn("dz").get(7));
        assertThat(table.doubleColumn("error").get(7)).isCloseTo(off.length(), within(1e-15));
    }

    @Test
    void everyChartDrawsEvenOfOnePoseOrNoError() {
        for (Object result : List.of(
                truth.downsampled(1),
                Ate.of(truth, truth.downsampled(1), Alignment.NONE),
                Rpe.of(truth, estimate, Delta.degrees(30).withAllPairs()),
                SegmentDrift.of(truth, estimate, DriftOptions.defaults().withLengths(1)))) {
            assertThat(Views.plotNames(result))
                    .isNotEmpty()
                    .allSatisfy(name -> assertThat(Pictures.base64Png(Views.plot(result, name)))
                            .isNotEmpty());
        }
    }

    @Test
    void aCamerasPathIsShownFromAbove() {
        Trajectory drive =
                Runs.sampled("drive", 50, 0, 1, t -> new Pose(Rotation.IDENTITY, new Vector3(t, t / 50, t * t / 50)));
        assertThat(Views.plot(drive).getYAxisTitle()).isEqualTo("z (m)");
        assertThat(Views.plot(truth).getYAxisTitle()).isEqualTo("y (m)");
    }
}
