package io.github.navlab.costmap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.core.Frustum;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecayTradeOffTest {
    private static final CostmapSettings SETTINGS = Robots.inflated(Robots.STVL);
    private static final DecayAssumptions ASSUMED = DecayAssumptions.defaults();
    private static final DecayTradeOff STUDY = DecayTradeOff.of(SETTINGS, ASSUMED);

    @Test
    void theWindowsEndsAreExactToAnUpdate() {
        double shortest = STUDY.shortestDecay().orElseThrow();
        double longest = STUDY.longestDecay().orElseThrow();
        assertThat(STUDY.hasWindow()).isTrue();
        assertThat(STUDY.at(shortest).keepsObstacle()).isTrue();
        assertThat(STUDY.at(shortest - 0.2).keepsObstacle()).isFalse();
        assertThat(STUDY.at(longest).blockedSeconds()).isEqualTo(10);
        assertThat(STUDY.at(longest + 0.2).blockedSeconds()).isEqualTo(10.2);
        assertThat(STUDY.summary().fullText()).contains("5 s does both", "half circle", "real robot", "0.218 m/s");
    }

    @Test
    void theShortestDecayIsTheBlindDriveOverTheSpeed() {
        double radius = 0.12 + 0.014 + 0.05 * Math.sqrt(2) + 0.05;
        double lostAt = 0.05 + 0.25 + 0.05;
        double seconds = (lostAt - radius + Math.PI * radius) / 0.218;
        assertThat(STUDY.blindSeconds()).isCloseTo(seconds, within(0.2));
        assertThat(STUDY.shortestDecay().orElseThrow()).isCloseTo(seconds, within(0.2));
        assertThat(STUDY.withAssumptions(ASSUMED.withPause(2)).blindSeconds())
                .isCloseTo(STUDY.blindSeconds() + 2, within(1e-9));
        DecayTradeOff shortSighted =
                STUDY.withAssumptions(ASSUMED.withCamera(ASSUMED.camera().withRange(0.75, 1.2)));
        assertThat(shortSighted.shortestDecay().orElseThrow()).isCloseTo(seconds + 0.5 / 0.218, within(0.3));
    }

    @Test
    void theRunsShownAgreeWithTheVerdict() {
        assertThat(STUDY.goAround(2).lethalCells()).endsWith(0);
        int[] kept = STUDY.goAround(5).lethalCells();
        assertThat(kept[kept.length - 1]).isPositive();
        ScenarioRun crossing = STUDY.passerBy(5);
        assertThat(Arrays.stream(crossing.blockedAreas()).max())
                .hasValue(STUDY.at(5).blockedArea());
        assertThat(crossing.ghostsGoneAt()).isPresent();
        assertThat(STUDY.at(5).inflatedArea()).isGreaterThan(STUDY.at(5).blockedArea());
    }

    @Test
    void saysWhenNoDecayWillDo() {
        DecayTradeOff slow = STUDY.withAssumptions(ASSUMED.withSpeed(0.07));
        assertThat(slow.hasWindow()).isFalse();
        assertThat(slow.toString())
                .startsWith("No decay suits this robot: a low obstacle needs")
                .contains("too short");
        DecayTradeOff persistent = DecayTradeOff.of(SETTINGS.with("cam.decay_model", -1), ASSUMED);
        assertThat(persistent.longestDecay()).isEmpty();
        assertThat(persistent.at(5).blockedSeconds()).isInfinite();
        assertThat(STUDY.withAssumptions(ASSUMED.withObstacleHeight(0.01)).toString())
                .contains("never marked");
        assertThatThrownBy(() -> DecayTradeOff.of(Robots.VOXEL, ASSUMED)).hasMessageContaining("only STVL");
        assertThatThrownBy(() -> STUDY.withAssumptions(ASSUMED.withSpeed(1e-4))).hasMessageContaining("limit");
    }

    @Test
    void aTrueFrustumFreesThePasserByWhateverTheDecay() {
        CostmapSettings clearing = SETTINGS.with("cam.depth.clearing", true)
                .with("cam.depth.decay_acceleration", 5)
                .with("cam.depth.min_z", 0.4);
        assertThat(DecayTradeOff.of(clearing, ASSUMED).longestDecay()).hasValue(Double.POSITIVE_INFINITY);
    }

    @Test
    void slowClocksAndCoarseVoxelsDoNotMissThePasserBy() {
        for (double hertz : new double[] {0.5, 1, 2, 3}) {
            for (DecayTradeOff study : List.of(
                    DecayTradeOff.of(SETTINGS.with("update_frequency", hertz), ASSUMED),
                    STUDY.withAssumptions(ASSUMED.withCamera(ASSUMED.camera().withRate(hertz))))) {
                assertThat(study.longestDecay().orElseThrow()).isBetween(8.0, 10.5);
            }
        }
        assertThat(DecayTradeOff.of(SETTINGS.with("cam.voxel_size", 0.5), ASSUMED)
                        .longestDecay()
                        .orElseThrow())
                .isBetween(8.0, 10.0);
    }

    @Test
    void aPasserByWhoIsNeverMarkedIsNotCalledHarmless() {
        DecayTradeOff study = DecayTradeOff.of(SETTINGS.with("width", 1).with("robot_radius", 0.6), ASSUMED);
        assertThat(study.toString()).contains("passer-by is never marked").doesNotContain("does both");
        assertThat(study.hasWindow()).isFalse();
    }

    @Test
    void aLidarsFrustumIsSaidNotToFitTheCamera() {
        CostmapSettings lidar = SETTINGS.with("cam.depth.clearing", true).with("cam.depth.model_type", 1);
        assertThat(DecayTradeOff.of(lidar, ASSUMED).toString()).contains("3-D lidar");
        assertThat(STUDY.toString()).doesNotContain("3-D lidar");
    }

    /** The pause begins where the half circle does. */
    @Test
    void theRobotWaitsAndThenFollowsTheHalfCircleFacingAlongIt() {
        ScenarioRun run = STUDY.withAssumptions(ASSUMED.withPause(1)).goAround(9);
        double radius = 0.12 + 0.01 * Math.sqrt(2) + 0.05 * Math.sqrt(2) + 0.05;
        double arrival = (-run.at(0).robot().x() - radius) / 0.218;
        for (ScenarioSnapshot moment : run.snapshots(arrival + 0.5, arrival + 2, arrival + 4)) {
            double angle = Math.max(0, moment.time() - arrival - 1) * 0.218 / radius;
            Point expected = new Point(-Math.cos(angle), Math.sin(angle)).times(radius);
            assertThat(moment.robot().position().distanceTo(expected)).isLessThan(1e-6);
            assertThat(moment.robot().yaw()).isCloseTo(Math.PI / 2 - angle, within(1e-6));
        }
    }

    @Test
    void aDecayJustTooShortIsShownWithTheTimingThatLosesTheBox() {
        assertThat(STUDY.goAround(STUDY.shortestDecay().orElseThrow() - 0.2).lethalCells())
                .endsWith(0);
    }

    @Test
    void aGlimpseOrCoarseCellsStillKeepTheBox() {
        DecayTradeOff glimpse =
                STUDY.withAssumptions(ASSUMED.withCamera(ASSUMED.camera().withRange(1.1, 1.2)));
        assertThat(glimpse.shortestDecay().orElseThrow()).isCloseTo(glimpse.blindSeconds(), within(0.2));
        assertThat(DecayTradeOff.of(SETTINGS.with("resolution", 0.25), ASSUMED).shortestDecay())
                .isEqualTo(STUDY.shortestDecay());
    }

    @Test
    void aBoxThatIsNeverOutOfSightMustStillBeDrawn() {
        DepthCamera wide = ASSUMED.camera().withMount(-0.3, 0, 0.1).withFieldOfView(2.2, 0.7);
        assertThat(STUDY.withAssumptions(ASSUMED.withCamera(wide)).at(0.1).keepsObstacle())
                .isFalse();
    }

    /** The person is in the way in three frames, which span 0.4 s, and persistence marks the last of them again. */
    @ParameterizedTest
    @CsvSource({
        "cam.voxel_size=0.025, 200, 200.4",
        "cam.voxel_size=0.125, 5, 5.4",
        "cam.depth.clear_after_reading=false cam.depth.observation_persistence=3, 5, 8.4"
    })
    void aPasserByBlocksForTheCrossingThePersistenceAndTheDecay(String changes, double decay, double blocked) {
        assertThat(DecayTradeOff.of(Robots.with(SETTINGS, changes), ASSUMED)
                        .at(decay)
                        .blockedSeconds())
                .isEqualTo(blocked);
    }

    /** Midway from 0.3 m to the end of the range or the window, plus their radius; they start 0.2 m out of range. */
    @ParameterizedTest
    @CsvSource({"2, 1.2, 0.85", "8, 3, 1.875"})
    void thePasserByCrossesMidwayThroughWhatCanBeMarked(int width, double range, double ahead) {
        DecayTradeOff study = DecayTradeOff.of(
                SETTINGS.with("width", width).with("cam.depth.obstacle_range", range),
                ASSUMED.withCamera(ASSUMED.camera().withRange(0.25, range)));
        PlanarPose start = study.passerBy(0).at(0).scene().objects().get(0).poseAt(0);
        assertThat(start.position().distanceTo(new Point(ahead, -range - 0.2))).isLessThan(1e-9);
        assertThat(study.longestDecay()).hasValue(9.6);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void theInflatedAreaIsThatOfEveryKnownCellWithACost(boolean tracksUnknown) {
        DecayTradeOff study = DecayTradeOff.of(SETTINGS.with("track_unknown_space", tracksUnknown), ASSUMED);
        ScenarioRun run = study.passerBy(0.5);
        int most = run.snapshots(run.times()).stream()
                .mapToInt(moment ->
                        IntStream.rangeClosed(1, 254).map(moment.costs()::count).sum())
                .max()
                .orElseThrow();
        assertThat(study.at(0.5).inflatedArea()).isPositive().isCloseTo(most * 0.05 * 0.05, within(1e-9));
    }

    @Test
    void theWindowFollowsThePatienceFromOneDecayToOverTwoMinutes() {
        double shortest = STUDY.shortestDecay().orElseThrow();
        DecayTradeOff tight = STUDY.withAssumptions(ASSUMED.withPatience(shortest + 0.4));
        assertThat(tight.longestDecay()).hasValue(shortest);
        assertThat(tight.hasWindow()).isTrue();
        assertThat(STUDY.withAssumptions(ASSUMED.withPatience(130)).longestDecay())
                .hasValue(129.6);
    }

    @Test
    void theTrialsAddTheWindowsEndsAndTheLayersOwnDecayToTheUsualOnes() {
        DecayTradeOff own = DecayTradeOff.of(SETTINGS.with("cam.voxel_decay", 6), ASSUMED);
        assertThat(own.trials())
                .map(DecayTrial::decay)
                .isSorted()
                .contains(own.shortestDecay().orElseThrow(), 6.0, 9.6);
        assertThat(own.trialTable().toString()).containsPattern("6 s \\(set\\) +kept +6.4 s");
        assertThat(own.summary().fullText()).doesNotContain("clear_after_reading");
        DecayTradeOff odd = DecayTradeOff.of(
                Robots.with(SETTINGS, "cam.voxel_decay=500 cam.depth.clear_after_reading=false"),
                ASSUMED.withPatience(0.1));
        assertThat(odd.trials()).allMatch(trial -> trial.decay() > 0 && trial.decay() <= 15);
        assertThat(odd.summary().fullText()).contains("Without clear_after_reading");
    }

    @Test
    void theAdvisedDecayAndFrustumWork() {
        DecayTradeOff tooLong = DecayTradeOff.of(SETTINGS.withVoxelDecay("cam", 30), ASSUMED);
        assertThat(tooLong.toString()).contains("30 s is too long", "set cam.voxel_decay to 7.0");
        assertThat(STUDY.summary().advice()).isEmpty();
        CostmapSettings overstated = SETTINGS.withFrustum("cam", "depth", new Frustum.Field(0, 5, 2, 0.7), 15);
        DecayAssumptions farSighted = ASSUMED.withCamera(ASSUMED.camera().withRange(0.6, 1.2));
        assertThat(DecayTradeOff.of(overstated, farSighted).toString())
                .startsWith("No decay keeps a low obstacle")
                .contains("depth.min_z to 0.77, depth.horizontal_fov_angle to 1.04.");
        CostmapSettings advised = SETTINGS.withFrustum("cam", "depth", new Frustum.Field(0.77, 5, 1.04, 0.7), 15);
        assertThat(DecayTradeOff.of(advised, farSighted).hasWindow()).isTrue();
    }

    @Test
    void theAssumptionsChangeOnlyWhereTheLayerCouldNotSeeWithThem() {
        assertThat(DecayAssumptions.forLayer(SETTINGS, "cam"))
                .isEqualTo(ASSUMED)
                .hasSameHashCodeAs(ASSUMED);
        CostmapSettings high =
                Robots.with(SETTINGS, "cam.depth.min_obstacle_height=0.4 cam.depth.max_obstacle_height=2");
        DecayAssumptions raised = DecayAssumptions.forLayer(high, "cam");
        assertThat(raised.obstacleHeight()).isEqualTo(0.5);
        assertThat(DecayTradeOff.of(high, raised).hasWindow()).isTrue();
        assertThat(DecayAssumptions.forLayer(SETTINGS.with("cam.depth.model_type", 1), "cam")
                        .sensor())
                .isInstanceOf(SpinningLidar.class);
    }

    /** All round, the lidar never loses the box. With a front arc, the box is beside the robot for the half circle. */
    @Test
    void aLidarsArcDecidesHowLongItIsBlind() {
        CostmapSettings scans = SETTINGS.with("cam.depth.data_type", "LaserScan");
        PlanarLidar lidar = PlanarLidar.defaults()
                .withMount(0, 0, 0.1)
                .withRange(0, 1.2)
                .withBeams(180, 2 * Math.PI)
                .withRate(5);
        assertThat(DecayTradeOff.of(scans, ASSUMED.withSensor(lidar))
                        .shortestDecay()
                        .orElseThrow())
                .isLessThan(0.5);
        assertThat(DecayTradeOff.of(scans, ASSUMED.withSensor(lidar.withArc(-0.5, 0.5)))
                        .shortestDecay()
                        .orElseThrow())
                .isCloseTo(Math.PI * 0.255 / 0.218, within(0.3));
        // A lidar that also looks to the right keeps the box in view on one side only.
        assertThat(DecayTradeOff.of(scans, ASSUMED.withSensor(lidar.withArc(-2, 0.5)))
                        .shortestDecay()
                        .orElseThrow())
                .isGreaterThan(3);
    }

    @Test
    void refusesAWindowTooFineToStudy() {
        // 3 m in cells of 1/512 m, five times a second.
        assertThatThrownBy(() -> DecayTradeOff.of(SETTINGS.with("resolution", 1 / 512.0), ASSUMED))
                .hasMessageStartingWith("11,796,480 cell updates a second");
    }
}
