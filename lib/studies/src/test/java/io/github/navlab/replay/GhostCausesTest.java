package io.github.navlab.replay;

import static io.github.navlab.costmap.LayerKind.OBSTACLE;
import static io.github.navlab.costmap.LayerKind.STVL;
import static io.github.navlab.costmap.LayerKind.VOXEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.costmap.CostmapSettings;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.nav2.Nav2Release;
import io.github.navlab.recording.writing.Stage;
import io.github.navlab.recording.writing.Stage.Box;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One scene for each cause, and scenes with no ghost. A visitor stands ahead of the robot from 0.4 s to 2 s of 6 s. */
class GhostCausesTest {
    private static final Box VISITOR = Box.at(1.72, 0.11, 0.3, 0.4, 1.2);

    @TempDir
    Path folder;

    private final Stage stage = new Stage();

    private Replay replay(CostmapSettings settings) {
        return Replay.of(settings, stage.record(folder, "scene", 6), ReplayOptions.defaults());
    }

    private Replay visited(CostmapSettings settings) {
        stage.add(VISITOR, 0.4, 2);
        return replay(settings);
    }

    private static void assertOneGhost(Replay replay, GhostCause cause, String parameter, double seconds) {
        assertThat(replay.ghosts()).as("%s", replay).hasSize(1);
        Ghost ghost = replay.ghosts().get(0);
        assertThat(ghost.cause()).as("%s", replay).isEqualTo(cause);
        assertThat(ghost.parameter()).isEqualTo(parameter);
        assertThat(ghost.position().distanceTo(new Point(1.57, 0.11))).isLessThan(0.2);
        assertThat(ghost.markedAt()).isCloseTo(1.8, within(1e-6));
        assertThat(ghost.seconds()).isCloseTo(seconds, within(1e-6));
        assertThat(ghost.wasInTheWay()).isTrue();
        assertThat(replay.falseMarks()).isEmpty();
    }

    private static void assertFixedBy(Replay replay, Map<String, Object> changes) {
        assertThat(replay.fixes()).as("%s", replay.summary().fullText()).isNotEmpty();
        ReplayComparison fix = replay.fixes().get(0);
        assertThat(fix.changes()).isEqualTo(changes);
        assertThat(fix.after().ghostTime()).isLessThan(0.2 * replay.ghostTime());
        assertThat(fix.lost().orElseThrow().realCells()).isZero();
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.1, -0.1})
    void infDropped(double speed) {
        stage.robot = time -> new PlanarPose(speed * time, 0, 0.1 * speed * time);
        stage.laser("scan", 0.2);
        Replay replay = visited(Layers.of(OBSTACLE, "scan").with("layer.scan.inf_is_valid", false));
        assertOneGhost(replay, GhostCause.INF_DROPPED, "layer.scan.inf_is_valid", 4);
        assertFixedBy(replay, Map.of("layer.scan.inf_is_valid", true));
    }

    @ParameterizedTest
    @CsvSource({"0, ZERO_FOR_MISS", "NaN, NAN_FOR_MISS", "8, MAX_FOR_MISS"})
    void aMissThatIsNotInf(float miss, GhostCause cause) {
        stage.laser("scan", 0.2).miss = miss;
        Replay replay = visited(Layers.of(OBSTACLE, "scan"));
        assertOneGhost(replay, cause, "layer.scan.inf_is_valid", 4);
        assertFixedBy(replay, Map.of());
        assertThat(replay.fixes().get(0).needsLaserFilter()).isTrue();
    }

    @Test
    void infMarked() {
        stage.laser("scan", 0.2).farthest = 2;
        Replay replay = replay(Layers.of(OBSTACLE, "scan"));
        assertThat(replay.ghosts()).extracting(Ghost::cause).containsExactly(GhostCause.INF_MARKED);
        assertThat(replay.ghosts().get(0).position().length()).isCloseTo(2, within(0.05));
        assertThat(replay.ghosts().get(0).seconds()).isCloseTo(6, within(1e-6));
        assertFixedBy(replay, Map.of("layer.scan.obstacle_max_range", 1.9));
    }

    @Test
    void notClearing() {
        stage.room(2.3, 2.1).laser("scan", 0.2);
        Replay replay = visited(Layers.of(OBSTACLE, "scan").with("layer.scan.clearing", false));
        assertOneGhost(replay, GhostCause.NOT_CLEARING, "layer.scan.clearing", 4);
        assertFixedBy(replay, Map.of("layer.scan.clearing", true));
    }

    @Test
    void beyondRayRange() {
        stage.room(3.3, 2.1).laser("scan", 0.2);
        Replay replay = visited(Layers.of(OBSTACLE, "scan").with("layer.scan.raytrace_max_range", 1.0));
        assertOneGhost(replay, GhostCause.BEYOND_RAY_RANGE, "layer.scan.raytrace_max_range", 4);
        assertFixedBy(replay, Map.of("layer.scan.raytrace_max_range", 2.0));
    }

    @Test
    void outsideHeightBand() {
        stage.camera("camera", 0.4).pitch = time -> 0.2;
        Replay replay = visited(Layers.of(OBSTACLE, "camera").with("layer.camera.min_obstacle_height", 0.1));
        assertOneGhost(replay, GhostCause.OUTSIDE_HEIGHT_BAND, "layer.camera.min_obstacle_height", 4);
        assertFixedBy(replay, Map.of("layer.min_obstacle_height", 0.1, "layer.camera.min_obstacle_height", -0.1));
    }

    @Test
    void raysAtAnotherHeightFromTheCameraItself() {
        stage.camera("camera", 0.4);
        assertOneGhost(visited(Layers.of(VOXEL, "camera")), GhostCause.RAYS_AT_OTHER_HEIGHT, "layer.z_resolution", 4);
    }

    @Test
    void raysAtAnotherHeightFromAnotherLaser() {
        stage.room(3.3, 2.1).laser("scan", 0.1);
        stage.laser("scan_high", 0.9);
        Replay replay = visited(Layers.of(VOXEL, "scan", "scan_high").with("layer.scan_high.clearing", false));
        assertOneGhost(replay, GhostCause.RAYS_AT_OTHER_HEIGHT, "layer.z_resolution", 4);
        assertThat(replay.ghosts().get(0).source()).isEqualTo("scan_high");
        assertFixedBy(replay, Map.of("layer.scan_high.clearing", true));
    }

    @Test
    void sourceOverdue() {
        stage.laser("scan", 0.2);
        stage.camera("camera", 0.4).sends = time -> time < 0.3;
        Replay replay = visited(Layers.of(OBSTACLE, "scan", "camera").with("layer.camera.expected_update_rate", 0.5));
        assertOneGhost(replay, GhostCause.SOURCE_OVERDUE, "layer.camera.expected_update_rate", 4);
        assertFixedBy(replay, Map.of("layer.camera.expected_update_rate", 0.0));
    }

    @Test
    void staleBufferByPersistence() {
        stage.laser("scan", 0.2);
        Replay replay = visited(Layers.of(OBSTACLE, "scan").with("layer.scan.observation_persistence", 3.0));
        assertOneGhost(replay, GhostCause.STALE_BUFFER, "layer.scan.observation_persistence", 3);
        assertFixedBy(replay, Map.of("layer.scan.observation_persistence", 0.0));
    }

    @Test
    void staleBufferOfACameraThatFallsSilent() {
        stage.laser("scan", 0.2);
        stage.camera("camera", 0.4).sends = time -> time < 2;
        Replay replay = visited(Layers.of(STVL, "scan", "camera")
                .with("layer.voxel_decay", 0.3)
                .with("layer.camera.clear_after_reading", false));
        assertOneGhost(replay, GhostCause.STALE_BUFFER, "layer.camera.clear_after_reading", 4);
        assertThat(replay.fixes().get(0).changes()).isEqualTo(Map.of("layer.camera.clear_after_reading", true));
    }

    @ParameterizedTest
    @CsvSource({
        "true, false, 0, camera.decay_acceleration",
        "false, false, 0, camera.decay_acceleration",
        "true, true, 0, camera.decay_acceleration",
        "false, false, 0.1, camera.decay_acceleration",
        // The highest marks leave the view as the robot comes nearer, so a frustum does not help.
        "true, false, 0.2, voxel_decay"
    })
    void decaying(boolean seesFloor, boolean clearing, double speed, String fix) {
        stage.robot = time -> new PlanarPose(speed * time, 0, 0);
        stage.camera("camera", 0.4).seesFloor = seesFloor;
        Replay replay = visited(Layers.of(STVL, "camera")
                .with("layer.camera.clearing", clearing)
                .with("layer.camera.vertical_fov_angle", 0.9));
        assertOneGhost(replay, GhostCause.DECAYING, "layer.voxel_decay", 3);
        assertThat(replay.fixes()).as("%s", replay.summary().fullText()).hasSize(1);
        assertThat(replay.fixes().get(0).changes()).containsKey("layer." + fix);
    }

    @Test
    void neverDecays() {
        stage.camera("camera", 0.4);
        assertOneGhost(
                visited(Layers.of(STVL, "camera").with("layer.decay_model", 2)),
                GhostCause.NEVER_DECAYS,
                "layer.decay_model",
                4);
    }

    @Test
    void noReturnBehind() {
        stage.camera("camera", 0.4).seesFloor = false;
        assertOneGhost(visited(Layers.of(OBSTACLE, "camera")), GhostCause.NO_RETURN_BEHIND, "", 4);
    }

    @Test
    void sensorAboveTheVoxelGrid() {
        stage.room(3.3, 2.1).camera("camera", 1.0).pitch = time -> 0.3;
        Replay replay = visited(Layers.of(VOXEL, "camera").with("layer.z_resolution", 0.05));
        assertOneGhost(replay, GhostCause.SENSOR_OUTSIDE_GRID, "layer.z_resolution", 4);
    }

    @Test
    void aWalkerInASoundCostmapLeavesNoGhost() {
        stage.room(2.3, 2.1).moving(time -> List.of(Box.at(1.2, -1.5 + 0.5 * time, 0.3, 0.3, 1.7)));
        stage.robot = time -> new PlanarPose(-0.2 * time, 0, 0.3 * time);
        stage.laser("scan", 0.2).noise = 0.02;
        assertThat(replay(Layers.of(OBSTACLE, "scan")).ghosts()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void noisyWallsAndAThinLegAreNoGhostsEvenIfNothingClears(boolean stvl) {
        stage.room(6, 0.5).add(Box.at(2.4, 0.2, 0.02, 0.02, 0.7));
        stage.robot = time -> new PlanarPose(0.3 * time, 0, 0.01 * time);
        stage.laser("scan", 0.2).noise = 0.03;
        Replay replay = replay(Layers.of(stvl ? STVL : OBSTACLE, "scan").with("layer.scan.clearing", false));
        assertThat(replay.ghosts()).as("%s", replay).isEmpty();
        assertThat(replay.falseMarks()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0.3, 0.12", "0.1, 0.6"})
    void aLowBoxThatLeavesTheCamerasViewIsUnseenThoughBeamsPassAboveIt(double cameraHeight, double blindZone) {
        stage.room(3.3, 2.1).add(Box.at(1.3, 0, 0.2, 0.3, 0.15)).laser("scan", 0.2);
        stage.robot = time -> new PlanarPose(Math.min(0.95, 0.25 * time), 0, 0);
        stage.camera("camera", cameraHeight).nearest = blindZone;
        Replay replay = replay(Layers.of(STVL, "scan", "camera").with("layer.voxel_decay", 20.0));
        assertThat(replay.ghosts()).as("%s", replay).isEmpty();
        assertThat(replay.explain(new Point(1.21, 0.01), 6).state()).isEqualTo(CellHistory.State.UNSEEN);
    }

    @Test
    void aMarkThatGoesWithinTwoUpdatesIsNoGhost() {
        stage.add(VISITOR, 0.4, 2).laser("scan", 0.2);
        CostmapSettings settings = Layers.of(OBSTACLE, "scan").with("layer.scan.observation_persistence", 0.4);
        Replay replay = replay(settings);
        assertThat(replay.ghosts()).isEmpty();
        assertThat(replay.with("layer.scan.observation_persistence", 0.6)
                        .after()
                        .ghosts())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({"0, -0.1", "0.04, 0.06"})
    void aMarkedFloorIsAFalseMark(double pitchError, double lowest) {
        stage.robot = time -> new PlanarPose(0.1 * time, 0, 0);
        stage.camera("camera", 0.4).pitchError = pitchError;
        Replay replay = replay(Layers.of(STVL, "camera").with("layer.camera.min_obstacle_height", lowest));
        assertThat(replay.ghosts()).as("%s", replay).isEmpty();
        assertThat(replay.falseMarks()).extracting(FalseMark::kind).containsExactly(FalseMark.Kind.FLOOR);
        assertThat(replay.fixes().get(0).after().lethalCells()).containsOnly(0);
    }

    @ParameterizedTest
    @CsvSource({"0.3, -0.32, true", "0, -0.17, false"})
    void theRobotsOwnBodyIsAFalseMark(double speed, double behind, boolean freesFootprint) {
        stage.robot = time -> new PlanarPose(speed * time, 0, 0);
        stage.room(5, 0.45).moving(time -> List.of(Box.at(speed * time + behind, 0, 0.04, 0.1, 0.5)));
        stage.laser("scan", 0.2);
        Replay replay = replay(Layers.of(OBSTACLE, "scan").with("layer.footprint_clearing_enabled", freesFootprint));
        assertThat(replay.ghosts()).isEmpty();
        assertThat(replay.falseMarks()).extracting(FalseMark::kind).containsExactly(FalseMark.Kind.BODY);
        assertThat(replay.fixes().get(0).changes()).containsOnlyKeys("layer.scan.obstacle_min_range");
    }

    @Test
    void aStandingBoxThatAShorterDecayDropsBesideTheRobotIsARealLoss() {
        stage.add(Box.at(1.5, 0, 0.2, 0.3, 0.15));
        stage.robot = time -> new PlanarPose(Math.min(1.1, 0.3 * time), 0, 0);
        stage.camera("camera", 0.1).nearest = 0.6;
        MarksLost lost = replay(Layers.of(STVL, "camera").with("layer.voxel_decay", 20.0))
                .with("layer.voxel_decay", 1.0)
                .lost()
                .orElseThrow();
        assertThat(lost.realCells()).isGreaterThanOrEqualTo(6);
        assertThat(lost.nearest().orElseThrow()).isCloseTo(0.3, within(0.05));
    }

    @ParameterizedTest
    @CsvSource({"max_z, 1.0", "vertical_fov_angle, 0.2", "model_type, 1"})
    void aFrustumThatMissesTheGhostIsFittedToTheRecordedCamera(String key, double value) {
        stage.camera("camera", 0.4);
        Replay replay = visited(Layers.of(STVL, "camera")
                .with("layer.camera.clearing", true)
                .with("layer.camera.decay_acceleration", 10.0)
                .with("layer.camera." + key, value));
        ReplayComparison fix = replay.fixes().get(0);
        assertThat(fix.changes()).containsKey("layer.camera." + key).doesNotContainKey("layer.voxel_decay");
        assertThat(fix.after().ghostTime()).isLessThan(0.3 * replay.ghostTime());
    }

    @Test
    void onHumbleASecondSourceClearsWithTheFloor() {
        stage.add(Box.at(1.2, 0, 0.2, 0.3, 0.15), 0.4, 2).camera("camera", 0.4).pitch = time -> 0.2;
        Replay replay = replay(Layers.of(VOXEL, "camera")
                .withRelease(Nav2Release.HUMBLE)
                .with("layer.camera.min_obstacle_height", 0.06));
        assertThat(replay.ghosts()).extracting(Ghost::cause).containsExactly(GhostCause.OUTSIDE_HEIGHT_BAND);
        assertThat(replay.fixes().get(0).after().ghostTime()).isZero();
        assertThat(replay.toString()).contains("layer.observation_sources: camera camera_clear");
    }

    @Test
    void theFloorIsNotBlamedForMarksThatNoBeamToTheFloorCanCross() {
        stage.camera("camera", 0.4);
        Replay replay = visited(Layers.of(VOXEL, "camera").with("layer.camera.min_obstacle_height", 0.06));
        assertOneGhost(replay, GhostCause.RAYS_AT_OTHER_HEIGHT, "layer.z_resolution", 4);
    }

    @Test
    void marksThatNeverBecomeLethalAreNoCleanBill() {
        stage.room(2.3, 2.1).laser("scan", 0.2);
        assertThat(replay(Layers.of(VOXEL, "scan").with("layer.mark_threshold", 2))
                        .finding())
                .contains("sees no obstacle", "layer.mark_threshold is 2");
    }

    @Test
    void aFixThatDropsAnObstacleBesideTheRobotIsOnlyOfferedAsATradeOff() {
        stage.add(Box.at(1.2, 0.5, 0.2, 0.3, 0.15)).laser("scan", 0.3);
        stage.moving(time -> time < 3
                ? List.of(Box.at(-1.5, -1.5 + time, 0.5, 0.5, 1.7), Box.at(-2.2, 1.5 - time, 0.5, 0.5, 1.7))
                : List.of());
        stage.robot = time -> new PlanarPose(0, 0, time < 2 ? 0 : -1.5);
        stage.camera("camera", 0.2);
        Replay replay = Replay.of(
                Layers.of(STVL, "scan", "camera").with("layer.voxel_decay", 30.0),
                stage.record(folder, "scene", 12),
                ReplayOptions.defaults());
        assertThat(replay.rejectedFixes())
                .anyMatch(fix -> fix.changes().containsKey("layer.scan.clearing")
                        && fix.lost().orElseThrow().lastingCells() >= 3);
        assertThat(replay.fixes()).allMatch(fix -> fix.lost().orElseThrow().lastingCells() < 3);
    }

    @Test
    void aFixThatAnotherReleaseWouldBreakSaysSo() {
        stage.add(Box.at(1.2, 0, 0.2, 0.3, 0.15), 0.4, 2).camera("camera", 0.4).pitch = time -> 0.2;
        assertThat(replay(Layers.of(VOXEL, "camera")
                                .with("layer.min_obstacle_height", 0.0)
                                .with("layer.camera.min_obstacle_height", 0.06))
                        .toString())
                .contains("Before you apply it: On Humble");
    }

    @Test
    void marksThatDecayQuicklyGetNoFix() {
        stage.camera("camera", 0.4);
        Replay replay = visited(Layers.of(STVL, "camera").with("layer.voxel_decay", 1.0));
        assertThat(replay.ghosts()).hasSize(1);
        assertThat(replay.fixes()).isEmpty();
        assertThat(replay.toString()).contains("no change is needed");
    }

    @Test
    void aCloudInTheBaseFrameShowsAVisitorGoneButNotABoxThatSinksOutOfView() {
        stage.add(Box.at(1.5, -0.4, 0.2, 0.2, 0.15)).add(Box.at(2.6, 0.3, 0.3, 0.4, 1.2), 0.4, 2);
        stage.robot = time -> new PlanarPose(0.2 * time, 0, 0);
        stage.camera("camera", 0.6).inBaseFrame = true;
        Replay replay = replay(Layers.of(STVL, "camera").with("layer.voxel_decay", 20.0));
        assertThat(replay.ghosts())
                .singleElement()
                .matches(ghost -> ghost.position().x() > 2.3);
        assertThat(replay.warnings()).anyMatch(warning -> warning.contains("Set layer.camera.sensor_frame"));
    }
}
