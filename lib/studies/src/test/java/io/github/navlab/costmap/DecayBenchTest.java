package io.github.navlab.costmap;

import static io.github.navlab.costmap.DecayOutcome.CLEARS;
import static io.github.navlab.costmap.DecayOutcome.NEVER_CLEARS;
import static io.github.navlab.costmap.DecayOutcome.NEVER_MARKS;
import static io.github.navlab.costmap.Robots.STVL;
import static io.github.navlab.costmap.Robots.VOXEL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.navlab.geometry.Vector3;
import io.github.navlab.io.InputException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecayBenchTest {
    @Test
    void theThreeBenches() {
        DecayBench rays = DecayBench.of(VOXEL);
        DecayBench decaying = DecayBench.of(STVL);
        DecayBench stale = DecayBench.of(STVL.withDefault("cam.depth.clear_after_reading"));
        assertThat(decaying.clearedAfterSeconds()).hasValue(5.2);
        assertThat(decaying.cellsWhilePresent()).isEqualTo(4);
        assertThat(decaying.causes()).isEmpty();
        for (DecayBench lasting : new DecayBench[] {rays, stale}) {
            assertThat(lasting.outcome()).isEqualTo(NEVER_CLEARS);
            assertThat(lasting.cellsWhilePresent()).isEqualTo(4);
            assertThat(lasting.watchedSeconds()).isEqualTo(20);
            assertThat(lasting.lethalCells()).hasSize(131).endsWith(4);
            assertThat(lasting.clearedAfterSeconds()).isEmpty();
        }
        assertThat(rays.withEmptyClouds().outcome()).isEqualTo(NEVER_CLEARS);
        assertThat(stale.withEmptyClouds().clearedAfterSeconds()).hasValue(5.2);
        assertThat(stale.toString()).contains("still 4 after 20 s", "cleared after 5.2 s", "is false (the default)");
    }

    @ParameterizedTest
    @CsvSource({"0.2,5,0.4", "0.3,5,0.4", "0.6,5,0.8", "15.1,5,15.2", "5,1,6", "5,10,5.1", "300,5,300.2", "12,0.1,20"})
    void clearsAtTheFirstUpdatePastTheDecay(double decay, double frequency, double cleared) {
        DecayBench bench = DecayBench.of(STVL.with("cam.voxel_decay", decay).with("update_frequency", frequency));
        assertThat(bench.outcome()).isEqualTo(CLEARS);
        assertThat(bench.clearedAfterSeconds()).hasValue(cleared);
    }

    @ParameterizedTest
    @CsvSource({
        "STVL, cam.voxel_decay, 0",
        "STVL, cam.voxel_decay, 0.1",
        "STVL, cam.combination_method, 2",
        "STVL, cam.mapping_mode, true",
        "STVL, cam.enabled, false",
        "STVL, cam.depth.marking, false",
        "STVL, cam.depth.obstacle_range, 0"
    })
    void namesTheOneKeyThatKeepsAMarkFromAppearing(LayerKind kind, String key, String value) {
        Object typed = Character.isDigit(value.charAt(0)) ? Double.valueOf(value) : Boolean.valueOf(value);
        DecayBench bench = DecayBench.of((kind == LayerKind.STVL ? STVL : VOXEL).with(key, typed));
        assertThat(bench.outcome()).isEqualTo(NEVER_MARKS);
        assertThat(bench.causes()).singleElement().asString().startsWith(key + " is ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "cam.depth.min_obstacle_height=0.3 cam.depth.max_obstacle_height=2",
                "cam.depth.max_obstacle_height=0.09",
                "cam.depth.obstacle_range=0.5",
                "cam.mark_threshold=3",
                "cam.depth.filter=voxel cam.depth.voxel_min_points=9",
                "width=1",
                "robot_radius=0.9"
            })
    void movesAPatchThatTheLayerCannotMark(String changes) {
        assertThat(DecayBench.of(Robots.with(STVL, changes)).clearedAfterSeconds())
                .hasValue(5.2);
    }

    @Test
    void movesThePatchIntoARayLayersRange() {
        DecayBench bench =
                DecayBench.of(Robots.with(VOXEL, "cam.depth.obstacle_min_range=0.8 cam.min_obstacle_height=0.15"));
        assertThat(bench.outcome()).isEqualTo(NEVER_CLEARS);
        assertThat(bench.obstacle().x()).isBetween(0.85, 1.25);
        assertThat(bench.obstacle().z()).isBetween(0.15, 0.18);
        assertThat(DecayBench.of(VOXEL).obstacle()).isEqualTo(new Vector3(0.6, 0, 0.1));
    }

    @Test
    void explainsTheOtherFailures() {
        assertThat(DecayBench.of(STVL.with("cam.observation_sources", "typo")).causes())
                .singleElement()
                .asString()
                .contains("No source marks");
        for (int model : new int[] {-1, 1, 2}) {
            DecayBench bench = DecayBench.of(STVL.with("cam.decay_model", model));
            assertThat(bench.outcome()).isEqualTo(NEVER_CLEARS);
            assertThat(bench.causes()).singleElement().asString().contains("decay_model is " + model);
        }
    }

    /** In one period a frustum takes a·0.2³/6 s: all of the linear 4.8 s at a = 3600. */
    @ParameterizedTest
    @CsvSource({
        "cam.depth.decay_acceleration=3700, cam.depth.decay_acceleration",
        "cam.depth.decay_acceleration=1 cam.voxel_decay=0.2, cam.depth.decay_acceleration",
        "cam.depth.decay_acceleration=1 cam.voxel_decay=0.1, cam.voxel_decay"
    })
    void namesWhatEndsAMarkBeforeItIsDrawn(String changes, String key) {
        DecayBench bench = DecayBench.of(Robots.with(STVL, "cam.depth.clearing=true " + changes));
        // A silent sensor has no frustum, which would spare the last cloud's mark.
        assertThat(bench.withEmptyClouds().causes()).singleElement().asString().startsWith(key + " is ");
    }

    @ParameterizedTest
    @CsvSource({
        "STVL, width=2 cam.mark_threshold=1 cam.depth.min_obstacle_height=0.1 cam.depth.max_obstacle_height=0.1",
        "STVL, cam.depth.decay_acceleration=9999",
        "STVL, cam.depth.clearing=true cam.voxel_decay=0.2",
        "STVL, cam.depth.clearing=true cam.depth.decay_acceleration=3500",
        "VOXEL, cam.combination_method=2",
        "VOXEL, track_unknown_space=true"
    })
    void blamesNoKeyThatLetsTheMarkAppear(LayerKind kind, String changes) {
        assertBlameless(Robots.with(kind == LayerKind.STVL ? STVL : VOXEL, changes));
    }

    @Test
    void namesEveryKeyThatMustChangeTogether() {
        assertThat(DecayBench.of(Robots.with(STVL, "cam.decay_model=1 cam.voxel_decay=-1 cam.enabled=false"))
                        .causes())
                .map(cause -> cause.substring(0, cause.indexOf(' ')))
                .containsExactly("cam.enabled", "cam.decay_model", "cam.voxel_decay");
    }

    @Test
    void blamesNoFrustumOfADisabledSource() {
        assertBlameless(Robots.with(
                STVL.with("cam.observation_sources", "depth view"),
                "cam.view.enabled=false cam.view.clearing=true cam.view.decay_acceleration=9999"));
    }

    private static void assertBlameless(CostmapSettings settings) {
        assertThat(DecayBench.of(settings).withEmptyClouds().cellsWhilePresent())
                .isEqualTo(4);
        List<String> causes = DecayBench.of(settings.with("cam.enabled", false)).causes();
        assertThat(causes).singleElement().asString().startsWith("cam.enabled is false");
    }

    @Test
    void blamesMethodTwoWhereAllIsUnknown() {
        DecayBench bench = DecayBench.of(Robots.with(VOXEL, "cam.combination_method=2 track_unknown_space=true"));
        assertThat(bench.causes()).singleElement().asString().startsWith("cam.combination_method is 2");
    }

    @Test
    void explainsAMarkThatLasts() {
        assertThat(DecayBench.of(VOXEL).causes()).singleElement().asString().contains("only along a ray");

        assertThat(DecayBench.of(Robots.LIDAR.with("lidar.scan.clearing", false), "lidar")
                        .causes())
                .hasSize(1);
        DecayBench endless = DecayBench.of(STVL.with("cam.voxel_decay", Double.POSITIVE_INFINITY));
        assertThat(endless.causes()).singleElement().asString().startsWith("cam.voxel_decay is Infinity");
        DecayBench hoarding = DecayBench.of(STVL.with("cam.depth.clear_after_reading", false)
                .with("cam.depth.observation_persistence", Double.POSITIVE_INFINITY));
        assertThat(hoarding.toString()).startsWith("If its sensor falls silent, 'cam' never clears an obstacle.");
        assertThat(hoarding.withEmptyClouds().toString())
                .startsWith("If its sensor sends only empty clouds, 'cam' never clears an obstacle.")
                .contains("clear_after_reading is false");
    }

    @Test
    void watchesHalfAsLongAgainAsTheDecayAndPersistence() {
        DecayBench bench = DecayBench.of(Robots.with(STVL, "cam.voxel_decay=16 cam.depth.observation_persistence=4"));
        assertThat(bench.watchedSeconds()).isBetween(30.0, 31.0);
        assertThat(bench.lastSeenAt()).isEqualTo(6);
        assertThat(bench.times()).startsWith(0, 0.2, 0.4).hasSameSizeAs(bench.lethalCells());
    }

    @Test
    void refusesABufferThatOnlyGrows() {
        assertThatThrownBy(() -> DecayBench.of(VOXEL.with("cam.depth.observation_persistence", 500)))
                .hasMessageContaining("Lower observation_persistence");
    }

    @Test
    void picksTheThreeDimensionalLayerAndCentresAFixedWindow() {
        CostmapSettings global = Robots.inflated(Robots.withStvl(Robots.withLidar(CostmapSettings.defaults())));
        DecayBench bench = DecayBench.of(global.with("resolution", 0.05).with("width", 100_000));
        assertThat(bench.layer()).isEqualTo("cam");
        assertThat(bench.cellsWhilePresent()).isEqualTo(4);
        assertThat(DecayBench.of(global, "lidar").outcome()).isEqualTo(NEVER_CLEARS);
        assertThatThrownBy(() -> DecayBench.of(global, "inflation")).hasMessageContaining("marks no obstacles");
        assertThat(DecayBench.of(Robots.LIDAR).layer()).isEqualTo("lidar");
        assertThat(DecayBench.layerOf(Robots.LIDAR)).isEmpty();
        assertThatThrownBy(() -> DecayBench.of(CostmapSettings.defaults())).hasMessageContaining("no sensor layer");
    }

    @ParameterizedTest
    @CsvSource({
        "cam.voxel_decay, 1e9, limit",
        "update_frequency, 1e9, limit",
        "update_frequency, 0, above zero",
        "resolution, 1e-5, limit",
        "resolution, 0, above zero",
        "resolution, 7, no cells",
        "width, -3, above zero",
        "cam.voxel_size, 0, above zero",
        "cam.voxel_size, 1e-9, Raise voxel_size"
    })
    void refusesWhatCannotBeSimulated(String key, double value, String message) {
        assertThatThrownBy(() -> DecayBench.of(STVL.with(key, value)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
