package io.github.navlab.costmap;

import static io.github.navlab.costmap.Robots.LIDAR;
import static io.github.navlab.costmap.Robots.STVL;
import static io.github.navlab.costmap.Robots.VOXEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.maps.OccupancyMap;
import io.github.navlab.trajectory.Trajectory;
import java.util.List;
import org.junit.jupiter.api.Test;

class ScenarioTest {
    private static final DepthCamera CAMERA = DepthCamera.defaults();
    private static final SceneObject BOX = SceneObject.box(new Point(0.61, 0), 0.1, 0.1, 0.18);
    private static final Scenario VISIT =
            Scenario.of(Scene.of(BOX.during(0, 2))).withDuration(9);

    @Test
    void aCameraSeesOnlyTheNearestSurfaceWithinItsViewAndRange() {
        List<Vector3> face = see(CAMERA, BOX);
        assertThat(face).isNotEmpty().allMatch(p -> Math.abs(p.x() - 0.56) < 1e-6 && p.z() >= 0.02 && p.z() <= 0.18);
        assertThat(see(CAMERA, BOX, SceneObject.box(new Point(0.9, 0), 0.05, 0.05, 0.1)))
                .isEqualTo(face);
        assertThat(see(CAMERA, SceneObject.box(new Point(0.5, 0.45), 0.1, 0.1, 0.1)))
                .isEmpty();
        assertThat(see(CAMERA, SceneObject.box(new Point(1.4, 0), 0.1, 0.1, 0.1)))
                .isEmpty();
        assertThat(see(CAMERA, BOX, SceneObject.box(new Point(0.2, 0), 0.02, 1, 1)))
                .isEmpty();
        assertThat(see(CAMERA, SceneObject.person(new Point(0.8, 0.1))))
                .isNotEmpty()
                .allMatch(p -> Math.abs(p.xy().distanceTo(new Point(0.8, 0.1)) - 0.2) < 1e-6 && p.x() < 0.85);
    }

    @Test
    void noiseIsSeeded() {
        List<Vector3> noisy = see(CAMERA.withNoise(0.01, 7), BOX);
        assertThat(see(CAMERA.withNoise(0.01, 7), BOX)).isEqualTo(noisy);
        assertThat(see(CAMERA.withNoise(0.01, 8), BOX)).isNotEqualTo(noisy);
        double variance = noisy.stream()
                .mapToDouble(p -> Math.pow(p.x() - 0.56, 2))
                .average()
                .orElseThrow();
        assertThat(Math.sqrt(variance)).isCloseTo(0.01, within(0.002));
    }

    @Test
    void onlyAnUnknownPitchMarksTheFloor() {
        Scenario floor = Scenario.of(Scene.of()).withDuration(1);
        assertThat(see(CAMERA.withPitch(0.1).withFloorPoints())).isNotEmpty().allMatch(p -> p.z() == 0);
        assertThat(floor.withSensor(CAMERA.withPitch(0.05)).run(STVL).toString())
                .startsWith("Nothing is marked");
        assertThat(floor.withSensor(CAMERA.withPitchError(0.05)).run(STVL).at(1).ghostCells())
                .isNotEmpty();
        assertThat(floor.withSensor(CAMERA.withFloorPoints())
                        .run(STVL.with("cam.depth.filter", "none"))
                        .at(1)
                        .ghostCells())
                .isNotEmpty();
    }

    @Test
    void floorPointsClearOnlyTheLowVoxels() {
        CostmapSettings admitting = VOXEL.with("cam.depth.min_obstacle_height", -0.05);
        ScenarioRun without = VISIT.withSensor(CAMERA).run(admitting);
        ScenarioRun with = VISIT.withSensor(CAMERA.withFloorPoints()).run(admitting);
        assertThat(without.at(9).voxels()).isEqualTo(without.at(2).voxels());
        assertThat(with.at(9).voxels())
                .hasSizeLessThan(with.at(2).voxels().size())
                .allMatch(voxel -> voxel.z() > 0.05)
                .containsAll(with.at(2).voxels().stream()
                        .filter(voxel -> voxel.z() > 0.1)
                        .toList());
        assertThat(with.at(9).ghostCells())
                .isEqualTo(without.at(9).ghostCells())
                .isNotEmpty();
    }

    @Test
    void aStaleBufferMattersOnlyWhenTheSensorFallsSilent() {
        CostmapSettings stale = STVL.with("cam.depth.clear_after_reading", false);
        assertThat(VISIT.withSensor(CAMERA).run(stale).ghostsGoneAt()).hasValue(7.2);
        assertThat(VISIT.withSensor(CAMERA, 2).run(STVL).ghostsGoneAt()).hasValue(7.2);
        ScenarioRun silent = VISIT.withSensor(CAMERA, 2).run(stale);
        assertThat(silent.ghostsGoneAt()).isEmpty();
        assertThat(silent.toString()).contains("still has 2 ghost cells");
        assertThat(silent.at(0).clouds()).map(SensorCloud::time).containsExactly(0.0);
        assertThat(silent.at(2).clouds()).map(SensorCloud::time).containsExactly(2.0);
        assertThat(silent.at(3).clouds()).isEmpty();
        assertThat(silent.snapshots(2.3, 0.6))
                .extracting(ScenarioSnapshot::time)
                .containsExactly(2.2, 0.6);
        assertThatThrownBy(() -> silent.at(10)).hasMessageContaining("from 0 to 9 s");
    }

    @Test
    void anOverstatedViewClearsARealObstacle() {
        Scenario turning = Scenario.of(Scene.of(BOX))
                .withRobot(time -> new PlanarPose(0, 0, time < 1 ? 0 : 0.7))
                .withSensor(CAMERA)
                .withDuration(3);
        CostmapSettings clearing = STVL.with("cam.depth.clearing", true).with("cam.depth.decay_acceleration", 15);
        assertThat(turning.run(clearing).lethalCells()).endsWith(2);
        assertThat(turning.run(clearing.with("cam.depth.horizontal_fov_angle", 1.8))
                        .lethalCells())
                .endsWith(0);
    }

    @Test
    void overwritingLetsTheCameraEraseALidarMark() {
        Scenario beside = Scenario.of(Scene.of(SceneObject.person(new Point(0, 0.8))))
                .withSensor(PlanarLidar.defaults())
                .withSensor(CAMERA)
                .withDuration(1);
        CostmapSettings both = Robots.withStvl(LIDAR);
        assertThat(beside.run(both).at(1).costs().lethalCells()).isNotEmpty();
        assertThat(beside.run(both.with("cam.combination_method", 0)).lethalCells())
                .containsOnly(0);
    }

    @Test
    void aLidarMissesLowBoxesAndClearsOnlyWithReturns() {
        assertThat(VISIT.withSensor(PlanarLidar.defaults()).run(LIDAR).lethalCells())
                .containsOnly(0);
        Scenario person = Scenario.of(
                        Scene.of(SceneObject.person(new Point(1, 0)).during(0, 1)))
                .withSensor(PlanarLidar.defaults())
                .withDuration(2);
        assertThat(person.run(LIDAR).at(2).ghostCells()).isNotEmpty();
        int[] lethal = person.run(LIDAR.with("lidar.scan.inf_is_valid", true)).lethalCells();
        assertThat(lethal[5]).isPositive();
        assertThat(lethal[6]).isZero();
    }

    @Test
    void aScanOfAMapLandsOnItsWallsUnlessMisplaced() {
        OccupancyMap room =
                OccupancyMap.of(80, 60, 0.05, new Point(-1, -2), (i, j) -> i % 79 == 0 || j % 59 == 0 ? 100 : 0);
        PlanarPose robot = new PlanarPose(0.31, -0.42, 0.7);
        SensorCloud scan = PlanarLidar.defaults().sense(Scene.of().withWalls(room), 0, robot);
        assertThat(scan.points()).hasSize(360).allMatch(p -> room.occupancyAt(p.xy()) == 100);
        SensorCloud shifted = scan.misplaced(robot, new PlanarPose(0.41, -0.42, 0.7));
        assertThat(shifted.points().get(9).distanceTo(scan.points().get(9).plus(new Vector3(0.1, 0, 0))))
                .isLessThan(1e-6);
        assertThat(shifted.sensor().position().x()).isCloseTo(0.41, within(1e-12));
    }

    @Test
    void motionsStayAtTheirEnds() {
        PlanarMotion path = PlanarMotion.along(0.5, new Point(0, 0), new Point(1, 0), new Point(1, 0), new Point(1, 2));
        assertThat(path.poseAt(-1)).isEqualTo(PlanarPose.ORIGIN);
        assertThat(path.delayed(1).poseAt(2)).isEqualTo(new PlanarPose(0.5, 0, 0));
        assertThat(path.poseAt(99).position().distanceTo(new Point(1, 2))).isLessThan(1e-12);
        assertThat(path.poseAt(3).yaw()).isEqualTo(Math.PI / 2);
        assertThat(path.poseAt(3).y()).isEqualTo(0.5);
        assertThatThrownBy(() -> PlanarMotion.along(1, new Point(1, 0), new Point(1, 0)))
                .hasMessageContaining("two different points");
        PlanarMotion replay = PlanarMotion.of(Trajectory.ofPlanar(
                "run", new double[] {100, 102}, List.of(PlanarPose.ORIGIN, new PlanarPose(4, 0, 0))));
        assertThat(replay.poseAt(1).x()).isEqualTo(2);
        assertThat(replay.poseAt(5).x()).isEqualTo(4);
    }

    @Test
    void aValidInfinityEndsJustWithinTheLidarsRange() {
        ScenarioRun run = Scenario.of(Scene.of())
                .withSensor(PlanarLidar.defaults().withBeams(1, 1).withRange(0.1, 1))
                .withDuration(0)
                .run(Robots.with(LIDAR, "lidar.scan.inf_is_valid=true lidar.scan.obstacle_max_range=1"));
        assertThat(run.ghostCells()).containsExactly(1);
    }

    @Test
    void anObjectMayBeThereForOneInstant() {
        assertThat(List.of(0.9, 1.0, 1.1))
                .filteredOn(BOX.during(1, 1)::isPresent)
                .containsExactly(1.0);
    }

    @Test
    void aGhostOfTheFirstUpdateAloneGoesAtTheSecond() {
        Scenario leaving = Scenario.of(Scene.of())
                .withSensor(CAMERA.withPitchError(0.05), 0)
                .withRobot(time -> new PlanarPose(50 * time, 0, 0));
        assertThat(leaving.withDuration(1).run(VOXEL).ghostsGoneAt()).hasValue(0.2);
    }

    /** Half the diagonals of a cell and a voxel make 0.53 m: one cell along an axis, but not along a diagonal. */
    @Test
    void aLethalCellBesideAnObjectOrAWallIsNoGhost() {
        CostmapSettings settings = Robots.withStvl(CostmapSettings.defaults())
                .with("cam.voxel_size", 0.25)
                .withLayer("map", LayerKind.STATIC);
        Costmap full = Costmap.of(settings, OccupancyMap.of(7, 7, 0.5, new Point(0, 0), (i, j) -> 100));
        full.update(0, PlanarPose.ORIGIN);
        Scene pole = Scene.of(SceneObject.box(new Point(1.75, 1.75), 0.02, 0.02, 1));
        assertThat(ScenarioSnapshot.ghosts(full.costs(), settings, pole, 0)).hasSize(49 - 5);
        // Walls are sought in a square, which takes in the diagonals.
        Scene post = Scene.of().withWalls(OccupancyMap.of(1, 1, 0.1, new Point(1.7, 1.7), (i, j) -> 100));
        assertThat(ScenarioSnapshot.ghosts(full.costs(), settings, post, 0))
                .hasSize(49 - 9)
                .noneMatch(cell -> cell.distanceTo(new Point(1.75, 1.75)) < 0.8);
    }

    @Test
    void voxelsAreDrawnAtTheirLayersSize() {
        assertThat(List.of(STVL, VOXEL, LIDAR))
                .map(settings -> VISIT.withDuration(0).run(settings).at(0).voxelSize())
                .containsExactly(new Point(0.025, 0.025), new Point(0.05, 0.025), new Point(0, 0));
    }

    private static List<Vector3> see(DepthCamera camera, SceneObject... objects) {
        return camera.sense(Scene.of(objects), 0, PlanarPose.ORIGIN).points();
    }
}
