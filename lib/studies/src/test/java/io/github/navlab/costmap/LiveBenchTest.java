package io.github.navlab.costmap;

import static io.github.navlab.costmap.DecayOutcome.CLEARS;
import static io.github.navlab.costmap.DecayOutcome.NEVER_CLEARS;
import static io.github.navlab.costmap.DecayOutcome.NEVER_MARKS;
import static io.github.navlab.costmap.Robots.LIDAR;
import static io.github.navlab.costmap.Robots.STVL;
import static io.github.navlab.costmap.Robots.VOXEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.github.navlab.core.DecayLaw;
import io.github.navlab.core.Frustum;
import io.github.navlab.geometry.PlanarPose;
import io.github.navlab.geometry.Point;
import io.github.navlab.geometry.Vector3;
import io.github.navlab.nav2.Nav2Release;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LiveBenchTest {
    private static final CostmapSettings FRUSTUM =
            STVL.withFrustum("cam", "depth", new Frustum.Field(0.2, 5, 1, 0.7), 5);
    private static final Map<String, CostmapSettings> SOUND = Map.of(
            "lidar", LIDAR.with("lidar.scan.inf_is_valid", true), "stvl", STVL, "frustum", FRUSTUM, "voxel", VOXEL);

    @Test
    void aLidarClearsInOpenSpaceOnlyWithInfiniteRanges() {
        LiveBench plain = LiveBench.of(LIDAR);
        assertThat(plain.openSpace().outcome()).isEqualTo(NEVER_CLEARS);
        assertThat(plain.wallBehind().clearedAfterSeconds()).hasValue(0.2);
        assertThat(plain.advisedValues()).isEqualTo(Map.of("lidar.scan.inf_is_valid", true));
        LiveBench fixed = LiveBench.of(plain.advisedSettings());
        assertThat(fixed.openSpace().clearedAfterSeconds()).hasValue(0.2);
        assertThat(fixed.toString()).doesNotContain("inf_is_valid");
    }

    /** The times are those of STVL's own code for a decay of 5 s at 5 Hz. */
    @Test
    void aFrustumClearsSoonerOnlyInsideItself() {
        assertThat(LiveBench.of(STVL).openSpace().clearedAfterSeconds()).hasValue(5.2);
        LiveBench bench = LiveBench.of(FRUSTUM.with("cam.depth.decay_acceleration", 1));
        assertThat(bench.openSpace().clearedAfterSeconds()).hasValue(1.4);
        assertThat(bench.worseCases().values()).containsExactly(new Clearing(CLEARS, OptionalDouble.of(5.2)));
        assertThat(bench.advice()).isEmpty();
    }

    /** Each row is a fault, and the keys that fix it. Once they are set, nothing is left to advise. */
    @ParameterizedTest
    @CsvSource({
        "lidar, lidar.scan.clearing=false lidar.scan.inf_is_valid=false, lidar.scan.clearing lidar.scan.inf_is_valid",
        "lidar, lidar.scan.max_obstacle_height=0, lidar.scan.max_obstacle_height",
        "lidar, lidar.enabled=false, lidar.enabled",
        "lidar, lidar.scan.obstacle_min_range=3, lidar.scan.obstacle_min_range",
        "lidar, robot_radius=1.5, width height",
        "stvl, cam.depth.min_obstacle_height=7, cam.depth.min_obstacle_height",
        "lidar, width=20 lidar.scan.obstacle_max_range=8 lidar.scan.raytrace_max_range=6, lidar.scan.raytrace_max_range",
        "lidar, lidar.scan.raytrace_min_range=0.8, lidar.scan.raytrace_min_range",
        "stvl, cam.decay_model=-1 cam.voxel_decay=-1, cam.voxel_decay cam.decay_model",
        "stvl, cam.depth.filter=none, cam.depth.filter",
        "stvl, cam.depth.min_obstacle_height=0, cam.depth.min_obstacle_height",
        "frustum, cam.depth.sensor_frame=camera_link, cam.depth.sensor_frame",
        "frustum, cam.depth.decay_acceleration=0, cam.depth.decay_acceleration",
        "frustum, cam.depth.topic=/livox/points, cam.depth.model_type",
        "frustum, cam.depth.horizontal_fov_angle=6.29, cam.depth.horizontal_fov_angle",
        "frustum, cam.depth.sensor_frame=lidar_link, cam.depth.model_type",
        "frustum, cam.decay_model=1, cam.decay_model"
    })
    void adviceIsTheLeastThatHelps(String robot, String faults, String keys) {
        CostmapSettings sound = Objects.requireNonNull(SOUND.get(robot));
        LiveBench bench = LiveBench.of(Robots.with(sound, faults));
        assertThat(bench.advisedValues()).containsOnlyKeys(keys.split(" "));
        LiveBench fixed = LiveBench.of(bench.advisedSettings());
        assertThat(fixed.advice()).isEmpty();
        assertThat(fixed.openSpace().outcome()).isEqualTo(CLEARS);
        assertThat(fixed.finding()).isNotEqualTo(bench.finding());
    }

    @ParameterizedTest
    @CsvSource({
        "lidar, lidar.scan.min_obstacle_height=0.9 lidar.scan.obstacle_min_range=0.9",
        "lidar, resolution=0.3 robot_radius=0.7 update_frequency=1 lidar.scan.observation_persistence=2",
        "lidar, rolling_window=false lidar.scan.obstacle_min_range=5 lidar.scan.obstacle_max_range=9 lidar.scan.raytrace_max_range=10",
        "stvl, cam.mark_threshold=3 cam.depth.filter=voxel cam.depth.voxel_min_points=4",
        "stvl, cam.depth.filter=voxel cam.depth.voxel_min_points=30",
        "frustum, cam.depth.model_type=1 cam.depth.min_z=0.8 cam.depth.min_obstacle_height=0.4 cam.depth.max_obstacle_height=1"
    })
    void soundSettingsGetNoAdvice(String robot, String changes) {
        LiveBench bench = LiveBench.of(Robots.with(Objects.requireNonNull(SOUND.get(robot)), changes));
        assertThat(bench.openSpace().outcome()).isEqualTo(CLEARS);
        assertThat(bench.advice()).isEmpty();
    }

    @Test
    void eachOfTwoLidarsMustClearItsOwnSide() {
        CostmapSettings two = Robots.with(
                LIDAR.with("lidar.observation_sources", "scan rear"),
                "lidar.rear.topic=/rear lidar.rear.clearing=true lidar.rear.max_obstacle_height=2");
        assertThat(LiveBench.of(two).advisedValues())
                .containsOnlyKeys("lidar.scan.inf_is_valid", "lidar.rear.inf_is_valid");
        assertThat(LiveBench.of(two.with("lidar.scan.inf_is_valid", true)).finding())
                .endsWith("It never clears an obstacle that only 'rear' sees.");
    }

    @Test
    void adviceForACameraAboveTheVoxelGridHoldsForThatCamera() {
        Map<String, RangeSensor> high =
                Map.of("depth", DepthCamera.defaults().withMount(0, 0, 0.4).withRange(0.1, 5));
        LiveBench bench = LiveBench.of(VOXEL.with("cam.z_resolution", 0.02), "cam", high);
        assertThat(bench.wallBehind().outcome()).isEqualTo(NEVER_CLEARS);
        assertThat(bench.advisedValues()).containsKey("cam.z_resolution");
        assertThat(LiveBench.of(bench.advisedSettings(), "cam", high)
                        .wallBehind()
                        .outcome())
                .isEqualTo(CLEARS);
    }

    @Test
    void floorPointsClearALowObstacleButNotAPerson() {
        LiveBench cut = LiveBench.of(VOXEL);
        assertThat(cut.openSpace().outcome()).isEqualTo(NEVER_CLEARS);
        assertThat(cut.advisedValues()).containsEntry("cam.observation_sources", "depth depth_clear");
        LiveBench kept = LiveBench.of(cut.advisedSettings());
        assertThat(kept.openSpace().outcome()).isEqualTo(CLEARS);
        assertThat(kept.worseCases()).containsOnlyKeys("a person in open space");
    }

    /** The patterns are those of public robots: a segmented cloud, lidar odometry, and a threshold against the floor. */
    @ParameterizedTest
    @CsvSource({
        "stvl, cam.depth.min_obstacle_height=0 cam.depth.topic=/segmentation/obstacle",
        "stvl, cam.depth.min_obstacle_height=-0.3",
        "voxel, cam.min_obstacle_height=0 cam.depth.min_obstacle_height=0 cam.mark_threshold=1 cam.z_resolution=0.05"
                + " cam.depth.max_obstacle_height=2 cam.depth.raytrace_min_range=0.5"
    })
    void aFloorThatIsNotMarkedIsNotBlamed(String robot, String changes) {
        LiveBench bench = LiveBench.of(Robots.with(Objects.requireNonNull(SOUND.get(robot)), changes));
        assertThat(bench.finding()).doesNotContain("floor");
        assertThat(bench.advisedValues()).doesNotContainKey("cam.depth.min_obstacle_height");
    }

    @Test
    void anAdvisedFrustumSparesTheCamerasBlindZone() {
        CostmapSettings advised =
                LiveBench.of(STVL.with("cam.depth.clearing", true)).advisedSettings();
        assertThat(advised.number("cam.depth.decay_acceleration")).isPositive();
        assertThat(DecayTradeOff.of(advised, DecayAssumptions.defaults()).at(5).keepsObstacle())
                .isTrue();
    }

    @Test
    void skippingTheFloorsBeamsLosesNoPointOfAnObject() {
        SpinningLidar lidar = SpinningLidar.defaults();
        Scene scene = Scene.of(SceneObject.box(new Point(2, -1), 1.5, 0.2, 0.6), SceneObject.person(new Point(-1, 1)));
        PlanarPose robot = new PlanarPose(0.2, 0.1, 2);
        List<Vector3> all = lidar.sense(scene, 0, robot).points();
        assertThat(lidar.senseObjects(scene, 0, robot).points())
                .hasSizeLessThan(all.size())
                .containsAll(all.stream().filter(point -> point.z() > 0).toList());
    }

    @Test
    void anOffsetTiltsTheLidarsFrustumAwayFromALevelObstacle() {
        CostmapSettings lidar = FRUSTUM.with("cam.depth.model_type", 1);
        assertThat(LiveBench.of(lidar).openSpace().clearedAfterSeconds().orElseThrow())
                .isLessThan(2);
        assertThat(LiveBench.of(lidar.with("cam.depth.vertical_fov_offset", 0.6))
                        .openSpace()
                        .clearedAfterSeconds())
                .hasValue(5.2);
    }

    @Test
    void theRobotsOwnLidarChangesTheAdvice() {
        PlanarLidar lidar = PlanarLidar.defaults();
        assertThat(LiveBench.of(LIDAR, "lidar", Map.of("scan", lidar.withoutInfiniteRanges()))
                        .advice())
                .isEmpty();
        assertThat(LiveBench.of(LIDAR, "lidar", Map.of("scan", lidar.withRange(0.1, 1.4)))
                        .advisedValues())
                .containsOnlyKeys("lidar.scan.inf_is_valid", "lidar.scan.obstacle_max_range");
        LiveBench high = LiveBench.of(LIDAR, "lidar", Map.of("scan", lidar.withMount(0, 0, 2.2)));
        assertThat(high.openSpace().outcome()).isEqualTo(NEVER_MARKS);
        assertThat(high.advisedValues()).containsKeys("lidar.max_obstacle_height", "lidar.scan.max_obstacle_height");
        assertThatThrownBy(() -> LiveBench.of(LIDAR, "lidar", Map.of("scn", lidar)))
                .hasMessageContaining("Did you mean 'scan'");
    }

    @Test
    void saysWhereAReleaseWouldDiffer() {
        CostmapSettings method2 = LIDAR.with("lidar.combination_method", 2);
        assertThat(LiveBench.of(method2).warnings()).singleElement().asString().startsWith("On Humble");
        assertThat(LiveBench.of(method2.withRelease(Nav2Release.JAZZY)).warnings())
                .isEmpty();
        assertThat(LiveBench.of(method2.withRelease(Nav2Release.HUMBLE))
                        .wallBehind()
                        .outcome())
                .isEqualTo(NEVER_MARKS);
        assertThat(LiveBench.of(LIDAR).warnings()).isEmpty();
        assertThat(LiveBench.of(Robots.with(VOXEL, "cam.min_obstacle_height=0 cam.depth.min_obstacle_height=0"))
                        .warnings())
                .isEmpty();
    }

    @Test
    void typedSettersWriteStvlsKeysAndOddValuesAreNamed() {
        CostmapSettings typed = STVL.withDecayLaw("cam", new DecayLaw(DecayLaw.Model.EXPONENTIAL, 3))
                .withCloudFilter("cam", "depth", CloudFilter.VOXEL);
        assertThat(typed)
                .isEqualTo(Robots.with(STVL, "cam.decay_model=1 cam.voxel_decay=3 cam.depth.filter=voxel"))
                .isNotEqualTo(STVL);
        assertThat(typed.warnings()).isEmpty();
        assertThat(Robots.with(STVL, "cam.decay_model=7 cam.depth.filter=banana")
                        .toString())
                .contains("Warning: cam.decay_model is 7", "Warning: cam.depth.filter is 'banana'");
        assertThatThrownBy(() -> STVL.withVoxelDecay("cam", Double.NaN)).hasMessageContaining("The decay");
        assertThatThrownBy(() -> VOXEL.withVoxelDecay("cam", 5)).hasMessageContaining("only STVL");
    }

    /** A ring that points a down from a height h meets the floor at h / tan a. */
    @Test
    void aSpinningLidarDrawsRingsOnTheFloorWithinItsArc() {
        List<Vector3> floor = SpinningLidar.defaults()
                .withRings(3, -0.2, 0.2)
                .withArc(1, 2)
                .sense(Scene.of(), 0, PlanarPose.ORIGIN)
                .points();
        assertThat(floor).hasSize(360).allSatisfy(point -> {
            assertThat(point.z()).isZero();
            assertThat(point.xy().length()).isCloseTo(0.4 / Math.tan(0.2), within(1e-6));
            assertThat(Math.atan2(point.y(), point.x())).isBetween(1.0, 2.0);
        });
    }
}
