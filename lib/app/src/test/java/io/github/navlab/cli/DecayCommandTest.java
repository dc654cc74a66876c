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
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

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
                .startsWith("'camera_layer' forgets an obstacle 5.2 s after")
                .contains("0.4 m/s", "from 0.3 to 1.1 m", "half circle", "real robot");
        assertThat(Files.readString(report)).contains("minimum range").doesNotContain(Fixtures.ROOT.toString());
    }

    @Test
    void aLintErrorStillSimulatesButAFileThatCannotLoadDoesNot() throws IOException {
        Run stale = navlab("decay", edited("clear_after_reading: true", ""), "--json", "--bench-only");
        assertThat(stale.exit()).isZero();
        assertThat(stale.err()).contains("stale-buffer-remarks");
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
                .contains("never forgets", "no trade-off");
        assertThat(navlab("decay", SMALL, "--layer", "lidar_layer", "--json")
                        .json()
                        .get("outcome")
                        .asText())
                .isEqualTo("never_clears");
        assertThat(navlab("decay", edited("nav2_costmap_2d::ObstacleLayer", "acme::Sonar"), "--bench-only")
                        .out())
                .contains("'lidar_layer' is not simulated");
        assertRefused(navlab("decay", SMALL, "--layer", "camera_layr"), "Did you mean 'camera_layer'");
        assertRefused(navlab("decay", Fixtures.data("warehouse_params.yaml"), "--costmap", "global"), "no 3-D layer");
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
        assertThat(unlisted.exit()).isEqualTo(2);
        assertThat(unlisted.err()).contains("edited.yaml:21: camera_layer has a plugin, but is in neither");
        Path once = edited(
                "local_costmap:\n  local_costmap:",
                "global_costmap/global_costmap: {ros__parameters: {width: 3}}\nlocal_costmap:");
        assertThat(navlab("decay", once).err()).contains("Write it twice");
        assertThat(navlab("decay", edited("voxel_decay", "voxel_decai"), "--bench-only")
                        .err())
                .contains("Rename it to voxel_decay.");
    }

    @Test
    void aDecimalCommaIsShownAsAPoint() throws IOException {
        assertThat(navlab("decay", edited("voxel_decay: 5.0", "voxel_decay: 2,5"))
                        .err())
                .contains("Write 2.5, with");
    }
}
