package io.github.navlab.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.costmap.LayerKind;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.SceneObject;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.BehaviorTree;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.nav2.Nav2Release;
import io.github.navlab.view.Views;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RobotDriveTest {
    /** A dead-end aisle, 1 m wide along y = 1. */
    private static final OccupancyMap AISLE =
            OccupancyMap.of(160, 40, 0.05, new Point(0, 0), (i, j) -> i < 2 || i > 157 || j < 10 || j > 29 ? 100 : 0);

    private static final Nav2Parameters PARAMETERS = Nav2Parameters.read(Fixtures.data("warehouse_params.yaml"));
    private static final BehaviorTree TREE = BehaviorTree.read(Fixtures.data("warehouse_tree.xml"));
    private static final RobotDrive DRIVE = RobotDrive.of(AISLE, PARAMETERS, TREE);
    private static final RobotDrive FORGETS_NOTHING = RobotDrive.of(
            AISLE,
            PARAMETERS.costmap("global"),
            PARAMETERS.costmap("local").with("camera_layer.voxel_decay", 600),
            TREE);
    private static final SceneObject LOW_BOX = SceneObject.box(new Point(3.5, 1), 0.3, 0.3, 0.15);
    private static final SceneObject PERSON = SceneObject.person(new Point(4.5, 1));

    private static DriveRun run(RobotDrive drive) {
        return drive.run(new PlanarPose(1, 1, 0), new Point(6, 1));
    }

    private static List<String> recoveries(DriveRun run) {
        return run.recoveries().stream().map(DriveAction::name).toList();
    }

    private static BehaviorTree only(String recovery) {
        return BehaviorTree.parse("<RecoveryNode number_of_retries='3'><PipelineSequence><RateController hz='1'>"
                + "<ComputePathToPose/></RateController><FollowPath/></PipelineSequence>" + recovery
                + "</RecoveryNode>");
    }

    @Test
    void anEmptyAisleIsDrivenAtTopSpeed() {
        DriveRun run = run(DRIVE);
        assertThat(run.succeeded()).isTrue();
        assertThat(run.recoveries()).isEmpty();
        assertThat(run.duration()).isCloseTo((5 - 0.25) / 0.5, within(0.3));
        assertThat(run(DRIVE.withTimeLimit(2)).outcome()).isEqualTo(DriveOutcome.TIMED_OUT);
    }

    @Test
    void aStaleMarkIsCuredByClearingAndNotByWaiting() {
        RobotDrive stale = FORGETS_NOTHING.withObjects(LOW_BOX.during(0, 6));
        DriveRun run = run(stale);
        assertThat(run.succeeded()).isTrue();
        assertThat(recoveries(run)).containsExactly("clear local", "clear global");
        assertThat(run(stale.withTree(only("<Wait wait_duration='5'/>"))).outcome())
                .isEqualTo(DriveOutcome.ABORTED);
    }

    @Test
    void aDecayShorterThanTheControllersPatienceNeedsNoRecovery() {
        DriveRun run = run(DRIVE.withObjects(LOW_BOX.during(0, 6)));
        assertThat(run.succeeded()).isTrue();
        assertThat(run.recoveries()).isEmpty();
    }

    @Test
    void aPersonIsCuredByWaitingAndNotByClearing() {
        RobotDrive blocked = DRIVE.withObjects(PERSON.during(0, 8));
        DriveRun run = run(blocked);
        assertThat(run.succeeded()).isTrue();
        assertThat(recoveries(run)).containsExactly("clear local", "clear global", "spin", "wait");
        assertThat(run(blocked.withTree(only("<ClearEntireCostmap/>"))).outcome())
                .isEqualTo(DriveOutcome.ABORTED);
        assertThat(run(DRIVE.withObjects(PERSON)).outcome()).isEqualTo(DriveOutcome.ABORTED);
    }

    @Test
    void mislocalisationEndsInAnAbortWhenItClosesTheAisle() {
        assertThat(run(DRIVE.withPoseError(new Point(0, 0.1))).succeeded()).isTrue();
        RobotDrive lost = DRIVE.withPoseError(new Point(0, 0.4));
        assertThat(run(lost).outcome()).isEqualTo(DriveOutcome.ABORTED);
        assertThat(recoveries(run(lost))).contains("spin", "wait", "backup");
        assertThat(run(lost.withTree(TREE.withRelease(Nav2Release.LYRICAL))).recoveries())
                .hasSizeLessThan(run(lost).recoveries().size());
    }

    @Test
    void anErrorAlongTheAisleSucceedsInTheWrongPlace() {
        DriveRun run = run(DRIVE.withPoseError(new Point(0.5, 0)));
        assertThat(run.succeeded()).isTrue();
        assertThat(run.missedBy()).isCloseTo(0.5 + 0.25, within(0.06));
    }

    @Test
    void whatNoSensorSeesIsHit() {
        DriveRun run = run(DRIVE.withObjects(LOW_BOX).withSensors(PlanarLidar.defaults()));
        assertThat(run.outcome()).isEqualTo(DriveOutcome.COLLIDED);
    }

    @Test
    void aKeepOutMaskBarsTheWay() {
        var global = PARAMETERS.costmap("global").withFilter("zones", LayerKind.KEEPOUT);
        RobotDrive drive = RobotDrive.of(AISLE, global, PARAMETERS.costmap("local"), TREE);
        OccupancyMap mask = AISLE.withBox(new Point(3, 0), new Point(4, 2), 100);
        assertThat(run(drive.withMasks(Map.of("zones", mask))).outcome()).isEqualTo(DriveOutcome.ABORTED);
        assertThat(run(drive).warnings()).singleElement().asString().contains("no mask");
    }

    @ParameterizedTest
    @ValueSource(strings = {"humble", "jazzy"})
    void theDefaultTreesRun(String release) {
        BehaviorTree tree = BehaviorTree.read(Fixtures.reference(
                "costmap/data/behavior_trees/navigate_to_pose_w_replanning_and_recovery_" + release + ".xml"));
        DriveRun stale = run(FORGETS_NOTHING.withTree(tree).withObjects(LOW_BOX.during(0, 6)));
        assertThat(stale.succeeded()).isTrue();
        assertThat(recoveries(stale)).containsExactly("clear local");
        DriveRun person = run(DRIVE.withTree(tree).withObjects(PERSON.during(0, 11)));
        assertThat(person.succeeded()).isTrue();
        assertThat(recoveries(person)).contains("wait");
        assertThat(run(DRIVE.withTree(tree).withPoseError(new Point(0, 0.4))).outcome())
                .isEqualTo(DriveOutcome.ABORTED);
    }

    @Test
    void stockParametersDriveTheSandbox() {
        OccupancyMap map = OccupancyMap.read(Fixtures.reference("costmap/data/maps/tb3_sandbox.yaml"));
        Nav2Parameters stock = Nav2Parameters.read(Fixtures.reference("costmap/data/params/nav2_params_jazzy.yaml"));
        DriveRun run = RobotDrive.of(map, stock, TREE).run(new PlanarPose(-2, -0.5, 0), new Point(1.8, 0.5));
        assertThat(run.succeeded()).isTrue();
        assertThat(run.recoveries()).isEmpty();
    }

    @Test
    void aGoalOutsideTheMapAndAnUnknownNodeAreNamed() {
        assertThatThrownBy(() -> DRIVE.run(new PlanarPose(1, 1, 0), new Point(60, 1)))
                .hasMessageContaining("goal (60, 1) is outside the map");
        assertThatThrownBy(() -> run(DRIVE.withTree(only("\n<DockRobot/>"))))
                .hasMessageContaining("DockRobot (line 2)");
    }

    @Test
    void aRunHasChartsATableAndAnAnimation() {
        DriveRun run = run(DRIVE.withObjects(PERSON.during(0, 8)));
        for (String chart : Views.plotNames(run)) {
            assertThat(Views.plot(run, chart).getTitle()).contains("arrives", "4 recoveries");
        }
        assertThat(Views.table(run).rowCount()).isEqualTo(run.timeline().size());
        assertThat(Views.animate(run).still().getTitle()).startsWith("At ");
    }
}
