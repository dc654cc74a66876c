package io.github.navlab.cli;

import static io.github.navlab.cli.Run.navlab;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.navlab.Fixtures;
import io.github.navlab.recording.writing.Stage;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReplayCommandTest {
    private static final String PARAMETERS = """
            local_costmap:
              local_costmap:
                ros__parameters:
                  global_frame: odom
                  rolling_window: true
                  resolution: 0.05
                  plugins: [layer]
                  layer:
                    plugin: nav2_costmap_2d::ObstacleLayer
                    observation_sources: scan
                    scan:
                      topic: scan
                      max_obstacle_height: 2.0
                      clearing: false
            """;

    @TempDir
    Path folder;

    private Path recording;

    @BeforeEach
    void record() {
        Stage stage = new Stage().room(2.3, 2.1).add(Stage.Box.at(1.22, 0, 0.3, 0.4, 1), 0, 1);
        stage.laser("scan", 0.2);
        recording = stage.record(folder, "run", 3);
    }

    private Run replay(String parameters, Object... more) {
        Path file = Fixtures.write(folder, "params.yaml", parameters);
        return navlab(Stream.concat(Stream.of("replay", file, recording), Stream.of(more))
                .toArray());
    }

    @Test
    void jsonNamesTheGhostItsLineAndTheTriedFix() {
        JsonNode json = replay(PARAMETERS, "--json", "--cells-at", "0,2.5", "--explain", "1.07,0.01,2")
                .json();
        JsonNode ghost = json.at("/ghosts/0");
        assertThat(json.get("ghosts")).hasSize(1);
        assertThat(Stream.of("x", "markedAt", "seconds", "source", "cause", "line")
                        .map(key -> ghost.get(key).asText()))
                .containsExactly("1.075", "0.8", "2.0", "scan", "not_clearing", "14");
        assertThat(Stream.of("name", "topic", "messages", "dropped")
                        .map(key -> json.at("/sources/0/" + key).asText()))
                .containsExactly("scan", "/scan", "16", "0");
        assertThat(json.at("/snapshots/1/secondsFromStart").asDouble()).isEqualTo(2.4);
        assertThat(json.at("/snapshots/1/lethal").toString()).contains("[1.075,0.025]");
        assertThat(json.at("/fixes/0/set").toString()).isEqualTo("{\"layer.scan.clearing\":true}");
        assertThat(json.at("/cells/0/state").asText()).isEqualTo("ghost");
        assertThat(json.has("before")).isFalse();
    }

    @Test
    void aChangeOrASecondFileGivesTheChangedRunAndTheOneBefore() {
        Path second = Fixtures.write(folder, "second.yaml", PARAMETERS.replace("clearing: false", "clearing: true"));
        for (List<Object> change :
                List.<List<Object>>of(List.of("--set", "layer.scan.clearing=True"), List.of("--compare", second))) {
            JsonNode json = replay(PARAMETERS, "--json", "--cells-at", "2", change.get(0), change.get(1))
                    .json();
            assertThat(json.get("ghosts")).isEmpty();
            assertThat(json.at("/before/ghosts")).hasSize(1);
            assertThat(json.at("/snapshots/0/lethal").size())
                    .isLessThan(json.at("/before/snapshots/0/lethal").size());
            assertThat(json.at("/change/lost/realCells").asText()).isEqualTo("0");
        }
    }

    @Test
    void aChangeMayBeWhatMakesTheReplayPossible() {
        String wrongFrame = PARAMETERS.replace("odom", "map");
        assertThat(replay(wrongFrame).err()).contains("'map'", "frames are", "--tf");
        assertThat(replay(wrongFrame, "--tf", "map,odom,0,0,0").exit()).isZero();
        JsonNode json =
                replay(wrongFrame, "--json", "--set", "global_frame=odom").json();
        assertThat(json.get("ghosts")).hasSize(1);
        assertThat(json.get("before").isNull()).isTrue();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--set | layer.scan.clering=true | Did you mean 'layer.scan.clearing'",
                "--set | layer.scan.clearing=1 | must be true or false",
                "--set | resolution | KEY=VALUE",
                "--cells-at | 9 | ends 3 s after",
                "--cells-at | -1 | zero or more",
                "--decays | 1,2 | no STVL",
                "--remap | scan:=/front | topics are '/scan'",
                "--tf | a,b,1 | PARENT,CHILD"
            })
    void badOptionsAreRefused(String option, String value, String message) {
        Run run = replay(PARAMETERS, option, value);
        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message).hasLineCount(1);
    }
}
