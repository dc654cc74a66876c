package io.github.navlab.cli;

import static io.github.navlab.cli.Run.navlab;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecayCommandTest {
    private static final Path SMALL = Fixtures.data("small_robot_params.yaml");

    @TempDir
    Path folder;

    private Path edited(String from, String to) throws IOException {
        String text = Files.readString(SMALL);
        assertThat(text).contains(from);
        return Fixtures.write(folder, "edited.yaml", text.replace(from, to));
    }

    @Test
    void theMoteRobotClearsAfterFivePointTwoSeconds() {
        JsonNode json = navlab("decay", Fixtures.reference("costmap/data/params/mote_nav2_params.yaml"), "--json")
                .json();
        assertThat(json.get("outcome").asText()).isEqualTo("clears");
        assertThat(json.get("cellsWhilePresent").asInt()).isEqualTo(4);
        assertThat(json.get("clearedAfterSeconds").asDouble()).isEqualTo(5.2);
        assertThat(json.at("/tradeOff/hasWindow").asBoolean()).isTrue();
    }

    /** JSON is YAML, so each recorded run of the real layers on the bench's patch can be a parameter file. */
    @TestFactory
    Stream<DynamicTest> agreesWithTheRealLayers() {
        return Fixtures.json(Fixtures.reference("costmap/expected.json")).get("scenarios").properties().stream()
                .filter(named -> {
                    JsonNode scenario = named.getValue();
                    boolean patchOnly = scenario.get("clouds")
                            .valueStream()
                            .allMatch(cloud -> cloud.get("points").asText().equals("bench_patch")
                                    || (cloud.get("points").isArray()
                                            && cloud.get("points").isEmpty()));
                    return patchOnly && !scenario.has("informative") && !scenario.has("clear_entirely_before_update");
                })
                .map(named -> dynamicTest(named.getKey(), () -> {
                    JsonNode scenario = named.getValue();
                    Path file = Fixtures.write(
                            folder,
                            "real.yaml",
                            "local_costmap: {local_costmap: {ros__parameters: " + scenario.get("params") + "}}");
                    JsonNode json =
                            navlab("decay", file, "--json", "--bench-only").json();
                    json = scenario.get("clouds").size() > 1 ? json.get("emptyClouds") : json;
                    assertThat(json.get("outcome").asText())
                            .isEqualTo(scenario.at("/expected/outcome").asText().replace('-', '_'));
                    assertThat(json.get("clearedAfterSeconds").asDouble(-1))
                            .isEqualTo(scenario.at("/expected/cleared_after_s").asDouble(-1));
                    assertThat(json.get("causes").isEmpty())
                            .isEqualTo(json.get("outcome").asText().equals("clears"));
                }));
    }

    @Test
    void printsWhatItAssumedAndWritesAReport() throws IOException {
        Path report = folder.resolve("decay.html");
        Run run = navlab(
                "decay",
                SMALL,
                "--speed",
                "0.4",
                "--camera-range",
                "0.3,1.1",
                "--camera-pixels",
                "24,18",
                "--report",
                report);
        assertThat(run.exit()).isZero();
        assertThat(run.err()).isEmpty();
        assertThat(run.out())
                .startsWith("With its sensors working, 'camera_layer' clears an obstacle 5.2 s after")
                .contains("0.4 m/s", "from 0.3 to 1.1 m", "real robot")
                .doesNotContain("silent");
        assertThat(Files.readString(report))
                .contains("minimum range", "falls silent", "half circle")
                .doesNotContain(Fixtures.ROOT.toString());
    }

    @Test
    void aLintErrorStillSimulatesButAFileThatCannotLoadDoesNot() throws IOException {
        Run stale = navlab("decay", edited("clear_after_reading: true", ""), "--json", "--bench-only");
        assertThat(stale.exit()).isZero();
        assertThat(stale.err()).contains("clear_after_reading");
        assertThat(stale.json().get("outcome").asText()).isEqualTo("never_clears");
        assertThat(stale.json().get("clearedAfterSeconds").isNull()).isTrue();
        assertThat(stale.json().at("/emptyClouds/clearedAfterSeconds").asDouble())
                .isEqualTo(5.2);
        assertRefused(navlab("decay", edited("VoxelLayer", "VoxelLayr")), "unknown-plugin");
        assertRefused(navlab("decay", edited("voxel_decay: 5.0", "voxel_decay: 5")), "wrong-parameter-type");
    }

    @Test
    void choosesOrIsToldTheLayer() throws IOException {
        assertThat(navlab("decay", Fixtures.data("small_robot_voxel_params.yaml"))
                        .out())
                .contains("only if there is a wall behind");
        assertThat(navlab("decay", SMALL, "--layer", "lidar_layer", "--json")
                        .json()
                        .get("outcome")
                        .asText())
                .isEqualTo("never_clears");
        assertThat(navlab("decay", edited("nav2_costmap_2d::ObstacleLayer", "acme::Sonar"), "--bench-only")
                        .out())
                .contains("'lidar_layer' is not simulated");
        assertRefused(navlab("decay", SMALL, "--layer", "camera_layr"), "Did you mean 'camera_layer'");
        JsonNode warehouse = navlab("decay", Fixtures.data("warehouse_params.yaml"), "--json", "--bench-only")
                .json();
        assertThat(warehouse.get("liveLayers").findValuesAsText("costmap")).contains("global_costmap/global_costmap");
        assertThat(warehouse.at("/liveLayers/0")).isEqualTo(warehouse.get("live"));
    }

    @Test
    void refusesBadArguments() throws IOException {
        assertRefused(navlab("decay", folder.resolve("absent.yaml")), "absent.yaml");
        assertRefused(navlab("decay", SMALL, "--speed", "0"), "speed must be a number above zero");
        assertRefused(navlab("decay", SMALL, "--camera-fov-deg", "1.04,0.7"), "degrees");
        assertRefused(navlab("decay", SMALL, "--camera-mount", "0.1,0.2"), "3 numbers");
        assertRefused(navlab("decay", edited("voxel_decay: 5.0", "voxel_decay: 1e12")), "limit");
    }

    private static void assertRefused(Run run, String message) {
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(message).hasLineCount(1);
    }

    @Test
    void aLayerOrKeyThatNav2NeverReadsIsPointedOut() throws IOException {
        Run unlisted = navlab("decay", edited("\"camera_layer\", ", ""));
        assertThat(unlisted.out()).contains("'lidar_layer'");
        assertThat(unlisted.err()).contains("edited.yaml:21: camera_layer has a plugin, but is in neither");
        Path once = edited(
                "local_costmap:\n  local_costmap:",
                "global_costmap/global_costmap: {ros__parameters: {width: 3}}\nlocal_costmap:");
        assertThat(navlab("decay", once).err()).contains("Write it twice");
        assertThat(navlab("decay", edited("voxel_decay", "voxel_decai"), "--bench-only")
                        .err())
                .contains("Rename it to voxel_decay.");
    }

    /** These cases outdate the earlier rule that a file without a 3-D layer, or with a fault anywhere, is refused. */
    @ParameterizedTest
    @CsvSource({
        "lidar-never-forgets/open_hall.yaml, , 0.2, ",
        "lidar-never-forgets/open_hall_fixed.yaml, 0.2, 0.2, ",
        "bench-target-fixed/floor_cut_camera.yaml, 1, 1, 1",
        "bench-target-fixed/dome_lidar.yaml, 1, 1, 1",
        "frustum-frame/frustum_frame.yaml, 12.2, 12.2, 12.2"
    })
    void answersTheHardCases(String file, @Nullable Double open, Double wall, @Nullable Double silent) {
        JsonNode json = navlab("decay", Fixtures.hardCase("nav2/" + file), "--json", "--bench-only")
                .json();
        assertThat(json.at("/live/openSpace/clearedAfterSeconds").numberValue()).isEqualTo(open);
        assertThat(json.at("/live/wallBehind/clearedAfterSeconds").numberValue())
                .isEqualTo(wall);
        assertThat(json.get("clearedAfterSeconds").numberValue()).isEqualTo(silent);
    }

    @Test
    void aFaultElsewhereIsAWarningAndAFragmentIsRead() throws IOException {
        Run faulty = navlab("decay", edited("inflation_radius: 0.35", "inflation_radius: 1"), "--bench-only");
        assertThat(faulty.exit()).isZero();
        assertThat(faulty.err()).contains("inflation_radius").hasLineCount(1);
        Run fragment = navlab(
                "decay",
                edited("plugins: [\"lidar_layer\", \"camera_layer\", \"inflation_layer\"]", ""),
                "--bench-only");
        assertThat(fragment.out()).contains("'camera_layer' clears an obstacle 5.2 s");
        assertThat(fragment.err()).contains("fragment").hasLineCount(1);
    }

    /** The source is the least that lint's words ask for. */
    @Test
    void followingLintsAdviceChangesTheVerdict() throws IOException {
        Path before = Fixtures.data("small_robot_voxel_params.yaml");
        Path after = Fixtures.write(
                folder, "after.yaml", Files.readString(before).replace("observation_sources: camera", """
                        observation_sources: camera floor
                                floor: {topic: /points, data_type: PointCloud2, marking: false, clearing: true,
                                  min_obstacle_height: 0.0, max_obstacle_height: 0.18}"""));
        assertThat(navlab("lint", before).out()).contains("voxel-layer-cannot-clear");
        assertThat(navlab("lint", after).out()).contains("no findings");
        assertThat(Stream.of(before, after)
                        .map(file -> navlab("decay", file, "--json")
                                .json()
                                .at("/live/openSpace/outcome")
                                .asText()))
                .containsExactly("never_clears", "clears");
    }

    @Test
    void aTemplatesLayersAreTakenAsListed() throws IOException {
        Run run = navlab(
                "decay", edited("\"lidar_layer\", \"camera_layer\"", "<lidar_layer>, <camera_layer>"), "--bench-only");
        assertThat(run.out()).contains("'camera_layer' clears an obstacle 5.2 s");
        assertThat(run.err()).contains("a launch file completes plugins").hasLineCount(1);
    }

    @Test
    void aLeftoverKeyIsNoWarningAndAnotherLayersAdviceIsShown() throws IOException {
        Run run = navlab("decay", edited("decay_model: 0", "decay_model: 0\n        origin_z: 0.0"), "--bench-only");
        assertThat(run.err()).isEmpty();
        assertThat(navlab("decay", edited("inf_is_valid: true", ""), "--bench-only")
                        .out())
                .contains("scan.inf_is_valid: true");
    }

    @Test
    void theReleaseIsUsedOrAskedFor() throws IOException {
        Path file = edited("observation_sources: scan", "observation_sources: scan\n        combination_method: 2");
        assertThat(navlab("decay", file, "--layer", "lidar_layer").err()).contains("On Humble", "--release");
        assertThat(navlab("decay", file, "--layer", "lidar_layer", "--release", "humble")
                        .out())
                .contains("never marks");
    }

    @Test
    void aRecordingReplacesWhatIsAssumedAndAFlagReplacesThat() {
        Path walker = Fixtures.reference("replay/turtlebot3_walker/walker.db3");
        JsonNode json = navlab(
                        "decay",
                        SMALL,
                        "--layer",
                        "lidar_layer",
                        "--recording",
                        walker,
                        "--lidar-range",
                        "0.9,3",
                        "--json")
                .json();
        assertThat(json.at("/measured/sources/0/range/1").asDouble()).isEqualTo(3.5);
        assertThat(json.at("/live/obstacle/0").asDouble()).isGreaterThan(0.9);
        assertRefused(navlab("decay", SMALL, "--recording", walker), "There is no PointCloud2 on '/camera/obstacles'");
    }

    @Test
    void lidarFlagsPlaceTheLidar() {
        assertThat(navlab(
                                "decay",
                                SMALL,
                                "--layer",
                                "lidar_layer",
                                "--lidar-mount",
                                "0,0,2.5",
                                "--lidar-arc-deg=-90,90")
                        .out())
                .contains("never marks", "the scan, 2.5 m above the floor, is dropped");
        assertThat(navlab("decay", SMALL, "--bench-only", "--lidar-rate", "5").err())
                .contains("no effect");
    }

    @Test
    void aDecimalCommaIsShownAsAPoint() throws IOException {
        assertThat(navlab("decay", edited("voxel_decay: 5.0", "voxel_decay: 2,5"))
                        .err())
                .contains("Write 2.5, with");
    }
}
