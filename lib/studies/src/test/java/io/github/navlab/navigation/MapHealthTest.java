package io.github.navlab.navigation;

import static io.github.navlab.maps.OccupancyMap.FREE;
import static io.github.navlab.maps.OccupancyMap.OCCUPIED;
import static io.github.navlab.maps.OccupancyMap.UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.Fixtures;
import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.costmap.PlanarLidar;
import io.github.navlab.costmap.Scene;
import io.github.navlab.costmap.SensorCloud;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.MapAnnotations;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.maps.SampleMaps;
import java.util.List;
import org.junit.jupiter.api.Test;

class MapHealthTest {
    private static final OccupancyMap WAREHOUSE = SampleMaps.warehouse();
    private static final OccupancyMap HALVES = OccupancyMap.free(new Point(0, 0), new Point(8, 4), 0.05)
            .withBox(new Point(4, 0), new Point(4.1, 4), OCCUPIED);
    private static final MapAnnotations ACROSS =
            MapAnnotations.empty().withGoal("east", new PlanarPose(6, 2, 0)).withDock("west", new PlanarPose(2, 2, 0));

    @Test
    void eachFaultHasItsOwnVerdict() {
        MapAnnotations notes = MapAnnotations.empty()
                .withDock("in the wall", new PlanarPose(4.02, 2, 0))
                .withGoal("good", new PlanarPose(2, 2, 0))
                .withGoal("away", new PlanarPose(2, 40, 0))
                .withGoal("fog", new PlanarPose(0.5, 0.5, 0))
                .withGoal("stairs", new PlanarPose(0.2, 3.8, 0))
                .withGoal("snug", new PlanarPose(3.8, 2, 0))
                .withGoal("beyond", new PlanarPose(6, 2, 0))
                .withKeepOut("stairs", List.of(new Point(0, 3), new Point(1, 4), new Point(0, 4)));
        MapValidation validation =
                MapValidation.of(HALVES.withBox(new Point(0, 0), new Point(1, 1), UNKNOWN), notes, 0.3);
        assertThat(validation.verdicts().values())
                .containsExactly(
                        PlaceVerdict.OCCUPIED,
                        PlaceVerdict.OK,
                        PlaceVerdict.OUTSIDE_MAP,
                        PlaceVerdict.UNKNOWN,
                        PlaceVerdict.KEEP_OUT,
                        PlaceVerdict.TOO_CLOSE,
                        PlaceVerdict.UNREACHABLE);
        assertThat(validation.toString())
                .contains("6 of 7 places fail", "The map covers (0, 0) to (8, 4)", "starting from 'good'");
    }

    @Test
    void aDoorMustBeWiderThanTheRobotAndKnownAndPermitted() {
        assertThat(MapValidation.of(door(0.65, FREE), ACROSS, 0.3).isValid()).isTrue();
        assertThat(MapValidation.of(door(0.6, FREE), ACROSS, 0.3).verdicts())
                .containsEntry("east", PlaceVerdict.UNREACHABLE);
        assertThat(MapValidation.of(door(1, UNKNOWN), ACROSS, 0.3).isValid()).isFalse();
        List<Point> tape = List.of(new Point(3.01, 0), new Point(3.02, 0), new Point(3.52, 4), new Point(3.51, 4));
        assertThat(MapValidation.of(door(1, FREE), ACROSS.withKeepOut("tape", tape), 0.3)
                        .isValid())
                .isFalse();
    }

    @Test
    void aLongRobotFitsOneWayRoundAndIsWarnedWhereItCannotTurn() {
        CostmapSettings tug = CostmapSettings.defaults()
                .with("footprint", "[[0.7, 0.25], [0.7, -0.25], [-0.7, -0.25], [-0.7, 0.25]]");
        MapAnnotations notes = ACROSS.withGoal("facing", new PlanarPose(3.5, 3.2, 0))
                .withGoal("along", new PlanarPose(3.5, 3.2, Math.PI / 2));
        MapValidation validation = MapValidation.of(door(1, FREE), notes, tug);
        assertThat(validation.verdicts())
                .containsEntry("east", PlaceVerdict.OK)
                .containsEntry("facing", PlaceVerdict.TOO_CLOSE)
                .containsEntry("along", PlaceVerdict.OK);
        assertThat(validation.warnings()).singleElement().asString().startsWith("The way to 'east' has a passage");
    }

    @Test
    void annotationsOfAnotherMapAreNoticed() {
        MapAnnotations notes = ACROSS.withMap(HALVES)
                .withKeepOut("lost", List.of(new Point(50, 0), new Point(51, 0), new Point(51, 1)));
        assertThat(MapValidation.of(door(1, FREE), notes, 0.3).warnings()).hasSize(2);
        assertThatThrownBy(() -> MapValidation.of(HALVES, MapAnnotations.empty(), 0.3))
                .hasMessageContaining("no dock or goal");
    }

    @Test
    void theSandboxsPillarsPassASmallRobotAndStopALargeOne() {
        OccupancyMap sandbox = OccupancyMap.read(Fixtures.reference("costmap/data/maps/tb3_sandbox.yaml"));
        MapAnnotations notes = MapAnnotations.empty()
                .withDock("a", new PlanarPose(-0.53, -0.53, 0))
                .withGoal("b", new PlanarPose(0.57, 0.55, 0));
        assertThat(MapValidation.of(sandbox, notes, 0.22).isValid()).isTrue();
        assertThat(MapValidation.of(sandbox, notes, 0.47).verdicts()).containsEntry("b", PlaceVerdict.UNREACHABLE);
    }

    @Test
    void theScoreIsTheShareOfReturnsNearAWall() {
        PlanarPose truth = new PlanarPose(2, 2, 1);
        List<Vector3> returns = List.of(
                new Vector3(4.05, 2, 0), new Vector3(3.96, 1, 0), new Vector3(3.9, 2, 0), new Vector3(99, 2, 0));
        ScanAgreement agreement = ScanAgreement.of(HALVES, truth, SensorCloud.of(0, truth.toPose(), returns));
        assertThat(agreement.score(truth)).isEqualTo(0.5);
        assertThat(agreement.score(new PlanarPose(2.08, 2, 1))).isEqualTo(0.75);
        assertThat(agreement.withTolerance(0).score(truth)).isEqualTo(0.25);
        assertThat(agreement.toString()).contains("even without a position error");
        assertThat(agreement.withAlarmLevel(0).firstAlarm()).isEmpty();
        assertThatThrownBy(() -> agreement.withAlarmLevel(80)).hasMessageContaining("from 0 to 1");
    }

    @Test
    void anErrorAcrossAnAisleShowsAndOneAlongItDoesNot() {
        PlanarPose pick = new PlanarPose(12, 5, 0);
        ScanAgreement aisle = ScanAgreement.of(WAREHOUSE, pick);
        assertThat(aisle.score(pick)).isGreaterThan(0.98);
        assertThat(aisle.score(new PlanarPose(12, 5.1, 0))).isCloseTo(0.5, within(0.02));
        assertThat(aisle.firstAlarm().orElseThrow()).isBetween(0.04, 0.06);
        assertThat(aisle.certainAlarm()).isEmpty();
        assertThat(ScanAgreement.of(WAREHOUSE, new PlanarPose(2.5, 1.5, 0))
                        .withAlarmLevel(0.85)
                        .certainAlarm())
                .isPresent();
    }

    @Test
    void aScanOfTheDepotAgreesFullyOnlyWhereItWasMade() {
        OccupancyMap depot = OccupancyMap.read(Fixtures.reference("costmap/data/maps/depot.yaml"));
        PlanarPose truth = new PlanarPose(5, 7, 0.3);
        ScanAgreement agreement = ScanAgreement.of(
                depot, truth, PlanarLidar.defaults().sense(Scene.of().withWalls(depot), 0, truth));
        assertThat(agreement.score(truth)).isEqualTo(1);
        assertThat(agreement.certainAlarm().orElseThrow()).isLessThan(0.3);
    }

    @Test
    void aPoseThatSeesNothingIsRefused() {
        assertThatThrownBy(() -> ScanAgreement.of(WAREHOUSE, new PlanarPose(12, 4, 0)))
                .hasMessageContaining("no returns");
        assertThatThrownBy(() -> ScanAgreement.of(WAREHOUSE, new PlanarPose(120, 4, 0)))
                .hasMessageContaining("outside the map");
    }

    private static OccupancyMap door(double width, int occupancy) {
        return HALVES.withBox(new Point(4, 1.5), new Point(4.1, 1.5 + width), occupancy);
    }
}
