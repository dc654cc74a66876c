package io.github.navlab.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingCommandsTest {
    private static final Path RUN = Fixtures.data("warehouse_run.mcap");

    @TempDir
    Path folder;

    @Test
    void aJoinedTopicStandsForAFile() {
        Run text = Run.navlab("ape", Fixtures.data("warehouse_truth.tum"), RUN + ":/tf:map.base_link", "--json");
        Run recorded = Run.navlab("ape", "mcap", RUN, "/ground_truth", "/tf:map.base_link", "--json");
        assertThat(text.json().get("rmse").asDouble())
                .isCloseTo(recorded.json().get("rmse").asDouble(), within(1e-5));
        assertThat(Run.navlab("ape", RUN + ":/odom", RUN + ":/odo").err()).contains("Did you mean '/odom'");
    }

    @Test
    void topicsAreSavedInsideTheChosenFolder() {
        Run.navlab("traj", RUN + ":/odom", RUN + ":/tf:map.laser", "--save_as_tum", "--out", folder);
        Run.navlab("traj", "bag2", RUN, "/tf:map.odom", "--save_as_tum", "--out", folder);
        assertThat(folder.toFile().list())
                .containsOnly("warehouse_run.mcap_odom.tum", "warehouse_run.mcap_tf_map.laser.tum", "tf_map.odom.tum");
    }

    @Test
    void locateTakesFleetStatesOrATopic() {
        Path graph = Fixtures.data("warehouse_graph.yaml");
        JsonNode fleet = Run.navlab("locate", graph, "--poses", RUN, "--json").json();
        JsonNode topic = Run.navlab("locate", graph, "--poses", RUN, "--topic", "/amcl_pose", "--json")
                .json();
        assertThat(Run.navlab("locate", graph, "--poses", RUN + ":/amcl_pose", "--json")
                        .json())
                .isEqualTo(topic);
        assertThat(fleet.get("poses")).hasSize(113);
        assertThat(fleet.get("poses").findValuesAsText("cause"))
                .isEqualTo(topic.get("poses").findValuesAsText("cause"));
    }

    @Test
    void compareTakesRecordingsOnceTheirTopicIsNamed() throws IOException {
        Path truths = Files.createDirectories(folder.resolve("truths"));
        Path runs = Files.createDirectories(folder.resolve("results/wheels/tour"));
        Files.copy(RUN, truths.resolve("tour.mcap"));
        Files.copy(RUN, runs.resolve("1.mcap"));
        Files.copy(RUN, Files.createDirectories(runs.resolve("2")).resolve("2_0.mcap"));
        Files.writeString(runs.resolve("2/metadata.yaml"), "");
        Path results = folder.resolve("results");
        Fixtures.write(Files.createDirectories(results.resolve("paper")), "table.tex", "");

        assertThat(Run.navlab("compare", truths, results).err()).contains("--truth_topic");
        assertThat(Run.navlab("compare", truths, results, "--truth_topic", "/ground_truth")
                        .err())
                .contains("Left out 2 recordings");
        JsonNode scored = Run.navlab(
                        "compare", truths, results, "--truth_topic", "/ground_truth", "--topic", "/odom", "--json")
                .json();
        JsonNode rmse = Run.navlab("ape", RUN, "/ground_truth", "/odom", "--json")
                .json()
                .get("rmse");
        assertThat(scored.findValues("rmse")).containsExactly(rmse, rmse);
    }

    @Test
    void aReportKeepsTheTopicThatIsJoinedToAFolder() throws IOException {
        Path run = Files.createDirectories(folder.resolve("run"));
        Files.copy(RUN, run.resolve("run_0.mcap"));
        Run.navlab("traj", run + ":/odom", "--report", folder.resolve("page.html"));
        assertThat(folder.resolve("page.html"))
                .content()
                .contains("navlab traj ./run:/odom")
                .doesNotContain(folder.toString());
    }
}
