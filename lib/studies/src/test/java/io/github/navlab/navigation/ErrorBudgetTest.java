package io.github.navlab.navigation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.lanes.MergeSettings;
import io.github.navlab.lanes.NavGraph;
import io.github.navlab.lanes.PoseLog;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.nav2.BehaviorTree;
import io.github.navlab.nav2.Nav2Parameters;
import io.github.navlab.nav2.Nav2Release;
import io.github.navlab.trajectory.Trajectory;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorBudgetTest {
    @Test
    void findsAWallInAnyOfTheEightDirectionsToOneCellAndQuotesWhatPassed() {
        Random random = new Random(1);
        for (int trial = 0; trial < 200; trial++) {
            double angle = Math.PI / 4 * random.nextInt(8);
            Point normal = new Point(Math.cos(angle), Math.sin(angle));
            double measured = 0.05 + random.nextDouble();
            double wall = 1.9 * measured * random.nextDouble();
            ErrorBudget budget = ErrorBudget.of(measured).withCheck("the wall", error -> error.dot(normal) < wall);
            assertThat(budget.tolerated()).isLessThan(wall).isGreaterThanOrEqualTo(wall - 0.0101);
            assertThat(budget.passes()).isEqualTo(measured < wall);
        }
    }

    @Test
    void aFailureAtTheMeasuredErrorAloneIsNotSteppedOver() {
        ErrorBudget budget = ErrorBudget.of(0.2125).withCheck("the dip", error -> Math.abs(error.y() + 0.2125) > 1e-6);
        assertThat(budget.passes()).isFalse();
        assertThat(budget.weakest().firstFailure().orElseThrow().y()).isEqualTo(-0.2125);
    }

    @Test
    void theQuotedErrorWasTriedInEveryDirection() {
        // Northward the limit is 0.15 m. Westward only that size fails, which no step of the search lands on.
        ErrorBudget budget = ErrorBudget.of(0.4)
                .withCheck("both", error -> error.y() < 0.155 && error.distanceTo(new Point(-0.15, 0)) > 1e-6);
        assertThat(budget.tolerated()).isEqualTo(0.14);
    }

    @Test
    void nothingBeyondTheLargestErrorIsQuoted() {
        assertThat(ErrorBudget.of(0.2125)
                        .withLargestError(0.235)
                        .withCheck("the hall", error -> true)
                        .tolerated())
                .isEqualTo(0.235);
    }

    /** At 330 degrees the error points at a rack's corner, which none of the eight directions does. */
    @Test
    void theCapstonesWiderAisleAlsoHoldsBetweenItsDirections() {
        RobotDrive drive = RobotDrive.of(
                OccupancyMap.read(Fixtures.data("warehouse_map.yaml"))
                        .withBox(new Point(5, 5.5), new Point(19, 5.6), OccupancyMap.FREE),
                Nav2Parameters.read(Fixtures.data("warehouse_params.yaml")),
                BehaviorTree.read(Fixtures.data("warehouse_tree.xml")).withRelease(Nav2Release.JAZZY));
        for (double degrees : new double[] {105, 285, 330}) {
            Point error = new Point(Math.cos(Math.toRadians(degrees)), Math.sin(Math.toRadians(degrees))).times(0.23);
            assertThat(drive.withPoseError(error)
                            .run(new PlanarPose(2.5, 1.5, 0), new Point(7, 5))
                            .succeeded())
                    .isTrue();
        }
    }

    @Test
    void saysWhenNothingFailsOrEverythingDoes() {
        ErrorBudget open = ErrorBudget.of(0.1).withCheck("the hall", error -> true);
        assertThat(open.finding()).contains("passes", "at least 0.2 m");
        ErrorBudget shut = open.withCheck("the door", error -> false);
        assertThat(shut.toString()).contains("Fix the door first: even without an error");
        assertThat(shut.withCheck("the door", error -> true).passes()).isTrue();
        assertThatThrownBy(() -> ErrorBudget.of(Double.NaN)).hasMessageContaining("measured error");
        assertThatThrownBy(() -> ErrorBudget.of(0.1).margin()).hasMessageContaining("no check");
    }

    @Test
    void aLaneToleratesItsMergeDistanceLessThePathsOwnOffset(@TempDir Path folder) {
        NavGraph graph = NavGraph.read(Fixtures.write(folder, "g.yaml", """
                levels:
                  L1:
                    vertices: [[0, 0, {name: a}], [10, 0, {name: b}]]
                    lanes: [[0, 1, {}]]
                """));
        PoseLog path = PoseLog.of(Trajectory.ofPoints("path", List.of(new Point(3, -0.105), new Point(6, -0.105))));
        ErrorBudget budget = ErrorBudget.of(0.25)
                .withLanes(graph, path, MergeSettings.defaults().withLaneDistance(0.3));
        assertThat(budget.tolerated()).isCloseTo(0.19, within(1e-9));
        assertThat(budget.inputs()).isEqualTo(graph.inputs());
        PoseLog centred = PoseLog.of(Trajectory.ofPoints("other", List.of(new Point(3, 0), new Point(6, 0))));
        assertThat(budget.withLanes(graph, centred, MergeSettings.defaults()).tolerated())
                .isEqualTo(budget.tolerated());
        assertThatThrownBy(() -> budget.withLanes(graph, path.withLevel("L9"), MergeSettings.defaults()))
                .hasMessageContaining("no level 'L9'");
    }

    /** The robot starts in the aisle, so that the drives are short. */
    @Test
    void aDriveFailsWithAnErrorAcrossTheAisleAndNotAlongIt() {
        OccupancyMap map = OccupancyMap.read(Fixtures.data("warehouse_map.yaml"));
        Nav2Parameters parameters = Nav2Parameters.read(Fixtures.data("warehouse_params.yaml"));
        RobotDrive drive = RobotDrive.of(map, parameters, BehaviorTree.read(Fixtures.data("warehouse_tree.xml")))
                .withTimeLimit(6);
        ErrorBudget budget =
                ErrorBudget.of(0.3).withLargestError(0.3).withDrive(drive, new PlanarPose(7, 5, 0), new Point(8.2, 5));
        assertThat(budget.passes()).isFalse();
        // The aisle is 1 m wide, which leaves the robot's centre 0.2 m on each side.
        assertThat(budget.tolerated()).isBetween(0.15, 0.25);
        assertThat(budget.weakest().directions())
                .filteredOn(direction ->
                        direction.unit().x() == 0 || direction.unit().y() == 0)
                .extracting(ErrorLimit.Direction::fails)
                .containsExactly(false, true, false, true);
    }
}
